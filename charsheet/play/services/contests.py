"""Who may be rolled for out of a fight: the rivals of a Quick Contest, and the party."""

from typing import NamedTuple

from django.db.models import Q

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.models import Character
from charsheet.party.services import campaigns
from charsheet.play.services.open_encounter import running_encounters
from rules.sheet import Sheet


class Rival(NamedTuple):
    """A character, or a copy of one in a fight."""

    key: str
    name: str
    npc: bool
    sheet: Sheet
    # Whether the user may roll for them first.
    own: bool


def rivals_for(user: User, campaign: Campaign) -> list[Rival]:
    """Return everyone whose sheet the user may pick for a Quick Contest."""
    own = set(campaign.characters.filter(access.characters_to_edit(user)))
    rivals = [
        Rival(str(record.pk), record.name, record.npc, sheet, record in own)
        for record, sheet in _sheets(campaign, access.characters_to_view(user)).items()
    ]
    if campaigns.is_gm(user, campaign.pk):
        for scene in (opened.scene for opened in running_encounters(user, campaign.pk)):
            copies = (key for key, each in scene.combatants.items() if each.copy)
            rivals += [Rival(key, scene.name(key), True, scene.sheets[key], True) for key in copies]
    return rivals


def hidden_rivals(user: User, campaign: Campaign) -> list[Character]:
    """Return those of the party whose sheets the user can't see, and so can only challenge."""
    party = campaign.characters.ordinary().filter(npc=False, archived=False)
    return party.exclude(access.characters_to_view(user)).by_name()


def party_sheets(campaign: Campaign) -> dict[Character, Sheet]:
    return _sheets(campaign, Q(npc=False))


def _sheets(campaign: Campaign, allowed: Q) -> dict[Character, Sheet]:
    records = store.records(allowed).ordinary().filter(campaign=campaign, archived=False).by_name()
    sheets = store.load_sheets(records)
    return {record: sheets[record.pk] for record in records}
