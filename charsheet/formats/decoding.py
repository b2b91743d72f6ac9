"""Decoding text in any encoding, and parsing JSON within limits."""

import json
import re
import unicodedata
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from bs4 import UnicodeDammit

from rules.core.refusals import Refusal

MAX_JSON_DEPTH = 100
MAX_JSON_VALUES = 3_000_000
MAX_JSON_KEYS = 50_000

# The encodings that a user may choose, by the name of their codec.
ENCODINGS = {
    "utf-8": "UTF-8",
    "windows-1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "MS-DOS (850)",
    "utf-16le": "UTF-16 LE",
    "utf-16be": "UTF-16 BE",
}

_CONTROL = re.compile("[\x00-\x08\x0b\x0e-\x19\x1b-\x1f]")
_INVISIBLE = re.compile("[\ufeff\u200b\u00ad\x1a]")
_FENCED = re.compile(r"\s*```\w*\n(.*)\n```\s*", re.DOTALL)
_UNSTORABLE_ESCAPE = re.compile(r"\\u(0000|[dD][89a-fA-F])")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# JSON has no comments, but a file that has them is meant as JSON, and is told where they are.
_COMMENTS = r"(?:\s|//.*|#.*|/\*(?s:.*?)\*/)*+"
_JSON = re.compile(rf'{_COMMENTS}(?:\{{{_COMMENTS}["}}]|\[{_COMMENTS}[{{"\]])|\s*\[{_COMMENTS}\[')


def check_size(content: bytes, megabytes: int) -> None:
    if len(content) > megabytes * 2**20:
        raise Refusal("file_too_large", megabytes=megabytes)


def read_file(path: Path, megabytes: int) -> bytes:
    """Read a file, stopping one byte past the limit so that `check_size` can refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(megabytes * 2**20 + 1)
    except OSError as error:
        raise Refusal("cannot_open", name=str(path), cause=error.strerror) from error


class Decoded(NamedTuple):
    text: str
    # Empty if the file is sound Unicode, so that nothing had to be assumed.
    assumed_encoding: str


def read_text(content: bytes, encoding: str = "") -> Decoded:
    """Decode and clean a text file, trying `encoding`, then UTF-8, then Windows-1252."""
    chosen = [encoding] if encoding else []
    decoded = UnicodeDammit(content, chosen, user_encodings=["utf-8", "windows-1252"])
    used = decoded.original_encoding or ""
    is_unicode = used.startswith("utf") and not decoded.contains_replacement_characters
    return Decoded(_clean_text(decoded.unicode_markup or ""), "" if is_unicode else used)


def _clean_text(text: str) -> str:
    """Normalise Unicode and line ends, and strip a code fence. Refuse binary or empty text."""
    text = text.rstrip("\0")
    if _CONTROL.search(text):
        raise Refusal("not_text")
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    if not text.strip():
        raise Refusal("file_empty")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Text copied from a chat comes in a Markdown code fence.
    fenced = _FENCED.fullmatch(text)
    return fenced[1] if fenced else text


def printable(text: str) -> str:
    """Return a text with plain line ends, and without the characters that XML can't hold."""
    return _UNPRINTABLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")


def as_read(text: str) -> str:
    """Return a text as it comes back from any file: printable, composed, and all visible."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", printable(text)))


def is_json(text: str) -> bool:
    """Return whether a text starts as a JSON object or list does."""
    return bool(_JSON.match(text))


def read_json(text: str, most_values: int = MAX_JSON_VALUES) -> Any:
    """Parse JSON within limits of size and depth. 5.0 becomes 5, and 5.5 a `Decimal`."""
    # Counted first, since a value takes many times the memory of its text.
    if sum(map(text.count, ",[{")) > most_values:
        raise Refusal("too_many_values", limit=most_values)
    try:
        document = json.loads(text, parse_float=_parse_decimal, parse_constant=str)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise Refusal("file_truncated") from error
        raise Refusal("bad_json", line=error.lineno, column=error.colno) from error
    except RecursionError as error:
        raise Refusal("too_deep", limit=MAX_JSON_DEPTH) from error
    except (ValueError, ArithmeticError) as error:
        raise Refusal("number_too_long") from error
    _check_shape(document)
    return _strip_unstorable(document) if _UNSTORABLE_ESCAPE.search(text) else document


def _parse_decimal(digits: str) -> Decimal | int:
    number = Decimal(digits)
    if abs(number.adjusted()) > 100:
        raise ValueError(digits)
    return int(number) if number == int(number) else number


def _check_shape(document: Any) -> None:
    """Refuse a document that is nested too deeply, or has an object with too many keys."""
    level: list[Any] = [[document]]
    for _ in range(MAX_JSON_DEPTH + 2):
        if any(type(each) is dict and len(each) > MAX_JSON_KEYS for each in level):
            raise Refusal("too_many_values", limit=MAX_JSON_KEYS)
        inner = chain.from_iterable(x.values() if isinstance(x, dict) else x for x in level)
        level = [each for each in inner if each and isinstance(each, (dict, list))]
        if not level:
            return
    raise Refusal("too_deep", limit=MAX_JSON_DEPTH)


def _strip_unstorable(value: Any) -> Any:
    """Remove NULs and lone surrogates, which JSON escapes can spell but a database refuses."""
    if isinstance(value, str):
        return _UNSTORABLE.sub("", value)
    if isinstance(value, list):
        return [_strip_unstorable(each) for each in value]
    if isinstance(value, dict):
        return {_strip_unstorable(key): _strip_unstorable(each) for key, each in value.items()}
    return value
