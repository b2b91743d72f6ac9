"""Reading the objects of a GCS file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from typing import Any

from charsheet.formats.gcs import originals, third_party
from charsheet.formats.gcs.spellings import Json
from rules.core import limits
from rules.core.adjustments import as_decimal
from rules.core.refusals import Refusal
from rules.core.units import KILOGRAMS_IN

_ONLY_FOR_GCS = re.compile(
    r"id|version|sv|third_party|page|block_layout|layout|\w+_(date|display|units)|(show|hide)_\w+"
    r"|use_title_in_footer|use_simple_metric_conversions|exclude_unspent_points_from_total"
)
_BEARS_ON_NO_FIGURE = re.compile(
    rf"{_ONLY_FOR_GCS.pattern}|source|reference_highlight|vtt_notes|short_notes|study\w*|uses"
    r"|max_uses|tech_level|player_name|ancestry|item|prereq_count|preconfigured|template_picker"
    r"|bulk|recoil|decimal|explanation|description|notes"
)

_SCRIPT = re.compile(r"<script>.*?(</script>|$)", re.DOTALL)
_WEIGHT = re.compile(r"([+-]?[\d,]{0,15}\.?\d{0,9}) ?([a-z]*|#)", re.ASCII)
_POUND = KILOGRAMS_IN["lb"]
_WEIGHT_UNITS = {**KILOGRAMS_IN, "tn": KILOGRAMS_IN["t"], "#": _POUND, "": _POUND}


class Source:
    """One object of the file. It notes which keys were read, so that none is silently ignored.

    `unsupported` is shared by all the objects of that file.
    """

    def __init__(self, data: Any, unsupported: list[Refusal], name: str = "") -> None:
        if not isinstance(data, dict):
            raise TypeError("not an object")
        self.data, self.unsupported, self.name = data, unsupported, name or name_of(data)
        # Stored results are never an input.
        self._unread = data.keys() - {"calc"}
        # Whether Charsheet made it up, and whether it has since gained what we can't write.
        self.ours, self._outer = third_party.is_ours(data), self
        self._has_more = False
        # Choices that have no effect here, and so are kept with the original.
        self.dormant: tuple[str, ...] = ()

    def take(self, key: str, default: Any = None) -> Any:
        """Return a key's value, and mark the key as read."""
        self._unread.discard(key)
        return self.data.get(key, default)

    def inner(self, data: Any) -> "Source":
        """Return a `Source` for a part of this object, such as a weapon."""
        source = Source(data, self.unsupported, self.name)
        source._outer = self._outer
        return source

    def report(self, what: Refusal) -> None:
        """Record something in this object that the engine can't apply."""
        self.unsupported.append(Refusal("unsupported", name=self.name, what=what))
        self._outer._has_more = True

    def without_scripts(self, words: str) -> str:
        """Replace each script in one of its notes with "…", and report that it is not run."""
        if "<script>" in words:
            self.report(Refusal("gcs_script_in_notes"))
        return _SCRIPT.sub("…", words)

    def finish(self) -> None:
        """Report each key that was never read and might bear on a figure."""
        for key in sorted(key for key in self._unread if self.data[key]):
            if not _BEARS_ON_NO_FIGURE.fullmatch(key):
                self.report(Refusal("gcs_unknown_key", key=key.replace("_", " ")[:60]))
            elif not _ONLY_FOR_GCS.fullmatch(key):
                self._outer._has_more = True

    def report_other_keys(self, part: Json, known: set[str]) -> None:
        """Report the keys of one of its parts, such as a prerequisite, that are not `known`."""
        if others := part.keys() - known:
            self.inner({key: part[key] for key in others}).finish()

    def keep_original(self, instead: Json | None = None, most: int = limits.PROSE_LENGTH) -> str:
        """Finish reading, and serialise the object to be written back on export.

        `instead` replaces keys, and None leaves one out. Returns "" if Charsheet can write it all
        by itself, or if it is longer than `most`.
        """
        self.finish()
        if self.ours and not self._has_more:
            return ""
        whole = third_party.without_our_data({**self.data, **(instead or {})})
        kept = originals.dump({key: each for key, each in whole.items() if each is not None})
        if len(kept) > most:
            self.report(Refusal("gcs_too_much_to_keep"))
        return kept if len(kept) <= most else ""


def name_of(data: Json) -> str:
    return str(data.get("name") or data.get("description") or "?")[:80]


@contextmanager
def refusing_bad_data(name: str) -> Iterator[None]:
    """Turn the errors that a value of the wrong type causes into one Refusal about `name`."""
    try:
        yield
    except Refusal:
        raise
    except (TypeError, ValueError, AttributeError, LookupError, ArithmeticError) as error:
        raise Refusal("bad_gcs_row", name=name[:80]) from error


def walk(
    rows: Any, parent: Json | None = None, depth: int = 0
) -> Iterator[tuple[Json, Json | None]]:
    """Yield each row and its container, depth first."""
    for row in rows or ():
        if depth >= limits.NESTING:
            raise Refusal("too_deep", limit=limits.NESTING)
        yield row, parent
        yield from walk(row.get("children"), row, depth + 1)


def text(words: Any) -> Json:
    """Return the JSON of an English `Text`."""
    return {"en": words} if words else {}


def kilograms(written: Any) -> Decimal | None:
    """Parse a weight, which is in pounds if it has no unit. Return None if it is not one."""
    found = _WEIGHT.fullmatch(str(written).strip().lower())
    if not found or not re.search(r"\d", found[1]) or found[2] not in _WEIGHT_UNITS:
        return None
    return as_decimal(Fraction(found[1].replace(",", "")) * _WEIGHT_UNITS[found[2]])


def first_number(written: Any) -> Decimal | None:
    found = re.search(r"[+-]?(\d[\d,]{0,12}(\.\d{1,6})?|\.\d{1,6})", str(written), re.ASCII)
    return Decimal(found[0].replace(",", "")) if found else None
