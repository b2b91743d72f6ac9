"""Reading what is typed into an entry's form as an import reads a table's cell."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from charsheet import wording
from charsheet.formats.preview import EMPTY_SUPPLEMENT
from charsheet.formats.tables.cells.facts import Facts
from charsheet.formats.tables.kinds.weapons import WEAPON
from charsheet.ui.forms import LengthField, NumberField, WeightField
from charsheet.wording.numbers import text
from rules.catalogue.supplements import Supplement
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import fold
from rules.weapons.properties import UNIVERSAL, Property

# How alike two names must be, from 0 to 1, for one to pass for a slip in the other.
_LIKENESS = 0.8


def read_cell(column: str, typed: str, supplement: Supplement, unit: str = "m") -> Facts:
    """Return what a weapon's cell says, or raise a ValidationError.

    An import keeps in the notes what it can't read. Here the user is at hand to mend it.
    """
    facts, reader = Facts(supplement, None, unit=unit), WEAPON.readers[column]
    try:
        if typed:
            reader.read(typed, facts)
    except Refusal as refusal:
        raise ValidationError(wording.explain(refusal)) from refusal
    for warning in facts.warnings:
        if warning.code == "read_in_part":
            raise ValidationError(wording.explain(Refusal("typed_in_part", **warning.arguments)))
    return facts


def question_new_properties(properties: list[Property], supplement: Supplement) -> Iterator[str]:
    """Ask about each property that would be a new one, and is spelt much like a known one."""
    known = [*UNIVERSAL.values(), *supplement.properties]
    spellings = {spelling: each.name for each in known for spelling in each.name.spellings}
    for new in (each.own for each in properties if each.own and each.own not in known):
        for close in get_close_matches(fold(text(new.name)), spellings, 1, _LIKENESS):
            name = spellings[close]
            meant = name.es if fold(name.es) == close else name.read("en")
            question = _("“%(typed)s” would be a new property. Did you mean %(meant)s?")
            yield question % {"typed": text(new.name), "meant": meant}


class _CellField(NumberField):
    """A number that may also be typed with its unit, such as 90 cm, 2 lb or $15."""

    column: str
    unit = ""

    def to_python(self, value: Any) -> Any:
        typed = str(value or "").strip()
        if len(typed) > limits.NAME_LENGTH:
            return super().to_python(value)
        if not re.search(r"\d", typed) or re.fullmatch(r"[-−+]?[\d\s.,]+", typed):
            return super().to_python(value)
        return read_cell(self.column, typed, EMPTY_SUPPLEMENT, self.unit).entry[self.column]


class PriceCell(_CellField):
    column = "price"


class LengthCell(_CellField, LengthField):
    column, unit = "length", "m"


class WeightCell(_CellField, WeightField):
    column = "weight"

    def set_units(self, system: str) -> None:
        super().set_units(system)
        self.unit = "lb" if self.imperial else "kg"
