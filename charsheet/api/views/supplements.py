"""Importing a table into a supplement."""

from typing import Any, Literal

from ninja import Field, File, Form, Router, Schema, UploadedFile

from charsheet import wording
from charsheet.api.auth import TokenRequest
from charsheet.api.errors import or_error
from charsheet.api.fields import Name
from charsheet.api.repeats import counts_once
from charsheet.formats.own_files import MAX_MEGABYTES
from charsheet.formats.preview import Choices
from charsheet.formats.preview_json import remarks_as_json
from charsheet.formats.tables.kinds import KINDS
from charsheet.supplements.services import importing
from rules.core.units import KILOGRAMS_IN, METRES_IN

router = Router(tags=["supplements"])

Kind: Any = Literal[tuple(KINDS)]
Unit: Any = Literal[(*KILOGRAMS_IN, *METRES_IN)]


class ImportOptions(Schema):
    supplement: Name = Field(description="The name of one of yours. It is made if you have none.")
    dry_run: bool = False
    skip_bad_rows: bool = False
    kind: Kind | None = Field(None, description="What every row is.")
    unit: list[Unit] = Field([], description="Of the weights or lengths that give none.")
    decimal: Literal["comma", "point"] | None = Field(None, description="Settles 1,500.")

    def choices(self) -> Choices:
        return Choices(
            mark=importing.DECIMAL_MARKS.get(self.decimal),
            kind=self.kind or "",
            usual_units=tuple(self.unit),
        )


class Problem(Schema):
    sheet: str = ""
    row: int | None
    column: str | None
    severity: str
    message: str


class Imported(Schema):
    url: str | None = Field(description="The supplement's page. Null for a dry run.")
    new: int
    changed: int
    same: int
    failed: int
    problems: list[Problem]


@router.post("/supplements/import", response=or_error(Imported))
@counts_once
def import_table(
    request: TokenRequest, file: File[UploadedFile], options: Form[ImportOptions]
) -> Imported:
    """Import a table or a GCS library. A dry run lists its problems, and writes nothing."""
    # One byte past the limit, for the reader to refuse.
    content = file.open().read(MAX_MEGABYTES * 2**20 + 1)
    record = importing.find_by_name(request.user, options.supplement)
    pending = importing.PendingImport.of(content, options.choices(), record, options.supplement)
    url = None
    if not options.dry_run:
        written = pending.write(pending.rows(options.skip_bad_rows), request.user)
        url = request.build_absolute_uri(written.get_absolute_url())
    counts = {each: pending.preview.outcomes[each] for each in ("new", "changed", "same", "failed")}
    problems = [Problem(**each) for each in remarks_as_json(pending.preview, wording.explain)]
    return Imported(url=url, problems=problems, **counts)
