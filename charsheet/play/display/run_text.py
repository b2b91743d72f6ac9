"""A short account of a run of automatic turns."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.combat.state.events import Event

# What changes the fight enough to be told without opening the run.
NOTABLE = (
    "affected",
    "breaks",
    "casts",
    "catches_fire",
    "dies",
    "effect_ends",
    "falls",
    "flees",
    "knocked_down",
    "lethal_wound",
    "round",
)
# How many events stand for a run in which nobody attacked.
FIRST_EVENTS = 3


class Account(NamedTuple):
    heading: str
    sentences: list[str]


def account_of(told: Sequence[tuple[Event, str]]) -> Account:
    """Sum up a run from the events that its reader may see, each with its sentence."""
    events, hits = [event for event, _words in told], defaultdict(list)
    for each in events:
        if each.code == "hits":
            hits[each.whom].append(each)
    notable = [words for event, words in told if event.code in NOTABLE]
    attacks = sum(each.code == "attacks" for each in events)
    if not attacks:
        first = [words for _event, words in told[:FIRST_EVENTS]]
        return Account(_("The NPCs act"), list(dict.fromkeys([*first, *notable])))
    heading = ngettext("The NPCs make %(count)s attack", "The NPCs make %(count)s attacks", attacks)
    sentences = [*_failures_text(events), *map(_hits_text, hits.values()), *notable]
    return Account(heading % {"count": attacks}, [*sentences, *_unanswered_attack(told)])


def _failures_text(events: Sequence[Event]) -> list[str]:
    """Say how many attacks missed and how many were defended, unless none did."""
    rolls = [(each.code, each.succeeded) for each in events]
    missed, defended = rolls.count(("attacks", False)), rolls.count(("defends", True))
    counts = ((_("Missed: %(count)s"), missed), (_("Defended: %(count)s"), defended))
    told = " · ".join(words % {"count": count} for words, count in counts if count)
    return [told] if told else []


def _unanswered_attack(told: Sequence[tuple[Event, str]]) -> list[str]:
    """Tell of the attack at which a run stopped, to wait for a player's defense."""
    blows = [each for each in told if each[0].code in ("attacks", "defends", "hits")]
    last, words = blows[-1]
    return [words] if last.code == "attacks" and last.succeeded else []


def _hits_text(hits: Sequence[Event]) -> str:
    attackers = ", ".join(dict.fromkeys(each.who for each in hits))
    told = ngettext(
        "%(who)s takes %(count)s hit from %(attackers)s",
        "%(who)s takes %(count)s hits from %(attackers)s",
        len(hits),
    )
    told %= {"who": hits[0].whom, "count": len(hits), "attackers": attackers}
    injuries = [each.damage.injury if each.damage else None for each in hits]
    if None in injuries:
        return told
    return _("%(sums)s: %(injury)s damage") % {"sums": told, "injury": sum(filter(None, injuries))}
