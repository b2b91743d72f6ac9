"""What an edit changed, as a patch. Only rows that it touched are read, which keeps it quick."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from charsheet.characters.store.campaign_terms import with_originals
from charsheet.formats import patches, values
from rules.campaign import size_limits
from rules.character import Character
from rules.core.refusals import Refusal
from rules.sheet import Sheet, compute

_LISTS = {"build": ("skills", "traits", "items"), "play": ("items",), "ledger": ("awards",)}

Rows = Mapping[str, Any]


def sheet_after(before: Sheet, edited: Character) -> tuple[Sheet, list[patches.Edit]]:
    """Return the sheet of an edited character as it would be loaded, and the patch to it.

    Raises a Refusal for what could not be loaded again, which must never be stored.
    """
    if edited == before.character:
        return before, []
    old = values.dump(_merge_lists(before.character, edited, _unshared_rows), defaults=True)
    new = values.dump(_merge_lists(edited, before.character, _unshared_rows), defaults=True)
    whole = _merge_lists(values.load(Character, new), edited, lambda read, every: {**every, **read})
    size_limits.check(whole, before.character)
    after = compute(whole, with_originals(before.terms, whole), before)
    return after, patches.diff(old, new)


def apply_patch(sheet: Sheet, patch: list[patches.Edit]) -> Character:
    """Return the character with a patch. Refuse if the fields no longer hold what it began from."""
    document = values.dump(sheet.character, defaults=True)
    try:
        start = values.load(Character, patches.apply(document, patch, "before"))
    except (KeyError, Refusal):
        start = None
    if start != sheet.character:
        raise Refusal("changed_since")
    return values.load(Character, patches.apply(document, patch, "after"))


def revert_patch(sheet: Sheet, patch: list[patches.Edit]) -> Character:
    """Return the character without a patch. Refuse if a later action changed the same fields."""
    return apply_patch(sheet, [{**x, "before": x["after"], "after": x["before"]} for x in patch])


def _unshared_rows(rows: Rows, others: Rows) -> Rows:
    """Return the rows that aren't the very same objects in `others`."""
    return {} if rows is others else {k: row for k, row in rows.items() if others.get(k) is not row}


def _merge_lists(
    one: Character, other: Character, merge: Callable[[Rows, Rows], Rows]
) -> Character:
    """Return the first character, with each of its lists merged with the second's."""
    states = {}
    for state, names in _LISTS.items():
        own, others = getattr(one, state), getattr(other, state)
        lists = {name: merge(getattr(own, name), getattr(others, name)) for name in names}
        states[state] = replace(own, **lists)
    return replace(one, **states)
