"""Selling, using up and handing over gear and money. These do their own accounts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import ROUND_DOWN, Decimal

from rules.campaign import money
from rules.character import Character, with_play, with_rows
from rules.core.refusals import Refusal
from rules.core.text import Text, fingerprint
from rules.edits import rows
from rules.edits.items import with_state
from rules.entries import RowTree
from rules.gear import ItemRow, ItemState
from rules.sheet import Sheet
from rules.sheet.items import UNTOUCHED


@dataclass(frozen=True)
class Parcel:
    """Gear and money on their way. Each container comes before its contents."""

    items: Mapping[str, tuple[ItemRow, ItemState]] = field(default_factory=dict)
    money: Decimal = Decimal(0)

    @classmethod
    def of(cls, row: ItemRow | None, coins: Decimal) -> "Parcel":
        """Return a parcel of money and at most one new item."""
        return cls({"new": (row, ItemState())} if row else {}, coins)

    def from_a_gm(self) -> "Parcel":
        """Return the parcel as a GM's gift, without the GM's notes."""
        cleared = {key: (replace(row, notes=""), state) for key, (row, state) in self.items.items()}
        return replace(self, items=cleared)


def check_may_trade(sheet: Sheet) -> None:
    """Refuse trade during creation where accounts are kept, as removing gear then refunds it."""
    if sheet.terms.keeps_accounts and not sheet.character.in_play:
        raise Refusal("trading_needs_play", name=sheet.character.profile.name)


def take(sheet: Sheet, key: str, count: Decimal | None = None) -> tuple[Character, Parcel]:
    """Take some or all of an item, with its contents. Return the character and the parcel."""
    line = rows.find(sheet.items, key)
    count = line.count if count is None else count
    if not 0 < count <= line.count:
        raise Refusal("not_that_many", name=line.name, left=line.count)
    if count % 1 and count != line.count and not line.count % 1:
        raise Refusal("whole_ones", name=line.name)
    own = sheet.character
    if money.container_multiple(own.build.items, own.play.items, key) != 1:
        raise Refusal("in_several_containers", name=line.name)
    inside = RowTree(own.build.items).with_contents(key)[1:]
    for each in (key, *inside):
        if own.build.items[each].approval == "awaited":
            raise Refusal("awaits_review", name=sheet.items[each].name)

    is_all = count == line.count and not line.state.thrown
    moved = {key: _parcel_item(sheet, key, count, is_all)}
    moved |= {each: _parcel_item(sheet, each, sheet.items[each].count, is_all) for each in inside}
    if not is_all:
        left = line.row.quantity - count
        given = min(line.row.given, left)
        return rows.update(sheet, "items", key, quantity=left, given=given), Parcel(moved)
    kept = {other: row for other, row in own.build.items.items() if other not in moved}
    return with_rows(own, "items", kept), Parcel(moved)


def _parcel_item(sheet: Sheet, key: str, count: Decimal, is_all: bool) -> tuple[ItemRow, ItemState]:
    """Return the row and state that an item has in a parcel.

    Spare rounds are counted for the whole row, and go with the last of it.
    """
    line = sheet.items[key]
    row = replace(line.row, quantity=count + line.state.thrown * is_all)
    state = replace(line.state, whereabouts="carried", two_hands=False, used=0)
    return row, state if is_all else replace(state, spare=0, thrown=0)


def take_money(sheet: Sheet, amount: Decimal) -> tuple[Character, Parcel]:
    """Take money out of the purse. Return the character and the parcel."""
    if amount <= 0 or (amount % money.CENT and amount != sheet.spendable_money):
        raise Refusal("whole_cents")
    if amount > sheet.spendable_money:
        raise Refusal("not_enough_money", needed=amount, left=max(sheet.spendable_money, 0))
    return money.plus_money(sheet.character, -amount), Parcel(money=amount)


def take_everything(sheet: Sheet) -> tuple[Character, Parcel]:
    """Take all of a character's gear and money. A debt stays. Return it and the parcel."""
    own, moved = sheet.character, {}
    counts = money.owned_counts(own)
    for key, line in sheet.items.items():
        if line.row.approval == "awaited":
            raise Refusal("awaits_review", name=line.name)
        if counts[key]:
            moved[key] = _parcel_item(sheet, key, line.count, is_all=True)
    coins = max(sheet.spendable_money, money.NOTHING)
    return money.plus_money(with_rows(own, "items", {}), -coins), Parcel(moved, coins)


def receive(character: Character, parcel: Parcel, seed: str) -> Character:
    """Add a parcel's money and gear to a character, stacking like with like.

    The gear arrives carried. `seed` is unique, and gives the new rows their keys.
    """
    keys = {key: fingerprint(f"{seed} {key}") for key in parcel.items}
    holders = {row.parent for row, _ in parcel.items.values()}
    items, states = dict(character.build.items), dict(character.play.items)
    namesakes: dict[Text, list[str]] = defaultdict(list)
    for key, held in items.items():
        namesakes[held.entry.name].append(key)
    for key, (row, state) in parcel.items.items():
        row = replace(
            row, parent=keys.get(row.parent, ""), approval="not_needed", given=row.quantity
        )
        state = replace(state, whereabouts="carried")
        named = () if key in holders else namesakes[row.entry.name]
        stacks = (x for x in named if _stacks_on(items[x], states.get(x, UNTOUCHED), row, state))
        if stack := next(stacks, None):
            held = items[stack]
            items[stack] = replace(
                held, quantity=held.quantity + row.quantity, given=held.given + row.given
            )
        else:
            items[keys[key]] = replace(row, position=rows.next_position(items))
            states[keys[key]] = state
            namesakes[row.entry.name].append(keys[key])
    character = with_play(character, items=states)
    return money.plus_money(with_rows(character, "items", items), parcel.money)


def add_to_stash(stash: Sheet, parcel: Parcel, seed: str) -> Character:
    """Put a parcel into a stash, refusing to take out more money than it has.

    A character may be left in debt by a GM, but a stash can't.
    """
    if -parcel.money > (left := stash.character.play.money):
        raise Refusal("not_enough_money", needed=-parcel.money, left=left)
    return receive(stash.character, parcel, seed)


def _stacks_on(held: ItemRow, condition: ItemState, row: ItemRow, state: ItemState) -> bool:
    """Return whether a new row is the same thing as a held one, in the same condition."""
    if row.entry.container or state.spare or state.thrown:
        return False
    where = condition.whereabouts or held.entry.first_whereabouts
    apart = {name: getattr(row, name) for name in ("quantity", "position", "approval", "given")}
    alike = held.approval != "awaited" and replace(held, **apart) == row
    return alike and replace(condition, whereabouts=where, used=0) == state


def one_of(sheet: Sheet, key: str) -> Parcel:
    """Return a parcel of one of an item, with its contents, to put a price on."""
    inside = RowTree(sheet.character.build.items).with_contents(key)[1:]
    counts = {key: Decimal(1), **{each: sheet.items[each].count for each in inside}}
    return Parcel(
        {each: _parcel_item(sheet, each, count, is_all=False) for each, count in counts.items()}
    )


def sale_price(sheet: Sheet, parcel: Parcel) -> Decimal:
    """Return what a parcel sells for. Anything at Integrity 0 brings half of the usual share."""
    goods = receive(Character(), parcel, "")
    worth = money.NOTHING
    for key, count in money.owned_counts(goods).items():
        item = goods.build.items[key].entry
        is_broken = item.integrity and goods.play.items[key].integrity == 0
        worth += count * money.unit_price(item) / (2 if is_broken else 1)
    return (worth * sheet.terms.rules.sale_percent / 100).quantize(money.CENT, ROUND_DOWN)


def sell(sheet: Sheet, key: str, count: Decimal | None = None) -> Character:
    check_may_trade(sheet)
    character, parcel = take(sheet, key, count)
    return money.plus_money(character, sale_price(sheet, parcel))


def discard(sheet: Sheet, key: str, count: Decimal | None = None) -> Character:
    return take(sheet, key, count)[0]


def use(sheet: Sheet, key: str) -> Character:
    """Use one up. In play, with the last goes its row."""
    line = rows.find(sheet.items, key)
    if line.count < 1:
        raise Refusal("not_that_many", name=line.name, left=line.count)
    if any(each.row.parent == key for each in sheet.items.values()):
        raise Refusal("not_empty", name=line.name)
    is_last = line.count == 1 and not line.state.thrown and line.item.kind == "gear"
    if is_last and sheet.character.in_play:
        return rows.remove(sheet, "items", key)
    return with_state(sheet.character, key, used=line.state.used + 1)


def share_of(amount: Decimal, among: int) -> Decimal:
    """Return one equal share of an amount.

    It is in whole coins, where there are enough to go round. What doesn't divide is left.
    """
    step = Decimal(1) if amount >= among and not amount % 1 else money.CENT
    if not among or (share := (amount / among).quantize(step, ROUND_DOWN)) <= 0:
        raise Refusal("nothing_to_split")
    return share


def receive_all(character: Character, parcels: Sequence[Parcel], seed: str) -> Character:
    for number, parcel in enumerate(parcels):
        character = receive(character, parcel, f"{seed} {number}")
    return character
