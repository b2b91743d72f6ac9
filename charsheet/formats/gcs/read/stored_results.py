"""The results that GCS stored in a sheet, beside ours. They are used for nothing else."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from charsheet.formats.gcs.read.source import first_number, kilograms, refusing_bad_data, walk
from charsheet.formats.gcs.spellings import LISTS, Json
from rules.core.refusals import Refusal
from rules.weapons.damage import parse_damage

TOLERANCE = Decimal("0.001")
# Older releases store these where there is no figure.
_NONE = ("", "No", "-")


class Comparison(NamedTuple):
    """One figure as we compute it, and as the file stores it."""

    name: str
    figure: str
    ours: object
    stored: object

    @property
    def differs(self) -> bool:
        if isinstance(self.ours, int | Decimal) and isinstance(self.stored, int | Decimal):
            return abs(Decimal(self.ours) - self.stored) >= TOLERANCE
        if self.figure == "damage":
            return _dice_in(str(self.ours)) != _dice_in(str(self.stored))
        return self.ours != self.stored


def _dice_in(damage: str) -> list[object]:
    """Return the dice of a damage and of its fragments, however they are written.

    The type is no result, and an export changes it for Game Aid.
    """
    found: list[object] = []
    for written in re.findall(r"(?:^|(?<=\[))-?\d[^\s\]]*", damage):
        try:
            read = parse_damage(written)
            found.append((read.dice.with_one_size(), read.armor_divisor))
        except Refusal:
            found.append(written)
    return found


def compare_results(document: Json, results: Json) -> list[Comparison]:
    """Pair each result that a GCS sheet stores with ours.

    `results` come from `formats.results`, by the ids of the upgraded document.
    """
    with refusing_bad_data("calc"):
        return [*_compare_rows(document, results), *_compare_sheet(document, results)]


def _compare_rows(document: Json, results: Json) -> Iterator[Comparison]:
    for score in document.get("attributes", ()):
        ours = results["attributes"].get(score["attr_id"])
        yield from _compare(ours, score.get("calc", {}), "value", "points")
    for listed in LISTS:
        for row, _ in walk(document.get(listed)):
            ours, calc = results[listed.removeprefix("other_")].get(row["id"]), row.get("calc", {})
            yield from _compare(ours, calc, "points", "level")
            if ours and "extended_value" in calc:
                price, weight = calc["extended_value"], kilograms(calc.get("extended_weight"))
                yield Comparison(ours["name"], "price", ours["value"], first_number(price))
                yield Comparison(ours["name"], "weight_kg", ours["weight_kg"], weight)
            for weapon in row.get("weapons", ()):
                ours, calc = results["weapons"].get(weapon["id"]), weapon.get("calc", {})
                yield from _compare(ours, calc, "level", "damage", "parry", "block")


def _compare(ours: Json | None, calc: Json, *figures: str) -> Iterator[Comparison]:
    """Yield a comparison for each of the named figures that `calc` stores."""
    for figure in figures if ours else ():
        stored = calc.get(figure, "")
        if ours and stored not in _NONE and (figure != "level" or stored > 0):
            yield Comparison(ours["name"], figure, ours.get(figure), stored)


def _compare_sheet(document: Json, results: Json) -> Iterator[Comparison]:
    locations = document.get("settings", {}).get("body_type", {}).get("locations", ())
    for id, place in {each["id"].lower(): each for each in locations}.items():
        stored = place.get("calc", {}).get("dr", {})
        if (dr := stored.get("all") if isinstance(stored, dict) else stored) is not None:
            yield Comparison(place.get("choice_name", id), "dr", results["dr"].get(id), dr)
    calc = document.get("calc", {})
    yield from _compare({**results, "name": ""}, calc, "move", "dodge", "thrust", "swing")
    if "basic_lift" in calc:
        stored = kilograms(calc["basic_lift"])
        yield Comparison("", "basic_lift_kg", results["basic_lift_kg"], stored)
