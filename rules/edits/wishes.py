"""The wish list: upgrades that are planned, and cost nothing until they are bought."""

from dataclasses import dataclass, replace
from decimal import Decimal

from rules.campaign import validation
from rules.character import Character, Wish
from rules.core import limits
from rules.core.refusals import Problem, Refusal
from rules.edits import attributes, rows, skills, traits
from rules.sheet import Sheet
from rules.sheet.differences import Difference, build_differences
from rules.skills import SkillRow
from rules.traits import TraitRow

_STEPS = {"attributes": attributes.step, "skills": skills.step, "traits": traits.step}


@dataclass(frozen=True)
class WishLine:
    """A wish as the list shows it: what it would change, and what it would cost."""

    key: str
    difference: Difference
    points: int
    # How many more points it takes: alone, and with all that is listed before it.
    short_alone: int
    short_in_turn: int
    # What would stand in the way, even with the points.
    obstacle: Problem | None


def wish_lines(sheet: Sheet) -> list[WishLine]:
    """Price each pending wish, in the list's order."""
    lines, total, left = [], 0, sheet.points.unspent
    for key, wish in sorted(_pending(sheet.character).items(), key=lambda each: each[1].position):
        try:
            granted = sheet.after(grant(sheet, key, wish))
        except Refusal:
            # Such as a wish for an attribute that can no longer be bought.
            continue
        difference = next((d for d in build_differences(sheet, granted) if d.key == key), None)
        if difference:
            points = left - granted.points.unspent
            if not sheet.points.has_budget:
                points = granted.points.spent - sheet.points.spent
            total += points
            lines.append(
                WishLine(
                    key,
                    difference,
                    points,
                    _shortfall(sheet, points),
                    _shortfall(sheet, total),
                    _obstacle(sheet, granted),
                )
            )
    return lines


def drop_fulfilled_wishes(character: Character) -> Character:
    """Drop the wishes that have come true some other way, or that no longer can."""
    pending = _pending(character)
    return character if pending == character.wishes else replace(character, wishes=pending)


def _pending(character: Character) -> dict[str, Wish]:
    """Return the wishes that are still to come true, by the key of the line that each is for."""
    pending = {}
    for key, wish in character.wishes.items():
        # Added by hand at a lower level, it is still wished for, on the row that it now has.
        if (row := wish.skill or wish.trait) and (own := _matching_key(row, character)):
            key, wish = own, replace(wish, skill=None, trait=None)
        if wish.skill or wish.trait or _is_unfulfilled(character, key, wish):
            pending[key] = wish
    return pending


def _matching_key(row: SkillRow | TraitRow, character: Character) -> str | None:
    """Return the key of the character's own row for the same skill or trait, if it has one."""
    build = character.build
    held = build.skills if isinstance(row, SkillRow) else build.traits
    alike = (key for key, each in held.items() if each.name.matches(row.name))
    return next((key for key in alike if held[key].entry.title.matches(row.entry.title)), None)


def _is_unfulfilled(character: Character, key: str, wish: Wish) -> bool:
    """Return whether a wish's line exists, and is still to be raised or removed."""
    build = character.build
    if wish.section == "attributes":
        exists = any(each.id == key for each in build.ruleset.definitions)
    else:
        exists = key in getattr(build, wish.section)
    if wish.target is None:
        return exists and wish.section == "traits"
    return exists and wish.target > amount_bought(character, wish.section, key)


def wish_for_step(sheet: Sheet, section: str, key: str) -> Character:
    """Wish for one level more than is bought or already wished for."""
    wish = _pending(sheet.character).get(key)
    planned = sheet.after(grant(sheet, key, wish)) if wish else sheet
    raised = _STEPS[section](planned, key, 1)
    target = amount_bought(raised, section, key)
    return put_wish(sheet, key, replace(wish or Wish(section), target=target))


def wish_for_row(sheet: Sheet, key: str, row: SkillRow | TraitRow) -> Character:
    """Wish for a skill or trait that the character doesn't have."""
    if _matching_key(row, sheet.character):
        code = "duplicate_skill" if isinstance(row, SkillRow) else "duplicate_trait"
        raise Refusal(code, name=row.name)
    if isinstance(row, SkillRow):
        return put_wish(sheet, key, Wish("skills", Decimal(row.points), skill=row))
    return put_wish(sheet, key, Wish("traits", row.levels, trait=row))


def wish_for_removal(sheet: Sheet, key: str) -> Character:
    rows.find(sheet.traits, key)
    return put_wish(sheet, key, Wish("traits", None))


def raise_wish(sheet: Sheet, key: str) -> Character:
    """Raise an existing wish by one level."""
    return wish_for_step(sheet, rows.find(_pending(sheet.character), key).section, key)


def forget(sheet: Sheet, key: str) -> Character:
    kept = {other: wish for other, wish in _pending(sheet.character).items() if other != key}
    return replace(sheet.character, wishes=kept)


def buy(sheet: Sheet, key: str) -> Character:
    granted = grant(sheet, key, rows.find(_pending(sheet.character), key))
    return replace(granted, wishes=forget(sheet, key).wishes)


def buy_all(sheet: Sheet) -> Character:
    sheet = sheet.after(drop_fulfilled_wishes(sheet.character))
    for line in wish_lines(sheet):
        sheet = sheet.after(buy(sheet, line.key))
    return sheet.character


def _shortfall(sheet: Sheet, points: int) -> int:
    return max(points - sheet.points.unspent, 0) if sheet.points.has_budget else 0


def _obstacle(sheet: Sheet, granted: Sheet) -> Problem | None:
    """Return the first problem that a wish would cause or worsen, other than its cost."""
    return next(
        (each for each in validation.worsened_problems(sheet, granted) if each.code != "overspent"),
        None,
    )


def put_wish(sheet: Sheet, key: str, wish: Wish) -> Character:
    """Add or replace a wish, dropping those that the list no longer shows."""
    pending = _pending(sheet.character)
    wishes = {line.key: pending[line.key] for line in wish_lines(sheet)}
    if key not in wishes:
        if len(wishes) >= limits.WISHES:
            raise Refusal("too_many_rows", limit=limits.WISHES)
        wish = replace(wish, position=max((w.position for w in wishes.values()), default=0) + 1)
    return replace(sheet.character, wishes={**wishes, key: wish})


def amount_bought(character: Character, section: str, key: str) -> Decimal:
    """Return what is bought: an attribute's adjustment, a skill's points or a trait's levels."""
    build = character.build
    if section == "attributes":
        return build.adjustments.get(key, Decimal(0))
    return Decimal(build.skills[key].points) if section == "skills" else build.traits[key].levels


def grant(sheet: Sheet, key: str, wish: Wish) -> Character:
    """Return the character with a wish come true. One that no longer applies changes nothing."""
    if key not in getattr(sheet, wish.section):
        if wish.skill:
            return rows.add(sheet, "skills", key, replace(wish.skill, points=int(wish.target or 1)))
        if wish.trait:
            return rows.add(
                sheet, "traits", key, replace(wish.trait, levels=wish.target or Decimal(1))
            )
        return sheet.character
    if wish.target is None:
        return rows.remove(sheet, "traits", key)
    more = wish.target - amount_bought(sheet.character, wish.section, key)
    if more <= 0:
        return sheet.character
    if wish.section == "attributes":
        return attributes.set_value(sheet, key, sheet.attributes[key].value + more)
    if wish.section == "skills":
        return skills.set_points(sheet, key, int(wish.target))
    return rows.update(sheet, "traits", key, levels=wish.target)
