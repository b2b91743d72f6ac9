"""Looking inside containers of traits, so that none hides a disadvantage or a refund.

Only an ancestry or a meta-trait that is as its catalogue has it, or as a GM approved it, counts
at its net cost.
"""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from rules.campaigns import Terms
from rules.character import Build
from rules.sheet.traits import TraitLine, trait_lines
from rules.traits import NET_COST_CONTAINERS, TraitRow, with_contents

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
    listed = {key for key in now if now[key] == _as_listed(lines[key].row, build, terms)}
    unchanged = {key for key in now if now[key] == was.get(key)}
    remaining = {each for key in approved.keys() & lines for each in (key, *_around(approved, key))}
    return ItemizedCosts(
        for_limits=_costs(lines, net=listed | unchanged),
        approved=_costs(approved, net=was.keys() - remaining),
        current=_costs(lines, net=listed - was.keys()),
    )


def _costs(lines: Lines, net: Container[str]) -> dict[str, int]:
    costs: dict[str, int] = {}
    # For each depth: the container that takes the costs there, and whether it takes them all.
    holders: list[tuple[str, bool] | None] = [None]
    for key, line in lines.items():
        holder, own = holders[line.depth], line.own_points
        if not (holder and holder[1]) and key in net:
            holder = key, True
        # Alternatives discount one another, so only their disadvantages are told apart.
        elif not holder and line.row.entry.container == "alternatives":
            holder = key, False
        is_held = holder and (holder[1] or own > 0 or line.row.entry.container)
        payer = holder[0] if holder and is_held else key
        costs[payer] = costs.get(payer, 0) + own
        holders[line.depth + 1 :] = [holder]
    return costs


def _contents(lines: Lines) -> dict[str, Counter[tuple[str, int]]]:
    """For each container that may count at its net cost: what it holds, and at what cost."""
    contents: dict[str, Counter[tuple[str, int]]] = {}
    for key, line in lines.items():
        if line.row.entry.container in NET_COST_CONTAINERS:
            contents[key] = Counter()
        for outer in (each for each in _around(lines, key) if each in contents):
            contents[outer][line.row.entry.id, line.own_points] += 1
    return contents


def _as_listed(row: TraitRow, build: Build, terms: Terms) -> Counter[tuple[str, int]] | None:
    original = terms.originals.get((row.source, row.entry.id))
    if original is None:
        return None
    rows = dict(with_contents("original", TraitRow.first(original)))
    return _contents(trait_lines(replace(build, traits=rows))).get("original")


def _around(lines: Lines, key: str) -> Iterator[str]:
    while lines[key].depth:
        key = lines[key].row.parent
        yield key
