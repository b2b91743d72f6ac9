"""Using an item or a spell: what it takes from its user, and what it does to its target."""

from dataclasses import dataclass, replace

from rules.character import Character
from rules.character.effects import ActiveEffect, spell_key
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.dice import Dice
from rules.edits import effects, health, spells, trading
from rules.edits.rows import find
from rules.entries.uses import Use
from rules.sheet import Sheet
from rules.sheet.items import ItemLine
from rules.skills.spells import Casting, SpellStats

# Injury that no blow dealt is noted here, and no DR stops it.
WOUNDED_PLACE = "torso"


@dataclass(frozen=True)
class Dose:
    """One use on its way to a target. It holds all that it needs, whatever befalls its giver."""

    # That of the item or the spell.
    name: Text
    use: Use
    # The id of the character that used it.
    giver: int
    # The FP that a spell was cast with, and its key among those that the giver keeps up.
    cost: int = 1
    kept_as: str = ""

    @property
    def dice(self) -> Dice | None:
        dice = self.use.dice
        if dice and self.use.per_fp:
            return replace(dice, multiplier=dice.multiplier * self.cost)
        return dice


def has_use(line: ItemLine) -> bool:
    """Return whether an item does something to the one that it is used on."""
    return line.item.use is not None and line.item.use.has_target


def is_used_up(line: ItemLine) -> bool:
    """Return whether an item gets used up: its entry says so, or it is a stack of plain gear."""
    item = line.item
    if item.use:
        return not item.use.reusable
    return item.kind == "gear" and line.row.quantity > 1 and not (item.container or item.bonuses)


def usable_items(sheet: Sheet) -> dict[str, ItemLine]:
    """Return the items at hand that can be used on somebody."""
    usable = (line for line in sheet.items.values() if has_use(line))
    return {line.key: line for line in usable if line.count >= 1 and line.whereabouts != "left"}


def item_dose(sheet: Sheet, key: str, giver: int) -> Dose:
    line = find(sheet.items, key)
    if key not in usable_items(sheet) or line.item.use is None:
        raise Refusal("nothing_to_use", name=line.name)
    return Dose(line.name, line.item.use, giver)


def spend_item(sheet: Sheet, key: str) -> Character:
    """Use one of an item up, unless it is reusable."""
    if health.is_out(sheet.character.play):
        raise Refusal("out_of_the_fight", name=sheet.character.profile.name)
    use = find(sheet.items, key).item.use
    return sheet.character if use and use.reusable else trading.use(sheet, key)


def spell_dose(sheet: Sheet, casting: Casting, giver: int, copy: int) -> Dose | None:
    """Return what a casting is about to give its target. Its effect lasts as the spell does."""
    line = spells.find_castable(sheet, casting.spell)
    if not ((use := line.row.entry.use) and use.has_target):
        return None
    if use.effect and (seconds := SpellStats.of(line.row.entry).duration):
        use = replace(use, effect=replace(use.effect, seconds=seconds))
    kept_as = spell_key(spells.next_kept_key(sheet, casting.spell), copy)
    return Dose(line.name, use, giver, casting.cost, "" if casting.upkeep is None else kept_as)


def check_target(sheet: Sheet, use: Use) -> None:
    """Refuse to waste a use on the dead, or mere healing on one who is whole."""
    play, name = sheet.character.play, sheet.character.profile.name
    if "dead" in play.conditions:
        raise Refusal("beyond_help", name=name)
    is_hurt = play.damage.get(use.pool, 0) > 0 or (use.pool == health.HP and play.wounds)
    if use.heals and not (is_hurt or use.effect or cured_by(sheet, use)):
        raise Refusal("needs_no_healing", name=name)


def cured_by(sheet: Sheet, use: Use) -> dict[str, ActiveEffect]:
    """Return the effects on a character that a use would end."""
    on = sheet.character.play.effects
    return {key: each for key, each in on.items() if any(map(each.name.matches, use.cures))}


def apply_dose(sheet: Sheet, dose: Dose, amount: int) -> Character:
    """End what a dose cures, heal or injure by the `amount` rolled, and put its effect on."""
    use = dose.use
    for key in cured_by(sheet, use):
        sheet = sheet.after(effects.end(sheet, key))
    if amount:
        sheet = sheet.after(_change_pool(sheet, use, amount))
    if use.effect is None:
        return sheet.character
    effect = replace(use.effect, name=use.effect.name or dose.name)
    return effects.put_on(sheet, ActiveEffect(effect, dose.name, dose.giver, dose.kept_as))


def _change_pool(sheet: Sheet, use: Use, amount: int) -> Character:
    if use.heals:
        return health.restore(sheet, use.pool, amount)
    if use.pool == health.HP:
        return health.injure(sheet, amount, WOUNDED_PLACE)
    return health.drain(sheet, use.pool, amount)
