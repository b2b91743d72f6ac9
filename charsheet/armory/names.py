"""Names that tell entries apart, where several have the same."""

from collections import defaultdict
from collections.abc import Iterable

from charsheet.supplements.models import Entry
from charsheet.wording.numbers import money, text, weight
from rules.core.text import fold


def distinct_names(entries: Iterable[Entry], units: str) -> dict[Entry, str]:
    """Return each item's name. Namesakes also get the first fact in which they all differ."""
    groups = defaultdict(list)
    for entry in entries:
        groups[fold(text(entry.value.name))].append(entry)
    names = {}
    for group in groups.values():
        facts = zip(*(_facts(entry, units) for entry in group), strict=True)
        numbers = [f"#{at}" for at in range(1, len(group) + 1)]
        marks = next((each for each in facts if len(set(each)) == len(group)), numbers)
        for entry, mark in zip(group, marks, strict=True):
            name = text(entry.value.name)
            names[entry] = f"{name} ({mark})" if mark and len(group) > 1 else name
    return names


def _facts(entry: Entry, units: str) -> tuple[str, ...]:
    item = entry.value
    return (
        text(entry.supplement.name),
        text(item.material),
        str(item.damage or ""),
        "" if item.price is None else money(item.price),
        "" if item.weight is None else weight(item.weight, units),
    )
