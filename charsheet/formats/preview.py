"""What any import shows before it writes: a row for each entry, and what it would do."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from charsheet.formats.layouts import Layout
from rules.catalogue.references import Named, apply_renames
from rules.catalogue.supplements import Supplement
from rules.catalogue.templates.template import Template
from rules.core.refusals import Refusal
from rules.core.text import NO_TEXT
from rules.entries import EntryModifier
from rules.entries.effects import Effect
from rules.gear import Item
from rules.skills import Skill
from rules.traits import Trait
from rules.weapons.properties import PropertyDefinition
from rules.weapons.qualities import Material

Severity = Literal["error", "warning"]
# Wraps the loop over the rows, to report progress.
Track = Callable[[Sequence[Any]], Iterable[Any]]
EMPTY_SUPPLEMENT = Supplement(name=NO_TEXT)

_KINDS = {
    Trait: "trait",
    EntryModifier: "modifier",
    Effect: "effect",
    Template: "template",
    Material: "material",
    PropertyDefinition: "property",
}


def kind_of(entry: Named) -> str:
    """Return an entry's kind as a preview names it, such as "spell", "weapon" or "trait"."""
    if isinstance(entry, Skill):
        return "spell" if entry.is_magic else "technique" if entry.kind == "technique" else "skill"
    return entry.kind if isinstance(entry, Item) else _KINDS[type(entry)]


@dataclass(frozen=True)
class Choices:
    """The user's corrections to an import. Tables and columns go by number, rows by `index`."""

    columns: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    mark: Literal[",", "."] | None = None
    cells: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    skills: Mapping[int, str] = field(default_factory=dict)
    included: Mapping[int, bool] = field(default_factory=dict)
    encoding: str = ""
    table_kinds: Mapping[int, str] = field(default_factory=dict)
    row_kinds: Mapping[int, str] = field(default_factory=dict)
    units: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    # For the whole file: the kind of its tables, and the units of figures that give none.
    kind: str = ""
    usual_units: tuple[str, ...] = ()
    languages: Mapping[int, str] = field(default_factory=dict)
    # How the supplement's tables were read before, the latest first.
    remembered: tuple[Layout, ...] = ()

    def over(self, earlier: Layout, table: int) -> Layout:
        """Return a table's layout with these choices laid over the `earlier` ones."""
        # The first column to be given a field has it.
        columns = dict(self.columns.get(table, {}))
        return replace(
            earlier,
            columns=columns | {at: x for at, x in earlier.columns.items() if at not in columns},
            units={**earlier.units, **self.units.get(table, {})},
            usual_units=self.usual_units or earlier.usual_units,
            kind=self.table_kinds.get(table, earlier.kind if not self.kind else "") or self.kind,
            language=self.languages.get(table, earlier.language),
        )


class Remark(NamedTuple):
    """An error or a warning, and where in the file it arose."""

    severity: Severity
    reason: Refusal
    row: int | None = None
    column: str | None = None
    sheet: str = ""


@dataclass(kw_only=True)
class PreviewRow:
    """One row of an imported file: the entry that it gives, and its errors and warnings."""

    # Counts through the whole file, to tell rows of different sheets apart.
    index: int
    number: int
    sheet: str = ""
    name: str = ""
    kind: str = ""
    kind_guessed: bool = False
    # Another kind that some of the evidence points to, so that the user is asked.
    rival_kind: str = ""
    # A part says more of another row's entry: a further attack, or its half in another table.
    role: Literal["entry", "part", "skipped"] = "entry"
    parts: list[Any] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    entry: Any = None
    # What it updates in the supplement, and what it was when the file was exported.
    replaces: Any = None
    original: Any = None

    @property
    def failed(self) -> bool:
        remarks = (remark for row in (self, *self.parts) for remark in row.remarks)
        return any(remark.severity == "error" for remark in remarks)

    @property
    def is_imported(self) -> bool:
        return self.role == "entry" and self.entry is not None and not self.failed

    @property
    def outcome(self) -> str:
        """What importing does with it: "new", "changed", "same", "failed", "part" or "skipped"."""
        if self.role != "entry":
            return self.role
        if self.failed:
            return "failed"
        return "new" if not self.replaces else "same" if self.entry == self.replaces else "changed"

    def add_remark(self, severity: Severity, reason: Refusal, column: str | None = None) -> None:
        self.remarks.append(Remark(severity, reason, self.number, column, self.sheet))


@dataclass
class Preview:
    """What an import would do to a supplement, row by row."""

    # The supplement as it is, and as the rows that have no error would leave it.
    before: Supplement
    after: Supplement
    rows: Sequence[PreviewRow] = ()
    file_remarks: list[Remark] = field(default_factory=list)
    # How each table of the file was read, if it has tables.
    tables: Sequence[Any] = ()
    # The supplement that the file was exported from, if it says.
    exported_from: Supplement | None = None

    @classmethod
    def refused(cls, refusal: Refusal) -> "Preview":
        """Return the preview of a file that can't be read at all."""
        return cls(EMPTY_SUPPLEMENT, EMPTY_SUPPLEMENT, file_remarks=[Remark("error", refusal)])

    @classmethod
    def of(cls, before: Supplement, rows: Sequence[PreviewRow]) -> "Preview":
        """Build the preview of adding rows to a supplement, updating references to renames."""
        good = [row for row in rows if row.is_imported]
        renames = ((old, row.entry) for row in good for old in (row.replaces, row.original) if old)
        after = apply_renames(merge_rows(before, good), renames)
        followed = {(type(each), each.id): each for each in after.entries}
        for row in good:
            row.entry = followed.get((type(row.entry), getattr(row.entry, "id", "")), row.entry)
        return cls(before, after, rows)

    @property
    def remarks(self) -> list[Remark]:
        parts = (*self.tables, *self.rows)
        return [*self.file_remarks, *(each for part in parts for each in part.remarks)]

    @property
    def has_errors(self) -> bool:
        return any(remark.severity == "error" for remark in self.remarks)

    @property
    def entries(self) -> list[Any]:
        """The entries that would be imported."""
        return [row.entry for row in self.rows if row.is_imported]

    @property
    def outcomes(self) -> Counter[str]:
        return Counter(row.outcome for row in self.rows)

    @property
    def indirect_changes(self) -> list[Any]:
        """The entries that have no row, but change because they refer to a renamed one."""
        shown = {(type(each), getattr(each, "id", "")) for each in self.entries}
        old = {(type(each), each.id): each for each in self.before.entries}
        others = (each for each in self.after.entries if (type(each), each.id) not in shown)
        return [each for each in others if each != old.get((type(each), each.id))]


def merge_rows(supplement: Supplement, rows: Sequence[PreviewRow]) -> Supplement:
    """Return the supplement with the rows' entries, materials and properties added or updated."""
    outline: dict[str, Any] = {}
    for name, kind in (("materials", Material), ("properties", PropertyDefinition)):
        own = [row for row in rows if isinstance(row.entry, kind)]
        updates = {row.replaces: row.entry for row in own if row.replaces}
        kept = (updates.get(each, each) for each in getattr(supplement, name))
        outline[name] = (*kept, *(row.entry for row in own if not row.replaces))
    return replace(supplement, **outline).with_entries(row.entry for row in rows if _is_listed(row))


def _is_listed(row: PreviewRow) -> bool:
    """Whether the row's entry goes in `Supplement.entries`, unlike a material or property."""
    return not isinstance(row.entry, Material | PropertyDefinition)
