"""Updating an existing character from a file: a preview first, and then one action."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters import models, store
from charsheet.characters.services import actions, roster
from charsheet.characters.services.action_kinds import Upload
from charsheet.characters.services.files import FileReport, examine_file
from charsheet.core.errors import get_or_raise
from charsheet.core.idempotency import atomic
from charsheet.formats.portraits import is_same_image
from rules.character import Character
from rules.core.refusals import Refusal
from rules.core.text import fingerprint
from rules.edits.files import take_from_file
from rules.sheet import Sheet
from rules.sheet.differences import Difference, differences

UPLOADS_KEPT = 3


class Preview(NamedTuple):
    """What an uploaded file would do to a character."""

    report: FileReport
    after: Sheet
    differences: list[Difference]
    # Why it can't be applied as it is.
    refusal: Refusal | None
    # Whether anything would change, if only what a sheet doesn't show.
    changes: bool

    @property
    def fingerprint(self) -> str:
        return _fingerprint_of(self.differences)


def start(*, user: User, pk: int, name: str, content: bytes) -> models.Upload:
    """Store an upload to preview, and drop the user's oldest. Refuse a file that can't be read."""
    record = get_or_raise(models.Character, access.characters_to_edit(user), pk=pk)
    examine_file(name, content)
    with atomic():
        older = user.uploads.order_by("-pk").values_list("pk", flat=True)[UPLOADS_KEPT:]
        user.uploads.filter(pk__in=list(older)).delete()
        return user.uploads.create(character=record, name=name, content=content)


def preview(*, user: User, pk: int, upload_pk: int) -> Preview:
    record, sheet = store.open_sheet(access.characters_to_edit(user), pk)
    read, _, report = _read_upload(user, record, upload_pk)
    after, refusal = actions.try_out(
        user, record, sheet, partial(take_from_file, read=read), Upload()
    )
    changes = after.character != sheet.character
    return Preview(report, after, differences(sheet, after), refusal, changes)


def finish(*, user: User, pk: int, upload_pk: int, seen: str) -> actions.Changed:
    """Apply an upload, unless it now differs from the preview whose fingerprint is `seen`."""
    record = get_or_raise(models.Character, access.characters_to_edit(user), pk=pk)
    read, image, _ = _read_upload(user, record, upload_pk)
    with atomic():
        (record,), edit = store.lock([record.pk]), partial(take_from_file, read=read)
        sheet = store.load_sheets([record])[pk]
        after, refusal = actions.try_out(user, record, sheet, edit, Upload())
        if _fingerprint_of(differences(sheet, after)) != seen:
            raise refusal or Refusal("changed_since_preview")
        changed = actions.change(user=user, pk=pk, edit=edit, kind=Upload())
        if image:
            roster.store_portrait(record, image)
        user.uploads.filter(pk=upload_pk).delete()
    return changed


def _read_upload(
    user: User, record: models.Character, upload_pk: int
) -> tuple[Character, bytes | None, FileReport]:
    """Return an upload's character, its portrait if that is a new one, and its report."""
    upload = get_or_raise(user.uploads, pk=upload_pk, character=record)
    read, image, report = examine_file(upload.name, bytes(upload.content))
    own = record.portraits.filter(digest=record.portrait).first()
    # A portrait is encoded anew whenever it is read, so its digest doesn't tell.
    if image and own and is_same_image(image, bytes(own.image)):
        read, image = replace(read, profile=replace(read.profile, portrait="")), None
    return read, image, report


def _fingerprint_of(listed: list[Difference]) -> str:
    return fingerprint(repr(listed))
