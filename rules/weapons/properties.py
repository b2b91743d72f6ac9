"""The thirteen universal properties, and those that a supplement defines for itself."""

import re
from dataclasses import dataclass
from typing import Annotated

from annotated_types import Ge

from rules.core.figures import plain_number
from rules.core.limits import Amount, Name
from rules.core.text import NO_TEXT, Text


@dataclass(frozen=True)
class PropertyDefinition:
    id: Name
    name: Text
    # A lone N in it stands for the property's number.
    description: Text = NO_TEXT
    takes_number: bool = False


@dataclass(frozen=True)
class Property:
    """A property as one weapon has it."""

    id: Name
    number: Annotated[Amount, Ge(0)] | None = None
    # A copy of the definition, if it is a supplement's own.
    own: PropertyDefinition | None = None

    @property
    def definition(self) -> PropertyDefinition:
        return UNIVERSAL.get(self.id) or self.own or PropertyDefinition(self.id, Text(self.id))

    @property
    def is_reminder(self) -> bool:
        """Whether the GM must apply it, because the engine doesn't."""
        return self.id == "silent" or self.id not in UNIVERSAL

    @property
    def name(self) -> Text:
        name = self.definition.name
        return (
            name if self.number is None else Text.format("{} {}", name, plain_number(self.number))
        )

    @property
    def description(self) -> Text:
        words = self.definition.description
        number = "N" if self.number is None else plain_number(self.number)
        return Text(*(re.sub(r"\bN\b", number, each) for each in (words.en, words.es)))


def _universal(id: str, name: Text, en: str, es: str) -> PropertyDefinition:
    return PropertyDefinition(id, name, Text(en, es), takes_number=id in _NUMBERED)


_NUMBERED = {
    "burst",
    "reload",
    "crushing",
    "piercing",
    "shieldbreaker",
    "minimum_range",
    "area",
    "incendiary",
}

_DEFINITIONS = (
    _universal(
        "burst",
        Text("Burst", "Ráfaga"),
        "Fires up to N rounds a turn. Each round after the first at one target adds 1 damage, up "
        "to +3. In a sweep, each target after the first adds a Misfortune die.",
        "Dispara hasta N veces por turno. Cada bala extra contra un mismo blanco suma 1 al daño, "
        "hasta +3. En un barrido, cada blanco tras el primero añade un dado de Desgracia.",
    ),
    _universal(
        "reload",
        Text("Reload", "Recarga"),
        "Actions that it takes to reload, within one turn: N.",
        "Acciones que lleva recargarla, dentro de un turno: N.",
    ),
    _universal(
        "crushing",
        Text("Crushing", "Aplastante"),
        "At 1, only half of the target's DR counts, rounded up. At 2, none of it does.",
        "Con 1, solo cuenta la mitad de la RD del blanco, redondeada hacia arriba. Con 2, nada.",
    ),
    _universal(
        "piercing",
        Text("Piercing", "Perforante"),
        "Takes N off the target's DR.",
        "Resta N a la RD del blanco.",
    ),
    _universal(
        "shieldbreaker",
        Text("Shieldbreaker", "Rompescudos"),
        "A shield that blocks it loses N of its bonus for that roll.",
        "El escudo que la bloquea pierde N de su GdC en esa tirada.",
    ),
    _universal(
        "minimum_range",
        Text("Minimum range", "Alcance mínimo"),
        "Attacks on anything nearer than N m take a Misfortune die.",
        "Atacar a algo más cerca de N m añade un dado de Desgracia.",
    ),
    _universal(
        "thrown",
        Text("Thrown", "Arrojadiza"),
        "Can be thrown as far as its range, and is then gone until recovered.",
        "Se puede lanzar hasta su alcance, y luego hay que ir a recogerla.",
    ),
    _universal(
        "versatile",
        Text("Versatile", "Versátil"),
        "In two hands its dice are one size larger, which leaves no hand for a shield.",
        "A dos manos sus dados crecen un tamaño, y no queda mano para un escudo.",
    ),
    _universal(
        "area",
        Text("Area", "Área"),
        "Hits everyone within N m of where it lands. Each of them defends separately.",
        "Alcanza a todos a N m o menos de donde cae. Cada uno se defiende por separado.",
    ),
    _universal(
        "incendiary",
        Text("Incendiary", "Incendiaria"),
        "A hit that hurts burns for 1d4 a turn, past any DR. Turns: N. One action puts it out.",
        "Si hiere, quema 1d4 por turno sin que cuente la RD. Turnos: N. Se apaga con una acción.",
    ),
    _universal(
        "nonlethal",
        Text("Nonlethal", "No letal"),
        "Its wounds are light. When there is no room to note more, the target falls unconscious.",
        "Sus heridas son leves. Cuando no caben más, el blanco cae inconsciente.",
    ),
    _universal(
        "silent",
        Text("Silent", "Silenciosa"),
        "Only those who see the attack notice it.",
        "Solo advierte el ataque quien lo ve.",
    ),
    _universal(
        "compact",
        Text("Compact", "Compacta"),
        "Needs no roll to hide, and takes no Misfortune in a tight space.",
        "Se oculta sin tirada, y no sufre Desgracia en sitios estrechos.",
    ),
)

UNIVERSAL = {definition.id: definition for definition in _DEFINITIONS}
