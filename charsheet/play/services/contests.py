"""Who may be rolled for out of a fight, and paying for the spells of a Quick Contest."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Q

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.models import Character
from charsheet.characters.services import actions
from charsheet.core.idempotency import atomic
from charsheet.party.services import campaigns
from charsheet.play.models import Encounter, LogEntry
from charsheet.play.services import fights, log
from charsheet.play.services.logged_edits import Usage
from charsheet.play.services.open_encounter import running_encounters
from rules import character as game
from rules.combat.state.events import Event
from rules.combat.steps import casting
from rules.edits import spells
from rules.sheet import Sheet
from rules.skills.spells import Casting


class Rival(NamedTuple):
    """A character, or a copy of one in a fight."""

    key: str
    name: str
    # The id of the character, or of the one that it is a copy of.
    character: int
    npc: bool
    sheet: Sheet
    # Whether the user may roll for them first.
    own: bool
    # The fight that holds a copy's play state.
    encounter: Encounter | None = None


class Caster(NamedTuple):
    """A side of a Quick Contest whose roll is a spell."""

    rival: Rival
    casting: Casting


def rivals_for(user: User, campaign: Campaign) -> list[Rival]:
    """Return everyone whose sheet the user may pick for a Quick Contest."""
    own = set(campaign.characters.filter(access.characters_to_edit(user)))
    rivals = [
        Rival(str(record.pk), record.name, record.pk, record.npc, sheet, record in own)
        for record, sheet in _sheets(campaign, access.characters_to_view(user)).items()
    ]
    if campaigns.is_gm(user, campaign.pk):
        for opened in running_encounters(user, campaign.pk):
            scene = opened.scene
            rivals += [
                Rival(
                    key,
                    scene.name(key),
                    each.character,
                    True,
                    scene.sheets[key],
                    True,
                    opened.encounter,
                )
                for key, each in scene.combatants.items()
                if each.copy
            ]
    return rivals


@atomic()
def settle(
    *,
    user: User,
    campaign: Campaign,
    casters: Mapping[int, Caster],
    events: list[Event],
    **options: bool,
) -> LogEntry:
    """Log a Quick Contest, whose events begin with each side's roll, and pay for its spells."""
    paid = pay_for_spells(user, casters, events)
    return log.write(user=user, to=campaign, events=[*events, *paid], **options)


def pay_for_spells(user: User, casters: Mapping[int, Caster], rolls: list[Event]) -> list[Event]:
    """Have each caster pay as their roll calls for, and return the events for that."""
    return [
        event
        for at, (rival, asked) in casters.items()
        for event in pay_for_spell(user, rival.key, asked, rolls[at], rival.encounter)
    ]


def pay_for_spell(
    user: User, key: str, asked: Casting, roll: Event, encounter: Encounter | None = None
) -> list[Event]:
    """Take the cost of a spell that was rolled. `key` is a character's id, or a copy's key."""
    told: list[Event] = []

    def edit(sheet: Sheet) -> game.Character:
        assert roll.outcome is not None
        due = spells.payment_for(sheet, asked, roll.outcome)
        told.extend(casting.payment_events(roll.who, bool(roll.hidden), due))
        return spells.cast(sheet, asked, roll.outcome)

    if encounter:
        fights.edit_sheet(user=user, encounter=encounter, key=key, edit=edit)
    else:
        actions.change(user=user, pk=int(key), edit=edit, kind=Usage())
    return told


def hidden_rivals(user: User, campaign: Campaign) -> list[Character]:
    """Return those of the party whose sheets the user can't see, and so can only challenge."""
    party = campaign.characters.ordinary().party()
    return party.exclude(access.characters_to_view(user)).by_name()


def party_sheets(campaign: Campaign) -> dict[Character, Sheet]:
    return _sheets(campaign, Q(npc=False))


def _sheets(campaign: Campaign, allowed: Q) -> dict[Character, Sheet]:
    records = store.records(allowed).ordinary().filter(campaign=campaign, archived=False).by_name()
    sheets = store.load_sheets(records)
    return {record: sheets[record.pk] for record in records}
