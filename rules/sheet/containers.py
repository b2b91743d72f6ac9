"""Trait costs itemized inside containers, so that none hides a disadvantage or a refund.

Only an ancestry or a meta-trait that is as its catalogue has it, or as a GM approved it, counts
at its net cost.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from rules.character import Build
from rules.character.terms import Terms
from rules.entries import placeholders
from rules.sheet.traits import TraitLine, trait_lines
from rules.traits import ALTERNATIVE_SHARE, NET_COST_CONTAINERS, TraitRow, expand_contents

Lines = Mapping[str, TraitLine]


class ItemizedCosts(NamedTuple):
    """What traits cost, by key."""

    # What the campaign's limits count.
    for_limits: dict[str, int]
    # The two sides of the comparison that finds points given back.
    approved: dict[str, int]
    current: dict[str, int]


def itemized_costs(build: Build, lines: Lines, terms: Terms) -> ItemizedCosts:
    approved = trait_lines(terms.approved) if terms.approved else {}
    was, now = _contents(approved), _contents(lines)
    listed = {key for key in now if now[key] == _listed_contents(lines[key].row, build, terms)}
    unchanged = {key for key in now if now[key] == was.get(key)}
    kept = approved.keys() & lines
    remaining = kept.union(*(_ancestors(approved, key) for key in kept))
    return ItemizedCosts(
        for_limits=_costs(lines, net=listed | unchanged),
        approved=_costs(approved, net=was.keys() - remaining),
        current=_costs(lines, net=listed - was.keys()),
    )


def _costs(lines: Lines, net: Container[str]) -> dict[str, int]:
    """Return each trait's own cost, with what is inside a `net` container summed under it.

    An alternative that is not the dearest counts at its share, and so does what is in it.
    """
    costs: dict[str, int] = {}
    cheaper = _cheaper_alternatives(lines)
    for key, line in lines.items():
        around, own = [key, *_ancestors(lines, key)], line.own_points
        payer = next((each for each in reversed(around) if each in net), None)
        if payer is None and line.row.entry.container == "alternatives":
            own = 0
        elif payer is None and own > 0:
            own = ceil(own * ALTERNATIVE_SHARE ** len(cheaper.intersection(around)))
        costs[payer or key] = costs.get(payer or key, 0) + own
    return costs


def _cheaper_alternatives(lines: Lines) -> set[str]:
    """Return the keys of all but the dearest in each set of alternatives."""
    offered = defaultdict(list)
    for line in lines.values():
        if line.depth and lines[line.row.parent].row.entry.container == "alternatives":
            offered[line.row.parent].append(line)
    by_cost = (sorted(each, key=lambda line: -line.points.value) for each in offered.values())
    return {line.key for each in by_cost for line in each[1:]}


def _contents(lines: Lines) -> dict[str, Counter[object]]:
    """Return what each container that may count at its net cost holds, and at what cost."""
    contents: dict[str, Counter[object]] = {}
    for key, line in lines.items():
        entry = line.row.entry
        if entry.container in NET_COST_CONTAINERS:
            contents[key] = Counter()
        for outer in (each for each in _ancestors(lines, key) if each in contents):
            # Filling in a blank changes a name, and is no alteration.
            is_asked = line.row.answers or placeholders.find_blanks(entry)
            nature = None if is_asked else (entry.name, entry.bonuses, entry.attacks)
            contents[outer][entry.id, line.own_points, nature] += 1
    return contents


def _listed_contents(row: TraitRow, build: Build, terms: Terms) -> Counter[object] | None:
    """Return what a container holds in its catalogue, or None if it is not found there."""
    original = terms.originals.get((row.source, row.entry.id))
    if original is None:
        return None
    rows = dict(expand_contents("original", TraitRow.first(original)))
    return _contents(trait_lines(replace(build, traits=rows))).get("original")


def _ancestors(lines: Lines, key: str) -> Iterator[str]:
    """Yield the keys of the containers around a trait, innermost first."""
    while lines[key].depth:
        key = lines[key].row.parent
        yield key
