"""The checklist: what a player would regret on starting play, though no rule forbids it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rules.attributes.defaults import Default
from rules.core.text import NO_TEXT, Text
from rules.entries.placeholders import find_blanks
from rules.sheet import Sheet
from rules.sheet.attack_lines import AttackLine
from rules.sheet.items import ItemLine, rounds_of
from rules.skills import Skill, SkillRow

HEAVY_LOAD = 3

Kind = Literal[
    "no_skill",
    "no_ammunition",
    "no_weapon",
    "nothing_in_hand",
    "too_heavy",
    "not_worn",
    "overloaded",
    "blank",
    "instruction",
    "unspent",
]


@dataclass(frozen=True)
class Advice:
    """One entry of the checklist."""

    kind: Kind
    # The item that it is about, or that would put it right.
    item: ItemLine | None = None
    # The skill, or the ammunition, that is missing.
    missing: Text = NO_TEXT
    default: Default | None = None
    # The key of the instruction, or of the row with a blank.
    key: str = ""
    # How much ST is missing.
    shortfall: int = 0

    @property
    def id(self) -> str:
        key = self.item.key if self.item else self.key
        return f"{self.kind}-{key}" if key else self.kind


def checklist(sheet: Sheet) -> list[Advice]:
    """Return advice on what the character lacks for play.

    Unspent points come last, since the rest may take some. In play they are saved on purpose, and
    are not mentioned.
    """
    sheet = sheet.without_effects
    carried = [line for line in sheet.items.values() if line.at_hand]
    armor = [line for line in carried if line.item.kind == "armor"]
    advice = [
        *(Advice("instruction", key=key) for key in sheet.character.build.instructions),
        *(Advice("blank", key=key) for key, line in sheet.rows.items() if find_blanks(line.name)),
        *_skill_advice(sheet),
        *_ammunition_advice(sheet, carried),
        *_weapon_advice(sheet, carried),
        *_strength_advice(sheet),
        *(Advice("not_worn", line) for line in armor if not line.ready),
        *_load_advice(sheet, carried),
    ]
    has_points_left = points_to_spend(sheet) > 0 and not sheet.character.in_play
    return [*advice, Advice("unspent")] if has_points_left else advice


def points_to_spend(sheet: Sheet) -> int:
    """Return the unspent points, less those that a template's instructions will take."""
    return sheet.points.unspent - points_set_aside(sheet)


def points_short(sheet: Sheet) -> int:
    """Return the points that the budget lacks for following a template's instructions."""
    return max(-points_to_spend(sheet), 0) if sheet.points.has_budget else 0


def points_set_aside(sheet: Sheet) -> int:
    """Return the points that a template's instructions will take."""
    return sum(each.points for each in sheet.character.build.instructions.values())


def skill_row(advice: Advice, entry: Skill) -> SkillRow | None:
    """Return a row for `entry` if it is the skill that the advice says is missing."""
    wanted, row = advice.default, SkillRow.first(entry)
    if wanted is None or entry.kind != "skill":
        return None
    if not entry.specialization and (wanted.specialization or entry.needs_specialization):
        named = wanted.specialization or next(iter(entry.specializations), NO_TEXT)
        row = SkillRow(entry=entry, specialization=entry.specialization_named(named))
    is_whole = bool(row.specialization) or not entry.needs_specialization
    return row if is_whole and wanted.accepts(entry.name, row.specialization) else None


def _skill_advice(sheet: Sheet) -> Iterator[Advice]:
    """Yield advice for each weapon or shield at hand whose skill is untrained."""
    trained: dict[str, list[SkillRow]] = {}
    for row in (row for row in sheet.character.build.skills.values() if row.points):
        for spelling in row.entry.name.spellings:
            trained.setdefault(spelling, []).append(row)

    def is_trained(default: Default) -> bool:
        rows = (row for each in default.skill.spellings for row in trained.get(each, ()))
        return any(default.accepts(row.entry.name, row.specialization) for row in rows)

    attacks: dict[str, list[AttackLine]] = {}
    for line in sheet.attacks.values():
        if line.item and line.item.at_hand and line.item.item.kind in ("weapon", "shield"):
            attacks.setdefault(line.item.key, []).append(line)
    for key, lines in attacks.items():
        # A default at a penalty is another weapon's skill.
        own = [x for line in lines for x in line.attack.defaults if x.skill and x.modifier >= 0]
        if own and not any(map(is_trained, own)):
            yield Advice("no_skill", sheet.items[key], own[0].name, own[0])


def _ammunition_advice(sheet: Sheet, carried: list[ItemLine]) -> Iterator[Advice]:
    for line in carried:
        rounds = rounds_of(line, sheet.items)
        # Where it names no ammunition, a full magazine is all that it can have been sold with.
        if rounds and not rounds.spare and (line.item.ammunition or not rounds.loaded):
            yield Advice("no_ammunition", line, line.item.ammunition)


def _weapon_advice(sheet: Sheet, carried: list[ItemLine]) -> Iterator[Advice]:
    weapons = [line for line in carried if line.item.kind == "weapon"]
    if weapons and not any(line.ready for line in weapons):
        levels = {x.item.key: x.level.value for x in sheet.attacks.values() if x.item and x.level}
        yield Advice("nothing_in_hand", max(weapons, key=lambda line: levels.get(line.key, 0)))
    elif not weapons and all(line.unarmed or line.item for line in sheet.attacks.values()):
        yield Advice("no_weapon")


def _strength_advice(sheet: Sheet) -> Iterator[Advice]:
    """Yield advice for each weapon at hand that its wielder is too weak for, however it is used."""
    shortfalls: dict[str, list[int]] = {}
    for line in sheet.attacks.values():
        if line.item and line.item.at_hand and line.level:
            penalty = sum(part.amount for part in line.level.parts if part.code == "too_weak")
            shortfalls.setdefault(line.item.key, []).append(-int(penalty))
    for key, each in shortfalls.items():
        if min(each) > 0:
            yield Advice("too_heavy", sheet.items[key], shortfall=min(each))


def _load_advice(sheet: Sheet, carried: list[ItemLine]) -> Iterator[Advice]:
    if carried and sheet.physique.encumbrance >= HEAVY_LOAD:
        yield Advice("overloaded", max(carried, key=lambda x: (not x.ready, x.weight.value)))
