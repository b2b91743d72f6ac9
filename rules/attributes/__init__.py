"""Attributes as definitions: an id, a formula for the base, and a cost."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, Literal

from rules.core.limits import Amount, Key, Modifier, Points, Prose, Short
from rules.core.text import NO_TEXT, Text


@dataclass(frozen=True)
class Threshold:
    """The state of a pool whose current value is at or under `at`."""

    name: Text
    at: Prose
    halves: tuple[Literal["move", "dodge", "st"], ...] = ()
    # Whether Dodge is halved before its fraction is dropped, as GCS does it.
    keeps_fraction: bool = False


@dataclass(frozen=True)
class Attribute:
    """The definition of an attribute. `base` is a formula, and `cost` is for each +1."""

    id: Key
    name: Text
    base: Prose = "10"
    cost: Points | Amount = 0
    full_name: Text = NO_TEXT
    kind: Literal["whole", "decimal", "pool"] = "whole"
    group: Literal["primary", "secondary", "minor"] = "secondary"
    minimum: Points | None = None
    thresholds: Annotated[tuple[Threshold, ...], Short] = ()
    # The percentage off its cost for each point of size above 0.
    size_discount: Modifier = 0
    # Only worked out, and never bought.
    fixed: bool = False

    @property
    def step(self) -> Decimal:
        """The smallest amount by which it can be raised or lowered."""
        return Decimal("0.25") if self.kind == "decimal" else Decimal(1)


def _primary(id: str, name: Text, full_name: Text, cost: int) -> Attribute:
    return Attribute(id, name, "10", cost, full_name, group="primary", minimum=1)


def _pool(id: str, name: Text, full_name: Text, base: str, cost: int) -> Attribute:
    return Attribute(id, name, base, cost, full_name, kind="pool", minimum=1)


def _minor(id: str, name: Text, base: str) -> Attribute:
    return Attribute(id, name, base, 2, group="minor")


def _halving_threshold(name: Text, at: str) -> Threshold:
    return Threshold(name, at, ("move", "dodge"))


_HP_THRESHOLDS = (
    _halving_threshold(Text("Dead", "Muerto"), "-5 * $hp"),
    _halving_threshold(Text("Dying", "Moribundo"), "-$hp"),
    _halving_threshold(Text("Collapsing", "Desfallecido"), "0"),
    _halving_threshold(Text("Reeling", "Tambaleante"), "Math.ceil($hp / 3) - 1"),
)
_FP_THRESHOLDS = (
    _halving_threshold(Text("Exhausted", "Agotado"), "0"),
    _halving_threshold(Text("Tired", "Cansado"), "Math.ceil($fp / 3) - 1"),
)

_HP = _pool("hp", Text("HP", "PV"), Text("Hit Points", "Puntos de Vida"), "$st", 2)
_FP = _pool("fp", Text("FP", "PF"), Text("Fatigue Points", "Puntos de Fatiga"), "$ht", 3)
_SPEED, _MOVE = Text("Basic Speed", "Vel Base"), Text("Basic Move", "Mov Base")

STANDARD_ATTRIBUTES = (
    replace(_primary("st", Text("ST", "FUE"), Text("Strength", "Fuerza"), 10), size_discount=10),
    _primary("dx", Text("DX", "DES"), Text("Dexterity", "Destreza"), 20),
    _primary("iq", Text("IQ", "IQ"), Text("Intelligence", "Inteligencia"), 20),
    _primary("ht", Text("HT", "SAL"), Text("Health", "Salud"), 10),
    Attribute("will", Text("Will", "Vol"), "$iq", 5, Text("Will", "Voluntad"), minimum=1),
    Attribute("per", Text("Per", "Per"), "$iq", 5, Text("Perception", "Percepción"), minimum=1),
    replace(_HP, thresholds=_HP_THRESHOLDS, size_discount=10),
    replace(_FP, thresholds=_FP_THRESHOLDS),
    Attribute("basic_speed", _SPEED, "($dx + $ht) / 4", 20, kind="decimal", minimum=0),
    Attribute("basic_move", _MOVE, "Math.floor($basic_speed)", 5, minimum=0),
    _minor("fright_check", Text("Fright Check", "Tirada de Miedo"), "$will"),
    _minor("vision", Text("Vision", "Vista"), "$per"),
    _minor("hearing", Text("Hearing", "Oído"), "$per"),
    _minor("taste_smell", Text("Taste and Smell", "Gusto y Olfato"), "$per"),
    _minor("touch", Text("Touch", "Tacto"), "$per"),
)

STANDARD_NAMES = {attribute.id: attribute.name for attribute in STANDARD_ATTRIBUTES}
# The ids that a campaign's attribute cap applies to, whatever a sheet's own rules say of them.
CAPPED_ATTRIBUTES = frozenset(
    attribute.id for attribute in STANDARD_ATTRIBUTES if attribute.group == "primary"
)
