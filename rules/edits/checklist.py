"""Taking the checklist's advice."""

from rules.character import Character
from rules.core.refusals import Refusal
from rules.edits import items, rows
from rules.edits.spending import spend
from rules.gear import ItemRow
from rules.sheet import Sheet
from rules.sheet.checklist import Advice, checklist
from rules.skills import SkillRow

SPARE_ROUNDS = 20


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
        case "not_worn":
            return items.put(sheet, item, "ready")
        case "overloaded":
            return items.put(sheet, item, "left")
        case "unspent" if (spent := spend(sheet)) != sheet.character:
            return spent
    raise Refusal("nothing_to_suggest")
