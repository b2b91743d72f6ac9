"""The effects that are on offer, those that can be ended, and what passing time would do."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from charsheet import access
from charsheet.characters.display.health import Chip, Health
from charsheet.characters.display.history_text import difference_text
from charsheet.play.services.company import Company
from charsheet.supplements.models import Supplement
from charsheet.supplements.store.search import search
from charsheet.wording.numbers import duration, text
from rules.character.effects import BURNING, CONDITIONS
from rules.character.rest import REST_FOR_HP
from rules.core.text import fold
from rules.edits.health import HP
from rules.edits.time import Passage, TimePassed
from rules.entries.effects import Effect
from rules.sheet import Sheet
from rules.sheet.differences import differences

MOST_OFFERED = 40
# Its effects are on offer even in a campaign that doesn't use it.
_CORE = Q(owner=None, slug="core")


class Outcome(NamedTuple):
    """What some time would do to one character."""

    name: str
    changes: list[str]
    states: list[Chip]


def offered_effects(company: Company, typed: str) -> dict[str, Effect]:
    """Return the catalogues' effects and then the rules' own, as far as they match a search."""
    allowed = access.supplements_to_build_from(company.user.pk, company.campaign, npc=True)
    supplements = Supplement.objects.filter(allowed | _CORE).distinct()
    found = search(supplements, ["effects"], typed)[:MOST_OFFERED]
    own = (x for x in (BURNING, *CONDITIONS.values()) if fold(typed) in fold(text(x.name)))
    return {str(each.pk): each.value for each in found} | {each.id: each for each in own}


def effects_to_end(company: Company) -> list[tuple[str, list[tuple[str, Chip]]]]:
    """Return each member's name, with the effects that the user may end and what names each."""
    found = []
    for key, member in company.members.items():
        effects = Health(member.sheet).effects
        if chips := [(f"{key}:{id}", chip) for id, x, chip in effects if company.may_end(x)]:
            found.append((member.name, chips))
    return found


def outcomes(sheets: Mapping[int, Sheet], passage: Passage, passed: TimePassed) -> list[Outcome]:
    """Return what the time would do to each character whom it touches."""
    found = []
    for pk, before in sheets.items():
        after = before.after(passed.characters[pk])
        changes = [difference_text(each) for each in differences(before, after)]
        if passage.resting and pk in passed.healing_rolls:
            changes += _healing_notes(after, passed.healing_rolls[pk], passed.seconds)
        timed = [chip for chip in Health(after).states if chip.seconds_left]
        if changes or timed:
            found.append(Outcome(before.character.profile.name, changes, timed))
    return found


def _healing_notes(after: Sheet, rolls: list[bool], seconds: int) -> Iterator[str]:
    play = after.character.play
    if rolls:
        counts = {"made": sum(rolls), "rolls": len(rolls)}
        yield _("HT rolls to heal: %(made)s of %(rolls)s succeed") % counts
    elif seconds >= REST_FOR_HP and play.damage.get(HP) and play.rest.wait:
        yield _("The next roll to heal is in %(time)s") % {"time": duration(play.rest.wait)}
