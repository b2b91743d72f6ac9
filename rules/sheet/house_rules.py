"""Where a sheet's own rules differ from its campaign's, or else from the standard ones."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from typing import Any, NamedTuple

from rules.attributes import Attribute
from rules.attributes.body import Place
from rules.character import Build, Character, Ruleset
from rules.core.text import NO_TEXT, Text
from rules.sheet import Sheet, compute
from rules.sheet.attributes import AttributeLine

# They change no figure, or are compared in a way of their own.
_SKIPPED_FIELDS = ("attributes", "body", "kept", "id", "full_name", "thresholds")

# What is halved, at or under which value of a pool.
Halvings = tuple[tuple[int, tuple[str, ...]], ...]


class HouseRule(NamedTuple):
    """One way in which a sheet's ruleset differs from the one that it is compared with."""

    # The name of a field of a ruleset, an attribute or a place, or else "added" or "missing".
    field: str
    # The attribute or the place that it is about.
    subject: Text = NO_TEXT
    own: Any = None
    standard: Any = None


def house_rules(sheet: Sheet) -> list[HouseRule]:
    ruleset, standard = sheet.character.build.ruleset, sheet.terms.rules.ruleset
    return [
        *_compare_lists(ruleset.definitions, standard.definitions),
        *_compare_thresholds(sheet),
        *_compare_lists(ruleset.places, standard.places),
        *_compare_fields(ruleset, Ruleset(), NO_TEXT),
    ]


def _compare_lists(
    own: Sequence[Attribute | Place], standard: Sequence[Attribute | Place]
) -> Iterator[HouseRule]:
    usual = {each.id: each for each in standard}
    for each in own:
        if each.id in usual:
            yield from _compare_fields(each, usual[each.id], usual[each.id].name)
        else:
            yield HouseRule("added", each.name, each)
    ids = {each.id for each in own}
    yield from (HouseRule("missing", each.name) for each in standard if each.id not in ids)


def _compare_fields(own: Any, standard: Any, subject: Text) -> Iterator[HouseRule]:
    for name in (each.name for each in fields(standard) if each.name not in _SKIPPED_FIELDS):
        mine, usual = getattr(own, name), getattr(standard, name)
        if not _is_same(mine, usual):
            yield HouseRule(name, subject, mine, usual)


def _is_same(own: object, standard: object) -> bool:
    if isinstance(own, Text) and isinstance(standard, Text):
        return own.matches(standard)
    if isinstance(own, str) and isinstance(standard, str):
        return own.replace(" ", "") == standard.replace(" ", "")
    return own == standard


def _compare_thresholds(sheet: Sheet) -> Iterator[HouseRule]:
    """Yield a house rule for each pool whose thresholds halve other things, or elsewhere.

    They are compared by effect, since GCS has other names and formulas for the same thresholds.
    """
    for usual in (x for x in sheet.terms.rules.ruleset.definitions if x.id in sheet.attributes):
        line = sheet.attributes[usual.id]
        if line.attribute.thresholds != usual.thresholds:
            alone = Ruleset(attributes=(replace(usual, base=str(line.value)),))
            standard = compute(Character(build=Build(alone))).attributes[usual.id]
            if _halvings(line) != _halvings(standard):
                yield HouseRule("thresholds", usual.name, _halvings(line), _halvings(standard))


def _halvings(line: AttributeLine) -> Halvings:
    """Return what a pool's thresholds halve and at which values, with like neighbours merged.

    The first threshold that a value is at or under is its state.
    """
    spans: list[tuple[int, tuple[str, ...]]] = []
    for threshold, at in line.thresholds:
        halves = tuple(sorted(set(threshold.halves)))
        if not spans or at > spans[-1][0]:
            spans[len(spans) - bool(spans and spans[-1][1] == halves) :] = [(at, halves)]
    return tuple(spans if spans and spans[-1][1] else spans[:-1])
