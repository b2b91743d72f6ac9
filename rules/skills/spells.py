"""What a spell's entry says: its colleges, and the figures that are filled in to cast it."""

import re
from dataclasses import dataclass, replace
from typing import Self

from rules.core.durations import parse_duration
from rules.core.limits import MEASURE, Count, Name
from rules.core.text import Text, fold
from rules.entries import Entry
from rules.entries.effects import Seconds
from rules.weapons.damage import parse_damage

_NO_UPKEEP = ("", "-", "–", "—", "_", "no", "none")

# An entry names a college in one language, but the usual ones have two.
_USUAL_COLLEGES = (
    Text("Air", "Aire"),
    Text("Animal", "Animales"),
    Text("Body Control", "Control Corporal"),
    Text("Communication & Empathy", "Comunicación y Empatía"),
    Text("Earth", "Tierra"),
    Text("Enchantment", "Encantamiento"),
    Text("Fire", "Fuego"),
    Text("Food", "Comida"),
    Text("Gate", "Portales"),
    Text("Healing", "Curación"),
    Text("Illusion & Creation", "Ilusión y Creación"),
    Text("Knowledge", "Conocimiento"),
    Text("Light & Darkness", "Luz y Oscuridad"),
    Text("Making & Breaking", "Fabricar y Romper"),
    Text("Mind", "Mente"),
    Text("Mind Control", "Control Mental"),
    Text("Movement", "Movimiento"),
    Text("Necromancy", "Nigromancia"),
    Text("Plant", "Plantas"),
    Text("Protection", "Protección"),
    Text("Protection & Warning", "Protección y Alerta"),
    Text("Sound", "Sonido"),
    Text("Water", "Agua"),
    Text("Weather", "Clima"),
    Text("Arcane", "Arcano"),
    Text("Clerical", "Clerical"),
    Text("Divine", "Divino"),
    Text("Druidic", "Druídico"),
)
_BY_SPELLING = {spelling: name for name in _USUAL_COLLEGES for spelling in name.spellings}


def college_name(written: str) -> Text:
    """Return the name of a college or a power source, in both languages if it is a usual one."""
    return _BY_SPELLING.get(fold(written)) or Text(written)


@dataclass(frozen=True)
class SpellStats:
    """A spell's listed figures, before any discount. None is one that the caster must type."""

    cost: int | None
    seconds: int | None
    can_be_kept_up: bool
    upkeep: int | None
    blocking: bool
    # For an upkeep that is written as "Same" or "Half".
    cost_divided_by: int | None = None
    # In seconds.
    duration: int | None = None
    # The least and the most that it can be cast with, for a cost such as 1-3.
    cost_range: tuple[int, int] | None = None

    @classmethod
    def of(cls, spell: Entry) -> Self:
        """Parse the figures out of the entry's free-text facts."""
        facts = {name: said.strip().lower() for name, said in spell.facts}
        cost, upkeep = _parse_int(facts.get("casting_cost", "")), facts.get("maintenance_cost", "")
        time = facts.get("casting_time", "")
        kind = facts.get("spell_class", "")
        return cls(
            cost,
            seconds=parse_duration(time) or _parse_int(time),
            can_be_kept_up=upkeep not in _NO_UPKEEP,
            upkeep=_parse_int(upkeep),
            blocking=("blocking" in kind or "bloqueo" in kind) and "regular" not in kind,
            cost_divided_by={"same": 1, "half": 2}.get(upkeep),
            duration=min(parse_duration(facts.get("duration", "")) or 0, MEASURE) or None,
            cost_range=_parse_range(facts.get("casting_cost", "")),
        )

    def upkeep_at(self, cost: int) -> int | None:
        """Return the upkeep for a casting that cost `cost`."""
        return -(-cost // self.cost_divided_by) if self.cost_divided_by else self.upkeep


@dataclass(frozen=True)
class Casting:
    """What a caster declares. The cost and the upkeep are before any discount."""

    # The key of its row.
    spell: str
    cost: int
    seconds: int = 1
    # None for a spell that isn't to be kept up.
    upkeep: int | None = None
    # For its attack. Empty keeps the listed damage.
    damage: str = ""
    # Whether HP may pay where FP fall short.
    with_hp: bool = False
    # In a fight, the key of the combatant that its use is for.
    target: str = ""


@dataclass(frozen=True)
class KeptSpell:
    """A spell that is being maintained."""

    spell: Name
    upkeep: Count
    # The spell's duration, at the end of which the upkeep falls due. None if it names no time.
    seconds: Seconds | None = None
    # How long it has lasted, and how many times its upkeep has been paid.
    elapsed: Count = 0
    payments: Count = 0

    @property
    def seconds_left(self) -> int | None:
        """The time until its upkeep falls due."""
        return self.seconds and self.seconds * (self.payments + 1) - self.elapsed

    def after(self, seconds: int) -> "KeptSpell":
        """Return it that much later, with the upkeep that fell due meanwhile as paid."""
        if not self.seconds:
            return self
        elapsed = min(self.elapsed + seconds, MEASURE)
        return replace(self, elapsed=elapsed, payments=max(self.payments, elapsed // self.seconds))


@dataclass(frozen=True)
class HeldSpell:
    """A spell that has been cast, and whose attack is still to be made."""

    spell: Name
    damage: Name = ""

    def __post_init__(self) -> None:
        if self.damage:
            parse_damage(self.damage)


def _parse_int(said: str) -> int | None:
    return int(said) if re.fullmatch("[0-9]{1,4}", said) else None


def _parse_range(said: str) -> tuple[int, int] | None:
    found = re.fullmatch("([0-9]{1,4}) ?(?:[-–]|to|a) ?([0-9]{1,4})", said)
    return (int(found[1]), int(found[2])) if found and int(found[1]) <= int(found[2]) else None
