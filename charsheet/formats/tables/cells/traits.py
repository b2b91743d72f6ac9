"""A trait's cost and levels: 15, [-10], 5/level, 5 + 10 por nivel."""

import re
from decimal import Decimal

from charsheet.formats.tables.cells import numbers
from charsheet.formats.tables.cells.facts import Facts, Reader
from charsheet.formats.tables.cells.numbers import NUMBER, require_match
from charsheet.formats.tables.grids import NumericCell
from charsheet.formats.tables.vocabulary import words
from rules.core import limits
from rules.core.figures import int_if_whole
from rules.core.refusals import Refusal
from rules.core.text import fold

_SIGNED = rf"[+-]? ?{NUMBER}"
_POINTS = r"(?: ?(?:points?|puntos?|pontos?|pts?|pc|cp|pp)\b\.?)?"
_EACH_LEVEL = r" ?(?:/|per|por|a|x|cada|each) ?(?:level|lvl|lv|nivel|niv|nv|rank|rango)\b\.?"
_COST = re.compile(
    rf"(?:(?P<base>{_SIGNED}){_POINTS} ?\+ ?)?(?P<figure>{_SIGNED}){_POINTS}"
    rf"(?P<each>{_EACH_LEVEL})?(?P<rest>(?![\d.]).*)"
)


def _parse_points(written: str, cell: str, facts: Facts) -> Decimal:
    """Parse the signed figure `written`, which is a part of `cell`."""
    digits = (NumericCell if isinstance(cell, NumericCell) else str)(written.strip("+- "))
    figure = numbers.checked_decimal(numbers.read_number(digits, facts.mark), limits.POINTS)
    return -figure if written.startswith("-") else figure


def _read_cost(cell: str, facts: Facts) -> None:
    found = require_match(_COST, cell.strip("[]"))
    figure = _parse_points(found["figure"], cell, facts)
    base = _parse_points(found["base"] or ("0" if found["each"] else found["figure"]), cell, facts)
    facts.entry["cost"] = int_if_whole(base)
    if found["each"]:
        facts.entry["cost_per_level"] = figure
    if found["rest"] or (found["base"] and not found["each"]):
        facts.read_in_part(cell, figure if found["each"] else base)


def _read_cost_per_level(cell: str, facts: Facts) -> None:
    found = require_match(rf"({_SIGNED}){_POINTS}(?:{_EACH_LEVEL})?", cell)
    facts.entry["cost_per_level"] = _parse_points(found[1], cell, facts)


def _read_max_level(cell: str, facts: Facts) -> None:
    if fold(cell) not in words.YES:
        found = require_match(r"(?:\d ?(?:-|a|to) ?)?(\d+)", cell)
        facts.entry["max_level"] = numbers.read_modifier(found[1])
    facts.entry["has_levels"] = facts.entry.get("max_level") not in (0, 1)


def _read_control(cell: str, facts: Facts) -> None:
    if fold(cell) in ("frequency", "frecuencia"):
        facts.entry["control"] = "frequency"
    elif fold(cell) in (*words.YES, "12", "self-control", "self control", "autocontrol"):
        facts.entry["control"] = "self_control"
    else:
        raise Refusal("not_known", text=cell[:40])


READERS = {
    "cost_per_level": Reader(_read_cost_per_level, {"cost_per_level": None}),
    "cost": Reader(_read_cost, {"cost": 0}),
    "max_level": Reader(_read_max_level, {"max_level": None}),
    "control": Reader(_read_control, {"control": None}),
}
