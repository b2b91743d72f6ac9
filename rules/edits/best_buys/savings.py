"""Cheaper ways to the same levels: raise an attribute or a talent, and sell back what it lifts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from rules.character import Character, with_rows
from rules.core.refusals import Refusal
from rules.edits.best_buys.forecasts import Forecast, level_of
from rules.edits.best_buys.purchases import Purchase, is_allowed
from rules.sheet import Sheet
from rules.sheet.attributes import AttributeLine
from rules.sheet.skill_lines import SkillLine

MOST_SAVINGS = 3
# Each is tried on the whole sheet, which is slow.
MOST_TRIED = 9


@dataclass(frozen=True)
class Saving:
    """A way to spend fewer points, and have no skill or attribute any lower."""

    # None where it only takes back points that buy nothing.
    purchase: Purchase | None
    after: Sheet
    points: int
    # The keys of the lines that give points back.
    lowered: tuple[str, ...]

    @property
    def id(self) -> str:
        return self.purchase.id if self.purchase else "spare"


def find_savings(sheet: Sheet, forecasts: Iterable[Forecast]) -> list[Saving]:
    """Return the greatest savings. There are none in play, where what is sold back is held."""
    if sheet.character.in_play:
        return []
    lifting = (each for each in forecasts if each.purchase.wish.section != "skills")
    hoped = ((_refund(sheet, x.skills, x.attributes) - x.cost, x.purchase) for x in lifting)
    promising: list[Purchase | None] = [
        purchase for points, purchase in sorted(hoped, key=lambda x: -x[0]) if points > 0
    ]
    if _refund(sheet, sheet.skills, {}):
        promising.insert(0, None)
    savings = [x for each in promising[:MOST_TRIED] if (x := _try_saving(sheet, each))]
    # Every other way takes the spare points back too, and must do better than that.
    spare = next((each.points for each in savings if each.purchase is None), 0)
    better = (each for each in savings if each.purchase is None or each.points > spare)
    return sorted(better, key=lambda each: -each.points)[:MOST_SAVINGS]


def take_saving(sheet: Sheet, purchase: Purchase | None) -> Character:
    """Make a purchase and sell back what it lifts, or refuse if that no longer saves anything."""
    saving = None if sheet.character.in_play else _try_saving(sheet.without_effects, purchase)
    if saving is None:
        raise Refusal("best_buy_gone")
    return saving.after.character


def _try_saving(sheet: Sheet, purchase: Purchase | None) -> Saving | None:
    after = sheet.after(purchase.buy(sheet)) if purchase else sheet
    # Attributes go first, since skills rest on them.
    adjustments = _adjustments_needed(sheet, after.attributes)
    if adjustments:
        build = after.character.build
        kept = {id: each for id, each in {**build.adjustments, **adjustments}.items() if each}
        after = after.after(replace(after.character, build=replace(build, adjustments=kept)))
    points, rows = _points_needed(sheet, after.skills), after.character.build.skills
    lowered = {key: replace(rows[key], points=each) for key, each in points.items()}
    after = after.after(with_rows(after.character, "skills", {**rows, **lowered}))
    saved = sheet.points.spent - after.points.spent
    if saved <= 0 or _lowers_anything(sheet, after) or not is_allowed(sheet, after):
        return None
    return Saving(purchase, after, saved, (*adjustments, *points))


def _refund(
    sheet: Sheet, skills: Mapping[str, SkillLine], attributes: Mapping[str, AttributeLine]
) -> Decimal:
    """Return the most that could be sold back of lines that have risen, keeping their levels."""
    spare = sum(line.spare_points for key, line in sheet.skills.items() if key not in skills)
    points = sum(skills[k].row.points - each for k, each in _points_needed(sheet, skills).items())
    adjustments = _adjustments_needed(sheet, attributes).items()
    sold = (
        (attributes[id].adjustment - x) * attributes[id].attribute.cost for id, x in adjustments
    )
    return spare + points + sum(sold, Decimal(0))


def _adjustments_needed(sheet: Sheet, risen: Mapping[str, AttributeLine]) -> dict[str, Decimal]:
    """Return a lower adjustment for each attribute that was bought up, and has risen by itself."""
    needed = {}
    for id, line in risen.items():
        was = sheet.attributes[id]
        rise = (line.value - was.value) // line.attribute.step * line.attribute.step
        if rise > 0 and line.adjustment == was.adjustment > 0:
            needed[id] = max(line.adjustment - rise, Decimal(0))
    # One that rests on another of them falls back with that one.
    return {
        id: each
        for id, each in needed.items()
        if not any(f"${other}" in risen[id].attribute.base for other in needed)
    }


def _points_needed(sheet: Sheet, risen: Mapping[str, SkillLine]) -> dict[str, int]:
    """Return the fewer points that give each skill its present level. A trained one keeps one."""
    needed = {}
    for key, line in risen.items():
        was, curve = sheet.skills[key], line.curve
        if was.level and curve and line.row.points:
            points = max(curve.points(max(was.level.value - curve.origin, curve.lowest)), 1)
            if points < line.row.points:
                needed[key] = points
    # One that defaults from another that falls back needs the points that it has.
    falling = {key for key in needed if level_of(risen[key]) != level_of(sheet.skills[key])}
    return {key: each for key, each in needed.items() if not _leans_on_any(risen, key, falling)}


def _leans_on_any(lines: Mapping[str, SkillLine], key: str, others: set[str]) -> bool:
    seen = {key}
    while (key := lines[key].leans_on or "") in lines and key not in seen:
        if key in others:
            return True
        seen.add(key)
    return False


def _lowers_anything(before: Sheet, after: Sheet) -> bool:
    return any(level_of(after.skills[k]) < level_of(x) for k, x in before.skills.items()) or any(
        after.attributes[id].value < line.value for id, line in before.attributes.items()
    )
