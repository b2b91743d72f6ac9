"""Text and JSON, however they were saved."""

import codecs
import json
import re
import unicodedata
from decimal import Decimal
from pathlib import Path
from typing import Any

from rules.refusals import Refusal

MAX_JSON_DEPTH = 100

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Excel writes on Windows, on a Mac, and as "MS-DOS CSV".
_OLD_ENCODINGS = ("cp1252", "mac_roman", "cp850")
_LIKELY = re.compile("[A-Za-z][áéíóúüñ]|[ÁÉÍÓÚÑ][A-Za-z]")
_CONTROL = re.compile("[\x00-\x08\x0b\x0e-\x19\x1b-\x1f]")
_INVISIBLE = re.compile("[\ufeff\u200b\u00ad\x1a]")
_FENCED = re.compile(r"\s*```\w*\n(.*)\n```\s*", re.DOTALL)
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def check_size(content: bytes, megabytes: int) -> None:
    if len(content) > megabytes * 2**20:
        raise Refusal("file_too_large", megabytes=megabytes)


def read_file(path: Path, megabytes: int) -> bytes:
    """Only as much as it takes to tell that the file is over the limit."""
    try:
        with path.open("rb") as file:
            return file.read(megabytes * 2**20 + 1)
    except OSError as error:
        raise Refusal("cannot_open", name=str(path), cause=error.strerror) from error


def read_text(content: bytes) -> str:
    text = _decode(content).rstrip("\0")
    if _CONTROL.search(text):
        raise Refusal("not_text")
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    if not text.strip():
        raise Refusal("file_empty")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # As it comes when copied from a chat.
    fenced = _FENCED.fullmatch(text)
    return fenced[1] if fenced else text


def read_json(text: str) -> Any:
    """Numbers with decimals come back as `Decimal`."""
    try:
        return _storable(json.loads(text, parse_float=_decimal, parse_constant=str), 0)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise Refusal("file_truncated") from error
        raise Refusal("bad_json", line=error.lineno, column=error.colno) from error
    except RecursionError as error:
        raise Refusal("too_deep", limit=MAX_JSON_DEPTH) from error
    except (ValueError, ArithmeticError) as error:
        raise Refusal("number_too_long") from error


def _decimal(digits: str) -> Decimal:
    number = Decimal(digits)
    if abs(number.adjusted()) > 100:
        raise ValueError(digits)
    return number


def _storable(value: Any, depth: int) -> Any:
    """Escapes can spell characters that a database would refuse."""
    if isinstance(value, str):
        return _UNSTORABLE.sub("", value)
    if depth > MAX_JSON_DEPTH:
        raise RecursionError
    if isinstance(value, list):
        return [_storable(each, depth + 1) for each in value]
    if isinstance(value, dict):
        return {_storable(key, 0): _storable(each, depth + 1) for key, each in value.items()}
    return value


def _decode(content: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), None)
    start = content[:400]
    if not encoding and start.count(0) > len(start) // 4:
        encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        return content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise Refusal("not_text") from error
    # Rows pasted together from two programs can each have an encoding of their own.
    old = max(_OLD_ENCODINGS, key=lambda name: _plausibility(content[:100_000], name))
    return "".join(_decode_line(line, old) for line in content.splitlines(keepends=True))


def _plausibility(content: bytes, encoding: str) -> int:
    return len(_LIKELY.findall(content.decode(encoding, "replace")))


def _decode_line(line: bytes, old_encoding: str) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode(old_encoding, "replace")
