"""Storing a player's change as a proposal."""

from charsheet.characters import models
from charsheet.characters.store import diff
from charsheet.core import quotas
from charsheet.formats import values
from rules.character import Character
from rules.sheet import Sheet
from rules.sheet.differences import differences


def save(
    record: models.Character,
    sheet: Sheet,
    edited: Character,
    from_elsewhere: bool = False,
) -> models.Proposal:
    """Store the patch from a locked character's sheet to `edited`, unless it is waiting already."""
    assert record.campaign
    after, patch = diff.sheet_after(sheet, edited)
    if same := next(
        (x for x in record.current_proposals if x.patch == patch and not x.declined), None
    ):
        return same
    if not from_elsewhere:
        quotas.check(record.current_proposals, quotas.PROPOSALS_OF_A_CHARACTER)
    models.Character.objects.filter(pk=record.pk).update_with_revision()
    record.refresh_from_db(fields=["revision"])
    return record.proposals.create(
        campaign=record.campaign,
        patch=patch,
        differences=[values.dump(each) for each in differences(sheet, after)],
        from_elsewhere=from_elsewhere,
    )
