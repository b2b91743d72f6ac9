"""Those whom an effect or the passing of time may reach: a party, a fight, or one character."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.models import Character
from charsheet.party.services import campaigns
from charsheet.play.services.open_encounter import OpenEncounter
from charsheet.play.services.played_character import PlayedCharacter
from rules.character.effects import ActiveEffect
from rules.sheet import Sheet


class Member(NamedTuple):
    name: str
    sheet: Sheet
    npc: bool


@dataclass(frozen=True)
class Company:
    user: User
    # By the key of a combatant in a fight, and otherwise by the id of a character.
    members: Mapping[str, Member]
    # Whose log tells of it.
    log: Campaign | Character
    # Whether the user may put on any effect, end any, and pass time.
    directs: bool
    # The ids of the user's own characters, whose spells and items give effects that they may end.
    own: frozenset[int] = frozenset()
    opened: OpenEncounter | None = None

    @property
    def campaign(self) -> int | None:
        return self.log.pk if isinstance(self.log, Campaign) else None

    def may_end(self, active: ActiveEffect) -> bool:
        return self.directs or active.giver in self.own


def campaign_company(user: User, campaign: Campaign) -> Company:
    """Return a campaign's party, and after it the NPCs."""
    is_gm = campaigns.is_gm(user, campaign.pk)
    found = store.records(Q(campaign=campaign, archived=False)).ordinary().by_name()
    sheets = store.load_sheets(found)
    members = {
        str(each.pk): Member(each.name, sheets[each.pk], each.npc)
        for each in sorted(found, key=lambda each: each.npc)
    }
    return Company(user, members, campaign, is_gm, _own_characters(user, campaign))


def fight_company(opened: OpenEncounter) -> Company:
    user, scene, campaign = opened.user, opened.scene, opened.encounter.campaign
    members = {
        key: Member(scene.name(key), scene.sheets[key], each.npc)
        for key, each in sorted(scene.combatants.items(), key=lambda pair: pair[1].npc)
    }
    return Company(user, members, campaign, opened.is_gm, _own_characters(user, campaign), opened)


def company_around(played: PlayedCharacter) -> Company:
    """Return the fight that a character is in, or else its campaign, or else itself alone."""
    if played.opened:
        return fight_company(played.opened)
    if played.record.campaign:
        return campaign_company(played.user, played.record.campaign)
    alone = {str(played.record.pk): Member(played.name, played.sheet, npc=False)}
    return Company(played.user, alone, played.record, directs=True)


def _own_characters(user: User, campaign: Campaign) -> frozenset[int]:
    own = campaign.characters.filter(access.characters_to_edit(user))
    return frozenset(own.values_list("pk", flat=True))
