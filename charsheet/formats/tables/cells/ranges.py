"""Ranges: 170/1900, 5’-50’ / 51’-100’, x10/x15. Of several, the last is the maximum."""

import re

from charsheet.formats.tables.cells.facts import Facts
from charsheet.formats.tables.cells.numbers import NUMBER, expand_fractions, read_count
from charsheet.formats.tables.grids import NumericCell
from charsheet.formats.tables.vocabulary.headers import UNITS
from rules.core.refusals import Refusal
from rules.core.text import fold
from rules.core.units import METRES_IN

_PER_ST = re.compile(r"^(?:st|fue)? ?[x×] ?", re.IGNORECASE)
_LEAD = re.compile(r"^(?:alcance|range|alc\.?|hasta|up to)(?: max(?:imo|imum)?\.?)?:? ?")


def read_range(cell: str, facts: Facts) -> None:
    if isinstance(cell, NumericCell):
        facts.attack["max_range"] = facts.measure(cell, METRES_IN)
        return
    text = _LEAD.sub("", fold(expand_fractions(cell)))
    if re.match(r"\d{4}-\d\d-\d\d", text):
        raise Refusal("date_in_cell", text=cell[:40])
    *nearer, last = (each.strip() for each in re.split(r"/|(?<=\S) ?[-–] ?|, | a | to ", text))
    per_st = bool(_PER_ST.match(last))
    last = _PER_ST.sub("", last)
    units = (UNITS.get(re.sub(rf"{NUMBER}|[ .]", "", each)) for each in nearer)
    unit = next(filter(None, units), "m" if per_st else "")
    # In 160/1,800 the last can't be under two metres, whatever the rest of the file does.
    if nearer and re.fullmatch(r"\d{2,3}", nearer[-1]) and re.fullmatch(r"\d[.,]\d{3}", last):
        last = str(read_count(last))
    facts.attack["max_range"] = facts.measure(last, METRES_IN, unit)
    facts.attack["range_per_st"] = per_st
