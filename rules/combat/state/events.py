"""What happened at the table, for the log."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.core.figures import Part
from rules.core.text import NO_TEXT, Text
from rules.dice.rolls import Check, Outcome, Roll
from rules.sheet.differences import Difference


@dataclass(frozen=True)
class DamageRoll:
    """A damage roll's arithmetic, from the dice to the injury, in the log's order."""

    dice: str
    total: int
    faces: tuple[int, ...] = ()
    extras: tuple[Part, ...] = ()
    # None where no armor comes into it.
    dr: int | None = None
    dr_faced: int | None = None
    # What lowered the DR.
    by: Text = NO_TEXT
    after_dr: tuple[Part, ...] = ()
    injury: int | None = None


@dataclass(frozen=True)
class Event:
    """One line of the log: a code for its wording, and the facts that fill it in."""

    code: str
    who: str = ""
    whom: str = ""
    what: Text = NO_TEXT
    amount: int | None = None
    outcome: Outcome | None = None
    roll: Roll | None = None
    damage: DamageRoll | None = None
    # What is kept from the players: an NPC's figures, or the whole of it.
    hidden: Literal["", "figures", "all"] = ""
    # What a change by hand was.
    differences: tuple[Difference, ...] = ()
    # Those of `who` and `whom` that are named in both languages.
    names: tuple[Text, ...] = ()
    # The id of the character that made `roll`, since a name may change or be shared.
    character: int | None = None

    @property
    def succeeded(self) -> bool:
        return self.outcome in ("success", "critical_success")

    def read_in(self, language: str) -> "Event":
        """Return the event with `who` and `whom` as a reader of `language` knows them."""
        known = {each: name.read(language) for name in self.names for each in (name.en, name.es)}
        return replace(
            self, who=known.get(self.who, self.who), whom=known.get(self.whom, self.whom)
        )


def roll_event(
    code: str, who: str, character: int, check: Check, roll: Roll, npc: bool, whom: str = ""
) -> Event:
    """Return the log event for a success roll. An NPC's has its figures hidden."""
    hidden: Literal["", "figures"] = "figures" if npc else ""
    event = Event(code, who, whom, check.name, outcome=roll.outcome, roll=roll, hidden=hidden)
    return replace(event, character=character)


def for_players(events: list[Event]) -> list[Event]:
    """Return the events as players see them: no secret ones, and no NPC's figures.

    An NPC's dice stay behind the screen too, since they and a margin would give its level.
    """

    def mask(event: Event) -> Event:
        hit = event.damage if event.code == "hits" else None
        damage = hit and DamageRoll(hit.dice, hit.total, hit.faces, hit.extras)
        return replace(event, amount=None, roll=None, damage=damage)

    return [mask(each) if each.hidden else each for each in events if each.hidden != "all"]
