"""Our engine's results, under `calc`. GCS works them out again, but Game Aid copies them."""

from typing import Any

from charsheet.formats.gcs.spellings import Json
from charsheet.formats.gcs.write.names import compact, weight
from rules.gear import pricing
from rules.sheet import Sheet
from rules.sheet.attributes import AttributeLine
from rules.sheet.items import ItemLine
from rules.sheet.protection import PlaceLine
from rules.sheet.skill_lines import SkillLine
from rules.sheet.traits import TraitLine


def for_sheet(sheet: Sheet) -> Json:
    body = sheet.physique
    return {
        "thrust": body.thrust.short,
        "swing": body.swing.short,
        "basic_lift": weight(body.basic_lift),
        "move": [step.move for step in body.steps],
        "dodge": [step.dodge for step in body.steps],
    }


def for_attribute(line: AttributeLine) -> Json:
    current = {"current": line.current.value} if line.current else {}
    return {"value": line.value, "points": line.points.value, **current}


def for_place(line: PlaceLine | None, totals: range) -> Json:
    rolls = "-".join(dict.fromkeys(map(str, (totals[0], totals[-1])))) if totals else "-"
    dr = {**line.extras, "all": line.dr.value} if line else {"all": 0}
    return {"roll_range": rolls, "dr": dr}


def for_row(line: Any) -> Json:
    match line:
        case TraitLine():
            return compact({"points": line.points.value, "current_level": line.level}, "points")
        case SkillLine(level=None):
            return {"level": 0, "rsl": "-"} if line.row.entry.kind != "group" else {}
        case SkillLine():
            from_a_base = line.row.entry.kind in ("technique", "ritual")
            relative = f"{line.relative_level:+}" if from_a_base else line.relative.read("en")
            return {"level": line.level and line.level.value, "rsl": relative}
    return _for_item(line)


def _for_item(line: ItemLine) -> Json:
    return {
        "value": pricing.price(line.item).total,
        "extended_value": line.value.value,
        "weight": weight(pricing.weight(line.item).total),
        "extended_weight": weight(line.weight.value),
    }
