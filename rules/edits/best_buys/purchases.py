"""The purchases that might raise a character's rolls: a level of a skill, attribute or talent."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from rules import traits
from rules.campaign import validation
from rules.character import Character, Wish
from rules.core.figures import plain_number
from rules.core.refusals import Refusal
from rules.core.text import fingerprint
from rules.edits import wishes
from rules.entries import bonuses_of, placeholders
from rules.entries.bonuses import AttributeBonus, SkillBonus, SpellBonus, TraitBonus
from rules.sheet import Sheet
from rules.sheet.traits import TraitLine
from rules.traits import Trait, TraitRow

_LIFTING = (SkillBonus, SpellBonus, AttributeBonus, TraitBonus)


@dataclass(frozen=True)
class Purchase:
    """One line's next level, as a wish for it. So buying it twice buys it once."""

    key: str
    wish: Wish

    @property
    def id(self) -> str:
        """A name that holds for as long as this very level is still to be bought."""
        return fingerprint(f"{self.key} {plain_number(self.wish.target or 0)}")

    def buy(self, sheet: Sheet) -> Character:
        return wishes.grant(sheet, self.key, self.wish)

    def is_wished(self, sheet: Sheet) -> bool:
        wished = sheet.character.wishes.get(self.key)
        return bool(wished and (wished.target or 0) >= (self.wish.target or 0))

    def wish_for(self, sheet: Sheet) -> Character:
        if self.is_wished(sheet):
            return sheet.character
        return wishes.put_wish(sheet, self.key, self.wish)


def is_talent(entry: Trait) -> bool:
    """Return whether a trait lifts skills, and can be added with nothing to ask."""
    lifts = any(isinstance(x, SkillBonus) and x.amount > 0 for x in entry.in_effect(entry.bonuses))
    is_plain = not (entry.container or entry.asks_detail)
    return (
        lifts
        and is_plain
        and traits.initial_cost(entry) > 0
        and not placeholders.find_blanks(entry)
    )


def list_purchases(sheet: Sheet, talents: Iterable[TraitRow]) -> Iterator[Purchase]:
    """Yield the next level of each skill, attribute and talent, and each of the new `talents`."""
    for key, skill in sheet.skills.items():
        if skill.upgrade and skill.upgrade.points > 0:
            yield Purchase(key, Wish("skills", Decimal(skill.row.points + skill.upgrade.points)))
    for key, line in sheet.attributes.items():
        if not line.attribute.fixed:
            yield Purchase(key, Wish("attributes", line.adjustment + line.attribute.step))
    for key, trait in sheet.traits.items():
        if _has_lifting_levels(trait):
            yield Purchase(key, Wish("traits", trait.row.levels + 1))
    for row in talents:
        key = fingerprint(f"{row.source} {row.entry.id}")
        if key not in sheet.rows:
            yield Purchase(key, Wish("traits", row.levels, trait=row))


def _has_lifting_levels(line: TraitLine) -> bool:
    if not line.active or not line.row.entry.cost_per_level:
        return False
    granted = bonuses_of(line.row.entry, line.name, line.level)
    return any(granted.of_kind(kind) for kind in _LIFTING)


def find_purchase(sheet: Sheet, talents: Iterable[TraitRow], id: str) -> Purchase:
    """Return the purchase with that id, or refuse because the sheet has since changed."""
    found = next((each for each in list_purchases(sheet, talents) if each.id == id), None)
    if found is None:
        raise Refusal("best_buy_gone")
    return found


def is_allowed(before: Sheet, after: Sheet) -> bool:
    """Return whether a change breaks no rule and no limit of the campaign, whatever it costs."""
    return all(each.code == "overspent" for each in validation.worsened_problems(before, after))
