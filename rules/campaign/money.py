"""What gear costs, where a campaign keeps accounts.

Gear reaches a sheet in many ways: a picker, a stepper, a modifier, a template, a file. So no edit
pays for itself. `charge_for_gear` looks at what any edit brought in, and charges for that.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from decimal import ROUND_DOWN, Decimal

from rules.character import Character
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


def sale_price(sheet: Sheet, listed: Decimal) -> Decimal:
    """Return what the campaign pays for gear of that list price."""
    return (listed * sheet.terms.rules.sale_percent / 100).quantize(CENT, ROUND_DOWN)


def with_money(character: Character, money: Decimal) -> Character:
    if money == character.play.money:
        return character
    return replace(character, play=replace(character.play, money=money))


def plus_money(character: Character, amount: Decimal) -> Character:
    return with_money(character, character.play.money + amount)


def set_starting_money(character: Character, funds: Decimal) -> Character:
    """Set the character's money to `funds`, less the price of its gear."""
    return with_money(character, funds - worth(character))


def price_of_change(
    before: Character, after: Character, is_listed: Callable[[ItemRow], bool] = lambda row: False
) -> Decimal:
    """Return the price of the gear that was brought in or improved.

    What was lost or made cheaper gives nothing back.
    """
    old, new = before.build.items, after.build.items
    had, has = owned_counts(before), owned_counts(after)
    # A stack may be split, or come back from a file under another key.
    gone: dict[Item, Decimal] = {}
    for key in (key for key in had if had[key] > has.get(key, 0)):
        gone[old[key].entry] = gone.get(old[key].entry, NOTHING) + had[key] - has.get(key, 0)
    price = NOTHING
    for key, row in new.items():
        was = old.get(key)
        if (more := has[key] - had.get(key, 0)) > 0:
            moved = min(more, gone.get(row.entry, NOTHING))
            gone[row.entry] = gone.get(row.entry, NOTHING) - moved
            price += (more - moved) * unit_price(row.entry)
        if was and was.entry != row.entry and not _is_update(was, row, is_listed):
            dearer = max(unit_price(row.entry) - unit_price(was.entry), NOTHING)
            price += dearer * min(has[key], had[key])
    return price


def _is_update(was: ItemRow, row: ItemRow, is_listed: Callable[[ItemRow], bool]) -> bool:
    """Return whether a row only took a new edition of its catalogue entry.

    A new price in the catalogue is no bill for those who bought at the old one.
    """
    same = (was.source, was.entry.id) == (row.source, row.entry.id)
    as_chosen = [m.enabled for m in was.entry.modifiers] == [m.enabled for m in row.entry.modifiers]
    return same and as_chosen and was.edition != row.edition and is_listed(row)


def pay_by_choice(sheet: Sheet, edited: Character) -> Character:
    """Pay for an edit's new gear where no accounts are kept, as a player may choose to."""
    if sheet.terms.keeps_accounts:
        return edited
    price, money = price_of_change(sheet.character, edited), edited.play.money
    if price > max(money, NOTHING):
        raise Refusal("not_enough_money", needed=price, left=max(money, NOTHING))
    return plus_money(edited, -price)


def charge_for_gear(
    sheet: Sheet, edited: Character, is_listed: Callable[[ItemRow], bool], by_gm: bool
) -> Character:
    """Charge for the gear that an edit brought in, if the campaign keeps accounts.

    During creation, removing gear refunds it. `is_listed` says that a row is as a catalogue has it.
    """
    before = sheet.character
    if not sheet.terms.keeps_accounts:
        return edited
    if not by_gm:
        _check_no_free_goods(before, edited)
    if (edited.build.items, edited.play.items) == (before.build.items, before.play.items):
        return edited
    if before.in_play:
        return plus_money(edited, -price_of_change(before, edited, is_listed))
    # Rounds fired in trying a character out are spent, and not refunded.
    unspent = replace(edited, play=replace(edited.play, items=_cap_used_counts(before, edited)))
    return plus_money(edited, worth(before) - worth(unspent))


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
