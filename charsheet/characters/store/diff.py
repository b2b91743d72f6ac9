"""The part of a character that an edit touched, so that a small edit of a big sheet is quick."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from charsheet.formats import patches, values
from rules.character import Character

_LISTS = {"build": ("skills", "traits", "items"), "play": ("items",), "ledger": ("awards",)}

Rows = Mapping[str, Any]


def read_back(before: Character, edited: Character) -> tuple[Character, list[patches.Edit]]:
    """The edited character as it would be loaded, and the patch to it.

    Raises a Refusal for what could not be loaded again, which must never be stored.
    """
    old = values.dump(_merged(before, edited, _not_in), defaults=True)
    new = values.dump(_merged(edited, before, _not_in), defaults=True)
    whole = _merged(values.load(Character, new), edited, lambda read, every: {**every, **read})
    return whole, patches.between(old, new)


def _not_in(rows: Rows, others: Rows) -> Rows:
    return {} if rows is others else {k: row for k, row in rows.items() if others.get(k) is not row}


def _merged(one: Character, other: Character, merge: Callable[[Rows, Rows], Rows]) -> Character:
    """The first, with each of its lists merged with the second's."""
    states = {}
    for state, names in _LISTS.items():
        own, others = getattr(one, state), getattr(other, state)
        lists = {name: merge(getattr(own, name), getattr(others, name)) for name in names}
        states[state] = replace(own, **lists)
    return replace(one, **states)
