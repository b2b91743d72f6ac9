"""What Charsheet's own files share: JSON that says which format and version it is."""

import json
from typing import Any

from charsheet.formats.decoding import MAX_JSON_VALUES, check_size, is_json, read_json, read_text
from rules.core.refusals import Refusal

MAX_MEGABYTES = 50


def read_document(content: bytes, most_values: int = MAX_JSON_VALUES) -> dict[str, Any]:
    """Parse a file that must be a JSON object, or raise a Refusal."""
    check_size(content, MAX_MEGABYTES)
    text = read_text(content).text
    if text.lstrip().startswith("<") and "<character" in text[:1000]:
        raise Refusal("older_gcs")
    may_be_object = text.lstrip().startswith("{") or (is_json(text) and text.lstrip()[0] != "[")
    document = read_json(text, most_values) if may_be_object else None
    if not isinstance(document, dict):
        raise Refusal("foreign_file")
    return document


def read_body(document: dict[str, Any], format: str, version: int) -> dict[str, Any]:
    """Check a document's format and version, and return its other keys."""
    found = document.get("version")
    if document.get("format") != format or not isinstance(found, int) or found < 1:
        raise Refusal("foreign_file")
    if found > version:
        raise Refusal("newer_file", version=found, known=version)
    return {name: value for name, value in document.items() if name not in ("format", "version")}


def write_document(body: dict[str, Any], format: str, version: int) -> bytes:
    document = {"format": format, "version": version, **body}
    return json.dumps(document, ensure_ascii=False, indent=1).encode()
