"""Taking the checklist's advice, and its fixes for a sheet's problems."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, get_args

from rules.campaign.money import paid_by_row
from rules.character import ROW_TYPES, Character
from rules.core.refusals import Problem, Refusal
from rules.edits import attributes, items, prerequisites, rows
from rules.edits.character import set_waivers
from rules.edits.prerequisites import Catalogue
from rules.edits.spending import spend, trim
from rules.gear import ItemRow
from rules.sheet import Sheet
from rules.sheet.checklist import Advice, checklist
from rules.skills import SkillRow

SPARE_ROUNDS = 20
MOST_TO_RETURN = 3

FixKind = Literal["trim", "meet", "waive", "remove"]


def find(sheet: Sheet, id: str) -> Advice:
    return rows.find({each.id: each for each in checklist(sheet)}, id)


def follow(sheet: Sheet, advice: Advice, key: str, row: SkillRow | ItemRow | None) -> Character:
    """Make the edit that a piece of advice suggests.

    `row` is the missing skill or ammunition, if a catalogue has it. It is added under `key`.
    """
    item = advice.item.key if advice.item else ""
    if row:
        return rows.add(sheet, "skills" if isinstance(row, SkillRow) else "items", key, row)
    match advice.kind:
        case "no_ammunition":
            return items.set_spare(sheet, item, SPARE_ROUNDS)
        case "nothing_in_hand":
            return items.wield(sheet, item)
        case "too_heavy":
            return attributes.step(sheet, "st", advice.shortfall)
        case "instruction":
            return _tick_off(sheet.character, advice.key)
        case "not_worn":
            return items.put(sheet, item, "ready")
        case "overloaded":
            return items.put(sheet, item, "left")
        case "unspent" if (spent := spend(sheet)) != sheet.character:
            return spent
    raise Refusal("nothing_to_suggest")


def _tick_off(character: Character, key: str) -> Character:
    templates = {
        id: replace(each, instructions={k: x for k, x in each.instructions.items() if k != key})
        for id, each in character.build.templates.items()
    }
    return replace(character, build=replace(character.build, templates=templates))


class Fix(NamedTuple):
    """An edit that puts a problem right. `key` is the row that it is about, if any."""

    kind: FixKind
    key: str = ""

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.key}" if self.key else self.kind

    @classmethod
    def with_id(cls, id: str) -> "Fix | None":
        kind, _, key = id.partition("-")
        return next((cls(each, key) for each in get_args(FixKind) if each == kind), None)


def find_fixes(
    sheet: Sheet, problems: Sequence[Problem], catalogue: Catalogue
) -> dict[str, list[Fix]]:
    """Return the fixes for each problem that has any, by the problem's id."""
    lacking = [each.subject for each in problems if each.code == "unmet_prerequisite"]
    met = sheet.after(prerequisites.meet(sheet, lacking, catalogue)) if lacking else sheet
    left, fixes = {each.id for each in met.problems}, {}
    for problem in problems:
        if problem.code == "overspent":
            fixes[problem.id] = [Fix("trim")]
        elif problem.code == "money_overspent":
            fixes[problem.id] = [Fix("remove", key) for key in _gear_to_return(sheet)]
        elif problem.code == "unmet_prerequisite" and problem.id in left:
            fixes[problem.id] = _last_resorts(sheet, problem.subject)
        elif problem.code == "unmet_prerequisite":
            fixes[problem.id] = [Fix("meet", problem.subject)]
    return fixes


def _last_resorts(sheet: Sheet, key: str) -> list[Fix]:
    """Return the fixes for a row whose prerequisites can't be bought: to waive them, or remove it.

    In a campaign only a GM waives. A container is removed on the sheet, which asks of its contents.
    """
    waive = [] if sheet.terms.campaign else [Fix("waive", key)]
    return waive if key in _containers_in_use(sheet) else [*waive, Fix("remove", key)]


def _gear_to_return(sheet: Sheet) -> list[str]:
    """Return the keys of the items to offer for a refund, when there is too little money.

    The cheapest that would be enough come first, and then the dearest that would not.
    In play there are none, since removing gear refunds nothing.
    """
    excess, containers = -sheet.spendable_money, _containers_in_use(sheet)
    if excess <= 0 or sheet.character.in_play:
        return []
    paid = {k: x for k, x in paid_by_row(sheet.character).items() if x and k not in containers}
    ranked = sorted(paid, key=lambda key: (paid[key] < excess, abs(paid[key] - excess)))
    return ranked[:MOST_TO_RETURN]


def _containers_in_use(sheet: Sheet) -> set[str]:
    return {line.row.parent for line in sheet.rows.values()}


def fix(sheet: Sheet, wanted: Fix, catalogue: Catalogue) -> Character:
    """Make a fix, provided that the sheet still has its problem."""
    id = "overspent:points" if wanted.kind == "trim" else f"unmet_prerequisite:{wanted.key}"
    if wanted.kind == "remove" and wanted.key in _gear_to_return(sheet):
        id = "money_overspent:money"
    rows.find({each.id: each for each in sheet.problems}, id)
    match wanted.kind:
        case "waive":
            return set_waivers(sheet, [id], waived=True)
        case "remove":
            section = next(each for each in ROW_TYPES if wanted.key in getattr(sheet, each))
            return rows.remove(sheet, section, wanted.key)
        case "trim":
            fixed = trim(sheet)
        case "meet":
            fixed = prerequisites.meet(sheet, [wanted.key], catalogue)
    if fixed == sheet.character:
        raise Refusal("nothing_to_lower" if wanted.kind == "trim" else "nothing_to_suggest")
    return fixed
