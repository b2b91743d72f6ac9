"""Carrying, wielding, firing and mending things."""

from dataclasses import replace
from decimal import Decimal
from typing import Any, Literal

from rules.character import Character, with_play
from rules.core.refusals import Refusal
from rules.core.text import Text, fingerprint
from rules.edits import rows
from rules.gear import HANDS, Item, Whereabouts
from rules.sheet import Sheet
from rules.sheet.items import UNTOUCHED, ItemLine, ammunition_for, rounds_of
from rules.weapons import ammunition
from rules.weapons.ammunition import Rounds


def step_count(sheet: Sheet, key: str, steps: int) -> Character:
    line = rows.find(sheet.items, key)
    # One tap too many would throw away a sword, and the tap back would buy another.
    is_paid_for = sheet.terms.keeps_accounts and sheet.character.in_play
    if is_paid_for and line.item.kind not in ("gear", "ammunition") and line.count == -steps == 1:
        raise Refusal("last_one", name=line.name)
    return set_count(sheet, key, line.count + steps)


def set_count(sheet: Sheet, key: str, value: Decimal) -> Character:
    """Set how many of an item are left. More of a filled container come empty."""
    line = rows.find(sheet.items, key)
    if value < 0:
        raise Refusal("attribute_too_low", name=line.name, minimum=0)
    if value == line.count:
        return sheet.character
    if value < 1 <= line.count and _holds_anything(sheet, key):
        raise Refusal("not_empty", name=line.name)
    # In play, using some up is play state, as firing them is, and needs no approval.
    used = line.row.quantity - line.state.thrown - value
    if sheet.character.in_play and used >= 0 and not used % 1:
        return with_state(sheet.character, key, used=int(used))
    if value > line.count >= 1 and _holds_anything(sheet, key):
        return _add_empty_containers(sheet, line, value - line.count)
    counted = rows.update(sheet, "items", key, quantity=Decimal(value) + line.state.thrown)
    return with_state(counted, key, used=0)


def _holds_anything(sheet: Sheet, key: str) -> bool:
    return any(line.row.parent == key for line in sheet.items.values())


def _add_empty_containers(sheet: Sheet, line: ItemLine, count: Decimal) -> Character:
    """Add empty copies of a container on another row, since a quantity multiplies contents."""
    for other in sheet.items.values():
        alike = replace(other.row, quantity=line.row.quantity, position=line.row.position)
        if other is not line and alike == line.row and not _holds_anything(sheet, other.key):
            return set_count(sheet, other.key, other.count + count)
    key = fingerprint(f"{line.key} {rows.next_position(sheet.character.build.items)}")
    added = rows.add(sheet, "items", key, replace(line.row, quantity=count))
    return with_state(added, key, whereabouts="left" if line.whereabouts == "left" else "carried")


def put(sheet: Sheet, key: str, value: Whereabouts | Literal["two_hands"]) -> Character:
    """Set where an item is: ready, in both hands, carried or left behind."""
    two_hands = value == "two_hands"
    whereabouts = "ready" if two_hands else value
    line = rows.find(sheet.items, key)
    character = sheet.character
    container = sheet.items.get(line.row.parent)
    # Otherwise it would be dropped with its container, or still lie where that was left.
    picked_up = container and container.whereabouts == "left" and whereabouts != "left"
    if container and (whereabouts == "ready" or picked_up):
        character = rows.update(sheet, "items", key, parent="")
    return with_state(character, key, whereabouts=whereabouts, two_hands=two_hands)


def wield(sheet: Sheet, key: str, two_hands: bool = False) -> Character:
    """Take an item in hand, putting away whatever is in the way: weapons before a shield."""
    line = rows.find(sheet.items, key)
    shield = line.item.kind == "shield"
    free = HANDS - (HANDS if two_hands else line.item.hands)
    held = [other for other in sheet.items.values() if other.hands and other.key != key]
    character = put(sheet, key, "two_hands" if two_hands else "ready")
    for other in sorted(held, key=lambda other: other.item.kind != "shield"):
        if other.hands <= free and not (shield and other.item.kind == "shield"):
            free -= other.hands
        else:
            character = with_state(character, other.key, whereabouts="carried", two_hands=False)
    return character


def draw(sheet: Sheet) -> Character:
    """With empty hands, take up the first weapon, and a shield if a hand is left for one."""
    if any(line.ready and line.item.attacks for line in sheet.items.values()):
        return sheet.character
    for kind in ("weapon", "shield"):
        free = HANDS - sum(line.hands for line in sheet.items.values())
        fitting = (x for x in sheet.items.values() if x.at_hand and x.item.hands <= free)
        if line := next((x for x in fitting if x.item.kind == kind and not x.row.parent), None):
            sheet = sheet.after(put(sheet, line.key, "ready"))
    return sheet.character


def pack(sheet: Sheet, key: str, container: str) -> Character:
    """Put an item into a container, or take it out if `container` is empty."""
    stack = sheet.items.get(container)
    if stack and stack.count > 1 and key != container and not _holds_anything(sheet, container):
        # It goes into one of them.
        sheet = sheet.after(_add_empty_containers(sheet, stack, stack.count - 1))
        sheet = sheet.after(rows.update(sheet, "items", container, quantity=Decimal(1)))
        sheet = sheet.after(with_state(sheet.character, container, used=0))
    packed = rows.pack(sheet, "items", key, container)
    return with_state(packed, key, whereabouts="carried") if container else packed


def set_money(sheet: Sheet, value: Decimal) -> Character:
    return with_play(sheet.character, money=value)


def step_integrity(sheet: Sheet, key: str, steps: int) -> Character:
    return set_integrity(sheet, key, (rows.find(sheet.items, key).integrity or 0) + steps)


def set_integrity(sheet: Sheet, key: str, value: int) -> Character:
    line = rows.find(sheet.items, key)
    most = line.item.integrity or 0
    if not 0 <= value <= most:
        raise Refusal("integrity_out_of_range", name=line.name, maximum=most)
    return with_state(sheet.character, key, integrity=None if value == most else value)


def repair(sheet: Sheet, key: str) -> Character:
    return set_integrity(sheet, key, rows.find(sheet.items, key).item.integrity or 0)


def fire(sheet: Sheet, key: str, rounds: int) -> Character:
    """Spend the rounds of one shot or burst. `key` is an attack's, not an item's."""
    line = rows.find(sheet.attacks, key)
    if line.item is None or line.rounds is None:
        raise Refusal("row_gone")
    _, left = ammunition.fire(line.attack, line.rounds, [rounds])
    return with_rounds(sheet, _require_in_hand(sheet, line.item), line.rounds, left)


def reload(sheet: Sheet, key: str) -> Character:
    line = _require_at_hand(rows.find(sheet.items, key))
    rounds = rounds_of(line, sheet.items) or Rounds(None, 0, 0)
    return with_rounds(sheet, line, rounds, ammunition.reload(rounds))


def set_spare(sheet: Sheet, key: str, value: int) -> Character:
    """Set the count of spare rounds that is kept on a weapon itself."""
    rows.find(sheet.items, key)
    return with_state(sheet.character, key, spare=value)


def throw(sheet: Sheet, key: str) -> Character:
    line = _require_in_hand(sheet, rows.find(sheet.items, key))
    if not line.item.throwable:
        raise Refusal("not_for_throwing", name=line.name)
    # What bursts over an area leaves nothing to pick up.
    fate = "used" if any(attack.has("area") for attack in line.item.attacks) else "thrown"
    thrown = with_state(sheet.character, key, **{fate: getattr(line.state, fate) + 1})
    # The last one leaves the hand free, and doesn't come back into it by itself.
    return with_state(thrown, key, whereabouts="carried") if line.count <= 1 else thrown


def recover(sheet: Sheet, key: str) -> Character:
    """Pick up one that was thrown."""
    line = rows.find(sheet.items, key)
    return with_state(sheet.character, key, thrown=max(line.state.thrown - 1, 0))


def keep_condition(character: Character, line: ItemLine, item: Item) -> Character:
    """Keep an item's rounds and Integrity as they are, when it gets a new edition, `item`."""
    changes: dict[str, Any] = {}
    if item.integrity != line.item.integrity:
        changes["integrity"] = line.integrity
    if line.item.magazine and item.magazine != line.item.magazine:
        changes["loaded"] = min(line.loaded, item.magazine or 0)
        changes["spare"] = line.state.spare + line.loaded - changes["loaded"]
    return with_state(character, line.key, **changes)


def with_state(character: Character, key: str, **changes: Any) -> Character:
    """Return the character with fields of one item's play state changed."""
    state = replace(character.play.items.get(key, UNTOUCHED), **changes)
    states = {**character.play.items, key: state}
    return with_play(character, items=states)


def _require_at_hand(line: ItemLine) -> ItemLine:
    if not line.at_hand:
        raise Refusal("out_of_reach", name=line.name)
    return line


def _require_in_hand(sheet: Sheet, line: ItemLine) -> ItemLine:
    """Return the line, or refuse unless it is in hand or hands are free to take it up."""
    held = [other for other in sheet.items.values() if other.hands and other.key != line.key]
    if not _require_at_hand(line).ready and line.item.hands > HANDS - sum(
        each.hands for each in held
    ):
        raise Refusal("hands_full", names=Text.joined(", ", [x.name for x in (*held, line)]))
    return line


def with_rounds(sheet: Sheet, weapon: ItemLine, before: Rounds, after: Rounds) -> Character:
    """Return the character with a weapon's rounds changed from `before` to `after`.

    Spare rounds come from the weapon's own count first, and then from the rows carried.
    """
    owed = before.spare - after.spare
    own = min(owed, weapon.state.spare)
    loaded = after.loaded if after.magazine else None
    character = with_state(
        sheet.character, weapon.key, loaded=loaded, spare=weapon.state.spare - own
    )
    owed -= own
    for line in ammunition_for(weapon, sheet.items):
        if taken := min(owed, int(line.count)):
            character = with_state(character, line.key, used=line.state.used + taken)
            owed -= taken
    return character
