"""Each item's whereabouts, condition, ammunition, weight and value."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from rules.character import Character
from rules.core import limits
from rules.core.figures import Figure, Part, Tally, plain_number
from rules.core.text import Text
from rules.entries import RowTree, bonuses_of
from rules.entries.bonuses import Bonuses, DRBonus, Lightening, WeaponBonus
from rules.gear import HANDS, Item, ItemRow, ItemState, Whereabouts, is_ammunition, pricing
from rules.gear.ammunition import kinds_fired, kinds_of
from rules.weapons.ammunition import Rounds

UNTOUCHED = ItemState()


@dataclass(frozen=True)
class ItemLine:
    key: str
    row: ItemRow
    state: ItemState
    depth: int
    # What is in a container that was left behind is left behind too.
    whereabouts: Whereabouts
    count: Decimal
    # Of the whole row, contents included.
    weight: Figure[Decimal]
    value: Figure[Decimal]

    @property
    def name(self) -> Text:
        return self.row.name

    @property
    def item(self) -> Item:
        return self.row.entry

    @property
    def at_hand(self) -> bool:
        """Whether any are left, and were not left behind."""
        return self.whereabouts != "left" and self.count > 0

    @property
    def ready(self) -> bool:
        return self.whereabouts == "ready" and self.count > 0

    @property
    def integrity(self) -> int | None:
        return _at_most(self.state.integrity, self.item.integrity)

    @property
    def broken(self) -> bool:
        return self.integrity == 0

    @property
    def magazine(self) -> int | None:
        """How many rounds it holds, with what its own modifiers add."""
        item, listed = self.item, self.item.magazine
        if not listed or not (item.bonuses or item.modifiers):
            return listed
        granted = bonuses_of(item, self.name, item.level).of_kind(WeaponBonus)
        own = ((b, part) for b, part in granted if (b.figure, b.chosen_by) == ("magazine", "own"))
        more = (part.amount * (Decimal(listed) / 100 if b.percent else 1) for b, part in own)
        return min(max(int(listed + sum(more)), 1), limits.MEASURE)

    @property
    def loaded(self) -> int:
        return _at_most(self.state.loaded, self.magazine) or 0

    @property
    def two_handed(self) -> bool:
        """Whether it is a Versatile weapon that is held in both hands."""
        return self.ready and self.state.two_hands and self.item.versatile

    @property
    def hands(self) -> int:
        """How many hands it takes up now."""
        if not self.ready:
            return 0
        return HANDS if self.two_handed else self.item.hands


def item_lines(
    character: Character, earlier: Mapping[str, ItemLine] | None = None
) -> dict[str, ItemLine]:
    """Return a line for each item, with each container before its contents.

    `earlier` lines, which must be of the same rows, only save work.
    """
    rows, states = character.build.items, character.play.items
    nest = RowTree(rows)

    def lines_of(key: str, depth: int, left: bool) -> list[ItemLine]:
        row, state = rows[key], states.get(key, UNTOUCHED)
        whereabouts = "left" if left else state.whereabouts or row.entry.first_whereabouts
        inner: list[ItemLine] = []
        for child in nest.children(key):
            inner += lines_of(child, depth + 1, whereabouts == "left")
        old = earlier[key] if earlier and not inner else None
        if old and (old.state, old.whereabouts) == (state, whereabouts):
            return [old]
        contents = [line for line in inner if line.depth == depth + 1]
        with_it = [line for line in contents if line.whereabouts != "left" or whereabouts == "left"]
        count = max(row.quantity - state.used - state.thrown, Decimal(0))
        weight, value = pricing.weight(row.entry), pricing.price(row.entry)
        weight.extend(_lighten(row, [Part("purchase", c.weight.value, c.name) for c in with_it]))
        value.extend(Part("purchase", c.value.value, c.name) for c in contents)
        totals = _times_count(weight, count), _times_count(value, count)
        return [ItemLine(key, row, state, depth, whereabouts, count, *totals), *inner]

    return {line.key: line for key in nest.top for line in lines_of(key, 0, False)}


def item_bonuses(lines: Mapping[str, ItemLine]) -> Bonuses:
    """Collect the bonuses of the items that are worn or in hand. Broken ones give no DR."""
    bonuses = Bonuses()
    for line in (line for line in lines.values() if line.ready):
        own = bonuses_of(line.item, line.name, line.item.level)
        armor = own.of_kind(DRBonus)
        covered = tuple(place for bonus, _ in armor for place in bonus.places)
        placed = [(replace(bonus, places=bonus.places or covered), part) for bonus, part in armor]
        armor[:] = [] if line.broken else placed
        bonuses.merge(own)
    return bonuses


def ammunition_for(weapon: ItemLine, items: Mapping[str, ItemLine]) -> Iterator[ItemLine]:
    """Yield the items at hand that a weapon can fire."""
    wanted = weapon.item.ammunition
    kinds = set() if wanted else kinds_fired(weapon.item)
    for line in items.values() if wanted or kinds else ():
        fits = is_ammunition(line.item, wanted) if wanted else kinds & kinds_of(line.item)
        if fits and line.at_hand and line is not weapon:
            yield line


def rounds_of(weapon: ItemLine, items: Mapping[str, ItemLine]) -> Rounds | None:
    """Count a weapon's loaded and spare rounds, or return None if it doesn't shoot."""
    if not weapon.item.shoots:
        return None
    carried = sum(int(line.count) for line in ammunition_for(weapon, items))
    return Rounds(weapon.magazine or None, weapon.loaded, weapon.state.spare + carried)


def _lighten(container: ItemRow, contents: list[Part]) -> list[Part]:
    """Return the weights of a container's contents, and a part for what it takes off them."""
    if not contents:
        return []
    item = container.entry
    reductions = bonuses_of(item, container.name, item.level).of_kind(Lightening)
    whole = sum(part.amount for part in contents)
    off = sum(p.amount * (Decimal(whole) / 100 if b.percent else 1) for b, p in reductions)
    return [*contents, Part("lightened", -min(off, whole))]


def _times_count(tally: Tally, count: Decimal) -> Figure[Decimal]:
    tally.adjust_to("quantity", tally.total * count, Text(plain_number(count)))
    return tally.exact()


def _at_most(current: int | None, most: int | None) -> int | None:
    """Return `current` capped at `most`, or `most` if either is None."""
    return most if current is None or most is None else min(current, most)
