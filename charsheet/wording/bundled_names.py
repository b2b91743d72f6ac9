"""Translating names by those of the bundled entries and creatures, which have two."""

import json
from functools import cache

from django.conf import settings

from charsheet.wording.numbers import text
from rules.core.text import Text, fold


def translate_name(name: str) -> str:
    """Return a bundled skill's or trait's name in the reader's language, and any other as is."""
    return text(_names().get(fold(name)) or Text(name))


@cache
def creature_names() -> dict[str, Text]:
    """Return the two names of each bundled creature, by either of them."""
    files = settings.BUNDLED_SUPPLEMENTS.glob("*/creatures.json")
    names = [Text(**each["name"]) for path in files for each in json.loads(path.read_bytes())]
    return {spelling: name for name in names for spelling in (name.en, name.es)}


@cache
def _names() -> dict[str, Text]:
    files = settings.BUNDLED_SUPPLEMENTS.glob("*/supplement.json")
    documents = (json.loads(path.read_bytes()) for path in files)
    entries = (x for each in documents for kind in ("skills", "traits") for x in each.get(kind, ()))
    return {fold(entry["name"]["en"]): Text(**entry["name"]) for entry in entries}
