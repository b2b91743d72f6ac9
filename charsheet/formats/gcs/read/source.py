"""Reading a GCS object so that what was not used can be kept."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from typing import Any

from rules import limits
from rules.adjustments import as_decimal
from rules.refusals import Refusal
from rules.units import KILOGRAMS_IN

VERSION = 5
Json = dict[str, Any]

_WEIGHT = re.compile(r"([+-]?[\d,]{0,15}\.?\d{0,9}) ?([a-z]*|#)", re.ASCII)
_WEIGHT_UNITS = {
    **KILOGRAMS_IN,
    "tn": KILOGRAMS_IN["t"],
    "#": KILOGRAMS_IN["lb"],
    "": KILOGRAMS_IN["lb"],
}


def check_version(document: Json) -> None:
    version = document.get("version")
    if not isinstance(version, int):
        raise Refusal("foreign_file")
    if version > VERSION:
        raise Refusal("newer_file", version=version, known=VERSION)
    if version < VERSION:
        raise Refusal("older_gcs", version=version)


class Source:
    """One object of the file. `unsupported` is shared by all the objects of that file."""

    def __init__(self, data: Any, unsupported: list[Refusal], name: str = "") -> None:
        if not isinstance(data, dict):
            raise TypeError("not an object")
        # Stored results are never an input.
        self._left = {key: value for key, value in data.items() if key != "calc"}
        self._set_aside: list[Any] = []
        self.unsupported = unsupported
        self.name = str(data.get("name") or data.get("description") or name)[:80]

    def take(self, key: str, default: Any = None) -> Any:
        value = self._left.pop(key, None)
        return default if value is None else value

    def inner(self, data: Any) -> "Source":
        source = Source(data, self.unsupported)
        source.name = self.name
        return source

    def set_aside(self, what: str, data: Any) -> None:
        """Keep something that the engine can't apply, and report it."""
        self.unsupported.append(Refusal("unsupported", name=self.name, what=what[:60]))
        self._set_aside.append(data)

    def absorb(self, key: str, inner: "Source") -> None:
        if kept := inner.rest():
            self._left.setdefault(f"{key} (rest)", []).append(kept)

    def rest(self) -> Json:
        return {**self._left, **({"unsupported": self._set_aside} if self._set_aside else {})}

    def kept(self) -> str:
        rest = self.rest()
        return json.dumps(rest, ensure_ascii=False, default=float) if rest else ""


@contextmanager
def reading(name: str) -> Iterator[None]:
    """A value of the wrong kind can fail in many ways, and they all mean one thing."""
    try:
        yield
    except Refusal:
        raise
    except (TypeError, ValueError, AttributeError, LookupError, ArithmeticError) as error:
        raise Refusal("bad_gcs_row", name=name[:80]) from error


def walk(
    rows: Any, parent: Json | None = None, depth: int = 0
) -> Iterator[tuple[Json, Json | None]]:
    """Each row and its container, in order."""
    for row in rows or ():
        if depth >= limits.NESTING:
            raise Refusal("too_deep", limit=limits.NESTING)
        yield row, parent
        yield from walk(row.get("children"), row, depth + 1)


def text(words: Any) -> Json:
    return {"en": words} if words else {}


def kilograms(written: Any) -> Decimal | None:
    found = _WEIGHT.fullmatch(str(written).strip().lower())
    if not found or not re.search(r"\d", found[1]) or found[2] not in _WEIGHT_UNITS:
        return None
    return as_decimal(Fraction(found[1].replace(",", "")) * _WEIGHT_UNITS[found[2]])


def first_number(written: Any) -> Decimal | None:
    found = re.search(r"[+-]?(\d[\d,]{0,12}(\.\d{1,6})?|\.\d{1,6})", str(written), re.ASCII)
    return Decimal(found[0].replace(",", "")) if found else None
