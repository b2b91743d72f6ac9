"""The fields in which two JSON documents differ, as edits that run either way.

None stands for a key that is absent. That loses nothing, since a `rules` field that
may be None defaults to it.
"""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, Literal, TypedDict

Document = dict[str, Any]


class Edit(TypedDict):
    path: list[str]
    before: Any
    after: Any


def diff(before: Document, after: Document) -> list[Edit]:
    return list(_edits([], before, after))


def apply(document: Document, patch: list[Edit], side: Literal["before", "after"]) -> Document:
    """Return a copy of the document with each edited field set to its value on `side`.

    Raises KeyError if something that held an edited field is gone.
    """
    document = deepcopy(document)
    for edit in patch:
        *parents, name = edit["path"]
        holder = document
        for parent in parents:
            holder = holder[parent]
            if holder is None:
                raise KeyError(parent)
        if edit[side] is None:
            holder.pop(name, None)
        else:
            holder[name] = edit[side]
    return document


def _edits(path: list[str], before: Any, after: Any) -> Iterator[Edit]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for name in {**before, **after}:
            yield from _edits([*path, name], before.get(name), after.get(name))
    else:
        yield Edit(path=path, before=before, after=after)
