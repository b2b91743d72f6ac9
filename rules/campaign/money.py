"""What gear costs, where a campaign keeps accounts.

Gear reaches a sheet in many ways: a picker, a stepper, a modifier, a template, a file. So no edit
pays for itself. `charge_for_gear` looks at what any edit brought in, and charges for that.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from decimal import ROUND_UP, Decimal

from rules.character import Character, with_play
from rules.core import limits
from rules.core.refusals import Refusal
from rules.gear import Item, ItemRow, ItemState, pricing
from rules.sheet import Sheet

CENT = Decimal("0.01")
NOTHING = Decimal(0)


def unit_price(item: Item) -> Decimal:
    """Return the price of one, at least 0, since a lower price would make buying pay."""
    return max(Decimal(pricing.price(item).total), NOTHING)


def container_multiple(
    rows: Mapping[str, ItemRow], states: Mapping[str, ItemState], key: str
) -> Decimal:
    """Multiply the counts of the containers around a row: inside two bags, it is there twice."""
    times = Decimal(1)
    for _ in range(limits.NESTING):
        if (key := rows[key].parent) not in rows:
            return times
        times *= _own_count(rows[key], states.get(key))
    return Decimal(1)


def _own_count(row: ItemRow, state: ItemState | None) -> Decimal:
    return max(row.quantity - (state.used if state else 0), NOTHING)


def owned_counts(character: Character) -> dict[str, Decimal]:
    """Return how many of each item a character owns. What was thrown is still its own."""
    rows, states = character.build.items, character.play.items
    return {
        key: _own_count(row, states.get(key)) * container_multiple(rows, states, key)
        for key, row in rows.items()
    }


def worth(character: Character) -> Decimal:
    """Return the value of all a character's gear, at list price."""
    rows = character.build.items
    return sum(
        (n * unit_price(rows[key].entry) for key, n in owned_counts(character).items()), NOTHING
    )


def worth_gained(before: Character, after: Character) -> Decimal:
    if (before.build.items, before.play.items) == (after.build.items, after.play.items):
        return NOTHING
    return worth(after) - worth(before)


def with_money(character: Character, money: Decimal) -> Character:
    if money == character.play.money:
        return character
    return with_play(character, money=money)


def plus_money(character: Character, amount: Decimal) -> Character:
    return with_money(character, character.play.money + amount)


def paid_by_row(character: Character) -> dict[str, Decimal]:
    """Return what was paid for each row of gear: nothing for what was given."""
    rows = character.build.items
    return {
        key: max(count - rows[key].given, NOTHING) * unit_price(rows[key].entry)
        for key, count in owned_counts(character).items()
    }


def paid_worth(character: Character) -> Decimal:
    """Return what removing all of a character's gear would refund."""
    return _round_up(sum(paid_by_row(character).values(), NOTHING))


def _round_up(price: Decimal) -> Decimal:
    """Return a price in whole cents."""
    return price if not price % CENT else price.quantize(CENT, ROUND_UP)


def set_starting_money(character: Character, funds: Decimal) -> Character:
    """Set the character's money to `funds`, less the price of the gear that it wasn't given."""
    return with_money(character, funds - paid_worth(character))


def counts_gained(before: Character, after: Character) -> dict[str, Decimal]:
    """Return how many more there are of each row. A stack that was only split is no gain."""
    old, new = before.build.items, after.build.items
    if (old, before.play.items) == (new, after.play.items):
        return {}
    had, has = owned_counts(before), owned_counts(after)
    gone: dict[Item, Decimal] = defaultdict(Decimal)
    for key in (key for key in had if had[key] > has.get(key, 0)):
        gone[old[key].entry] += had[key] - has.get(key, 0)
    gained: dict[str, Decimal] = {}
    for key, row in new.items():
        more = has[key] - had.get(key, 0)
        if more > 0 or key not in old:
            moved = min(more, gone[row.entry])
            gone[row.entry] -= moved
            if moved < more or not more:
                gained[key] = more - moved
    return gained


def price_of_change(before: Character, after: Character) -> Decimal:
    """Return the price of the gear that was brought in or improved.

    What was lost or made cheaper gives nothing back.
    """
    rows, had, has = after.build.items, owned_counts(before), owned_counts(after)
    gained = counts_gained(before, after).items()
    kept = {key: min(has[key], had[key]) for key in has.keys() & had}
    price = sum((count * unit_price(rows[key].entry) for key, count in gained), NOTHING)
    return _round_up(price + _price_of_improving(before, after, kept))


def _price_of_improving(before: Character, after: Character, counts: dict[str, Decimal]) -> Decimal:
    """Return by how much the list price of so many of each row has risen."""
    old, new = before.build.items, after.build.items
    rises = (
        count * max(unit_price(new[key].entry) - unit_price(old[key].entry), NOTHING)
        for key, count in counts.items()
        if old[key].entry != new[key].entry
    )
    return sum(rises, NOTHING)


def charge_for_gear(sheet: Sheet, edited: Character, by_gm: bool) -> Character:
    """Charge for the gear that an edit brought in, if the campaign keeps accounts.

    During creation, removing gear refunds what was paid for it.
    """
    before = sheet.character
    if not sheet.terms.keeps_accounts:
        return edited
    if not by_gm:
        _check_no_free_goods(before, edited)
    if (edited.build.items, edited.play.items) == (before.build.items, before.play.items):
        return edited
    if before.in_play:
        return plus_money(edited, -price_of_change(before, edited))
    # Rounds fired in trying a character out are spent, and not refunded.
    unspent = with_play(edited, items=_cap_used_counts(before, edited))
    given = {key: row.given for key, row in edited.build.items.items() if row.given}
    improving = _round_up(_price_of_improving(before, edited, given))
    return plus_money(edited, paid_worth(before) - paid_worth(unspent) - improving)


def pay_by_choice(sheet: Sheet, edited: Character) -> Character:
    """Pay for an edit's new gear where no accounts are kept, as a player may choose to."""
    if sheet.terms.keeps_accounts:
        return edited
    price, money = price_of_change(sheet.character, edited), edited.play.money
    if price > max(money, NOTHING):
        raise Refusal("not_enough_money", needed=price, left=max(money, NOTHING))
    return plus_money(edited, -price)


def _cap_used_counts(before: Character, edited: Character) -> dict[str, ItemState]:
    """Return the edited item states, with no more used up than before the edit."""
    earlier = before.play.items
    return {
        key: replace(state, used=min(state.used, earlier[key].used)) if key in earlier else state
        for key, state in edited.play.items.items()
    }


def _check_no_free_goods(before: Character, edited: Character) -> None:
    """Refuse an edit in which players give themselves money or spare rounds."""
    if edited.play.money > before.play.money:
        raise Refusal("money_from_gm")
    for key, state in edited.play.items.items():
        was, row = before.play.items.get(key, ItemState()), edited.build.items.get(key)
        is_altered = (
            row and key in before.build.items and before.build.items[key].entry != row.entry
        )
        # A smaller magazine in a new edition leaves rounds over.
        if row and row.entry.ammunition and state.spare > was.spare and not is_altered:
            raise Refusal("rounds_are_bought", name=row.entry.ammunition)


def check_undo(before: Character, after: Character) -> None:
    """Refuse an undo that returns used-up gear, or changes how many bags a row is in."""
    old, new = before.build.items, after.build.items
    for key, row in new.items():
        state = after.play.items.get(key, ItemState())
        is_overdrawn = state.used + state.thrown > row.quantity
        if key in old and is_overdrawn and row.quantity < old[key].quantity:
            raise Refusal("changed_since")
        times = container_multiple(new, after.play.items, key)
        if key in old and times != container_multiple(old, before.play.items, key):
            raise Refusal("changed_since")


def changes_goods(before: Character, after: Character) -> bool:
    """Return whether the money, or the count or value of the gear, differs."""

    def goods(each: Character) -> object:
        return each.play.money, owned_counts(each), worth(each)

    return goods(before) != goods(after)
