"""Fuzzes one of our parsers. Any input must give a result or a Refusal, within the caps.

    uv run --with atheris -m scripts.fuzz TARGET [FOLDER_OF_SAMPLES] -max_total_time=120

libFuzzer adds to that folder, and writes what it finds to the working one.
"""

import csv
import json
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from io import StringIO
from typing import Any

import atheris

with atheris.instrument_imports(include=["rules", "charsheet"]):
    from charsheet.formats import values
    from charsheet.formats.catalogue_files import read_entries
    from charsheet.formats.character_file import read_character
    from charsheet.formats.decoding import read_text
    from charsheet.formats.gcs.read.libraries import parse_library, read_libraries
    from charsheet.formats.preview import Choices, Preview
    from charsheet.formats.results import sheet_results
    from charsheet.formats.tables.cells.damage import read_damage
    from charsheet.formats.tables.kinds import KINDS
    from rules.catalogue.supplements import Supplement
    from rules.character import Character
    from rules.core import formulas
    from rules.core.adjustments import parse_adjustment
    from rules.core.refusals import Refusal
    from rules.core.text import Text
    from rules.sheet import compute
    from rules.weapons.damage import parse_damage

CAPS = ["-timeout=10", "-rss_limit_mb=1024"]
ODD_VALUES: list[Any] = [
    *(None, True, [], {}, [[]], [{}], [None], "", " ", "\0", "@x@", "x" * 300),
    *(0, -1, 0.5, 1e-9, 10**4, 10**6, 10**9, -(10**9), 1e30),
    *("0", "-1", "1/0", "NaN", "1e999", "x0", "x1e9", "-100%", "9999d9999", "$st", "$nope", "0 lb"),
]
EMPTY = Supplement(name=Text("Fuzz"))
READERS = [(name, field) for name, kind in KINDS.items() for field in kind.readers]


def dice(data: bytes) -> None:
    text = data.decode(errors="replace")
    for parse in (parse_adjustment, parse_damage, lambda t: parse_damage(read_damage(t).notation)):
        with suppress(Refusal):
            str(parse(text))


def formula(data: bytes) -> None:
    with suppress(Refusal):
        formulas.evaluate(data.decode(errors="replace"), lambda id: Fraction(len(id)))


def table(data: bytes) -> None:
    with suppress(Refusal):
        _storable(read_entries(data, EMPTY, EMPTY, Choices()))


def cell(data: bytes) -> None:
    """The first byte chooses a kind of entry and one of its fields, and the rest is the cell."""
    kind, field = READERS[sum(data[:1]) % len(READERS)]
    text = StringIO()
    rows = [["sep=,"], ["Name", "Cell"], ["Thing", data[1:].decode(errors="ignore")]]
    csv.writer(text).writerows(rows)
    choices = Choices(kind=kind, columns={0: {0: "name", 1: field}})
    with suppress(Refusal):
        _storable(read_entries(text.getvalue().encode(), EMPTY, EMPTY, choices))


def gcs(data: bytes) -> None:
    try:
        if library := parse_library(read_text(data).text):
            return _storable(read_libraries([library], EMPTY, {}))
        character = read_character(data).character
    except Refusal:
        return None
    sheet = compute(character)
    assert sheet_results(sheet)
    assert sheet.all_problems is not None
    assert values.load(Character, values.dump(character)) == character
    return None


def _storable(preview: Preview) -> None:
    for entry in preview.entries:
        stored = json.dumps(values.dump(entry))
        assert "\\u0000" not in stored.replace("\\\\", "")
        assert values.load(type(entry), json.loads(stored)) == entry


def _slots(value: Any) -> Iterator[tuple[Any, Any]]:
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _slots(value[key])


def _mutate_json(data: bytes, most: int, seed: int) -> bytes:
    """Changed byte by byte, a file would seldom get past the JSON parser."""
    chance = random.Random(seed)
    try:
        document = json.loads(data)
        slots = list(_slots(document))
        (holder, key), (other, other_key) = chance.choice(slots), chance.choice(slots)
    except (ValueError, TypeError, IndexError):
        return bytes(atheris.Mutate(data, most))
    choices = [chance.choice(ODD_VALUES), json.loads(json.dumps(other[other_key]))]
    if isinstance(holder[key], str):
        choices.append(atheris.Mutate(json.dumps(holder[key])[1:-1].encode(), 60).decode("latin-1"))
    holder[key] = chance.choice(choices)
    return json.dumps(document).encode()[:most]


TARGETS: dict[str, Callable[[bytes], None]] = {
    f.__name__: f for f in (dice, formula, table, cell, gcs)
}

if __name__ == "__main__":
    program, name, *options = sys.argv
    mutator = {"custom_mutator": _mutate_json} if name == "gcs" else {}
    atheris.Setup([program, *CAPS, *options], TARGETS[name], **mutator)
    atheris.Fuzz()
