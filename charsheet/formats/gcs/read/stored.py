"""Where our figures differ from the results that GCS stored. They are used for nothing else."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from charsheet.formats.gcs.read.source import Json, kilograms, reading, walk

TOLERANCE = Decimal("0.001")


class Comparison(NamedTuple):
    name: str
    figure: str
    ours: object
    stored: object

    @property
    def differs(self) -> bool:
        if isinstance(self.ours, int | Decimal) and isinstance(self.stored, int | Decimal):
            return abs(Decimal(self.ours) - self.stored) >= TOLERANCE
        return self.ours != self.stored


def comparisons(document: Json, results: Json) -> list[Comparison]:
    """Each figure that a file stores, beside ours. `results` are those of `formats.results`."""
    with reading("calc"):
        return [*_pairs(document, results), *_sheet_pairs(document, results)]


def _pairs(document: Json, results: Json) -> Iterator[Comparison]:
    def pairs(section: str, key: str, calc: Json, *figures: str) -> Iterator[Comparison]:
        ours = results[section].get(key, {})
        for figure in (each for each in figures if each in calc and ours):
            yield Comparison(ours["name"], figure, ours.get(figure), calc[figure])

    for score in document.get("attributes") or ():
        yield from pairs("attributes", score["attr_id"], score.get("calc", {}), "value", "points")
    lists = {
        "traits": "traits",
        "skills": "skills",
        "spells": "spells",
        "equipment": "equipment",
        "other_equipment": "equipment",
    }
    for listed, section in lists.items():
        for row, _ in walk(document.get(listed)):
            calc = dict(row.get("calc", {}))
            if "extended_value" in calc:
                calc |= {
                    "value": calc["extended_value"],
                    "weight_kg": kilograms(calc.get("extended_weight")),
                }
            yield from pairs(section, row["id"], calc, "points", "level", "value", "weight_kg")
            for weapon in row.get("weapons") or ():
                figures = ("level", "damage", "parry", "block")
                yield from pairs("weapons", weapon["id"], weapon.get("calc", {}), *figures)


def _sheet_pairs(document: Json, results: Json) -> Iterator[Comparison]:
    for place in document.get("settings", {}).get("body_type", {}).get("locations", ()):
        if "all" in (stored := place.get("calc", {}).get("dr", {})):
            yield Comparison(place["id"], "dr", results["dr"].get(place["id"]), stored["all"])
    calc = document.get("calc", {})
    for figure in (each for each in ("move", "dodge", "thrust", "swing") if each in calc):
        yield Comparison("", figure, results[figure], calc[figure])
    if "basic_lift" in calc:
        yield Comparison(
            "", "basic_lift_kg", results["basic_lift_kg"], kilograms(calc["basic_lift"])
        )
