"""The shape of a computed sheet: that of `formats.results`, which `charsheet compute` prints."""

from ninja import Schema

Number = int | float


class Attribute(Schema):
    name: str
    value: Number
    points: int
    current: int | None = None


class Trait(Schema):
    name: str
    points: int


class Skill(Schema):
    name: str
    level: int | None
    points: int


class Item(Schema):
    name: str
    weight_kg: float
    value: float


class Weapon(Schema):
    name: str
    level: int | None
    damage: str
    parry: str | None = None
    block: str | None = None
    range_m: float | None = None


class Effect(Schema):
    name: str
    seconds_left: int | None


class ComputedSheet(Schema):
    id: int
    name: str
    points: dict[str, int]
    money: float
    attributes: dict[str, Attribute]
    traits: dict[str, Trait]
    skills: dict[str, Skill]
    spells: dict[str, Skill]
    equipment: dict[str, Item]
    weapons: dict[str, Weapon]
    dr: dict[str, int]
    basic_lift_kg: float
    load_kg: float
    encumbrance: int
    move: list[int]
    dodge: list[int]
    thrust: str
    swing: str
    problems: list[str]
    effects: list[Effect]
