"""The unit of a column's figures, for those that give none."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import NamedTuple

from charsheet.formats.tables.layout.structure import Table
from charsheet.formats.tables.vocabulary.headers import UNITS, language_of, unit_of
from rules.core.text import fold
from rules.core.units import KILOGRAMS_IN, METRES_IN

# The units of each field, the default first. In a column of properties they are for ranges.
FIELD_UNITS: Mapping[str, Mapping[str, Fraction]] = {
    "weight": KILOGRAMS_IN,
    **dict.fromkeys(("length", "max_range", "properties"), METRES_IN),
}


class Unit(NamedTuple):
    name: str
    assumed: bool = False


def unit_of_column(
    table: Table, column: int, field: str, chosen: str | None, usual: Collection[str]
) -> Unit:
    """Return the unit of a column's bare figures.

    It is the user's choice, the header's unit or one of the `usual` ones. Failing those, it is
    assumed: as the column's other cells have it, or else as the table's game does.
    """
    units, headed = FIELD_UNITS[field], unit_of(table.label(column)) if table.header else None
    if name := next((each for each in (chosen, headed, *usual) if each in units), None):
        return Unit(name)
    # Figures in a unit that isn't known here can't be read, and go to the notes.
    if headed and field != "properties":
        return Unit(headed)
    after_figures = (re.findall(r"\d ?([^\d\s.,;/()-]+)", fold(x)) for x in table.sample(column))
    written = Counter(UNITS.get(word, "") for found in after_figures for word in found)
    # A dart in grams says nothing of the swords beside it.
    seen = [name for name, _ in written.most_common() if name in ("kg", "m", "lb", "ft", "yd")]
    is_imperial = table.is_gurps and field != "length" and language_of(*table.header) == "en"
    of_game = ("lb", "yd") if is_imperial else ()
    return Unit(next(name for name in (*seen, *of_game, *units) if name in units), assumed=True)
