"""Taking the new editions of the entries that a sheet copied."""

from functools import partial

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters import store
from charsheet.characters.services import actions
from charsheet.characters.services.action_kinds import SupplementUpdate
from charsheet.characters.services.catalogues import TrustedCatalogues, Update
from charsheet.core.idempotency import atomic
from charsheet.supplements.models import Entry
from rules.character import Character
from rules.edits.updates import take_update
from rules.sheet import Sheet

Updates = list[tuple[Update, Entry]]


@atomic()
def take_updates(*, user: User, pk: int, updates: Updates) -> actions.Changed:
    """Update rows for nothing. From a supplement that the player can edit, it is their own edit."""
    record, _ = store.open_sheet(access.characters_to_edit(user), pk)
    own: Updates = []
    if record.campaign_id and not access.rights_over(user, record).is_gm:
        trusted = set(TrustedCatalogues(record).supplements)
        own = [each for each in updates if each[1].supplement not in trusted]
    edit = partial(_apply, updates=[each for each in updates if each not in own])
    actions.change(user=user, pk=pk, edit=edit, kind=SupplementUpdate())
    return actions.change(user=user, pk=pk, edit=partial(_apply, updates=own))


def _apply(sheet: Sheet, updates: Updates) -> Character:
    for (section, key, _), entry in updates:
        sheet = sheet.after(take_update(sheet, section, key, entry.value, entry.edition))
    return sheet.character
