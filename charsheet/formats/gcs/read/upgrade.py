"""Upgrading a document of any version that GCS reads, so that one reader serves them all.

Keys changed within version 5 too, so this goes by the keys and not by the version. A new key wins
over its old one. Stored results stay, to be compared.
"""

from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from itertools import islice
from typing import Any

from charsheet.formats.gcs.read import old_formulas
from charsheet.formats.gcs.read.source import refusing_bad_data, walk
from charsheet.formats.gcs.read.upgrade_rows import RowUpgrader, coerce_numbers, rename
from charsheet.formats.gcs.spellings import LISTS, VERSION, Json
from rules.core import limits
from rules.core.refusals import Refusal

OLDEST_VERSION = 2
_OLD_DATES = ("%b %d, %Y, %I:%M %p", "%b %d, %Y %I:%M %p", "%b %d, %Y")


def upgrade(document: Json) -> dict[str, Any]:
    """Upgrade a document in place. Return the file's own ids, by those that replaced them."""
    version = _check_version(document)
    with refusing_bad_data("settings"):
        rename(document, advantages="traits")
        _check_length(document)
        _drop_nulls(document)
        _upgrade_numbers(document)
        rename(document, hit_locations="body_type")
        settings = document.get("settings", {})
        _upgrade_settings(settings)
        _upgrade_profile(document.get("profile", {}))
        _upgrade_dates(document)
    rows = RowUpgrader(version, settings.get("default_weight_units", "lb"))
    for name in (*LISTS, "notes"):
        rows.upgrade(document.get(name), name)
    rows.upgrade(document.get("rows"), "")
    document.pop("type", None)
    document["version"] = VERSION
    return rows.own_ids


def upgrade_rules(document: Json) -> Json:
    """Upgrade an .attr or a .body file, and return it in the form of a sheet's settings."""
    _check_version(document)
    with refusing_bad_data("settings"):
        _drop_nulls(document)
        rename(document, rows="attributes", attribute_settings="attributes")
        document.pop("version")
        settings = {"body_type": document} if "locations" in document else document
        _upgrade_settings(settings)
    return {key: settings[key] for key in ("attributes", "body_type") if settings.get(key)}


def _check_version(document: Json) -> int:
    version = document.get("version")
    if not isinstance(version, int):
        raise Refusal("foreign_file")
    if version > VERSION:
        raise Refusal("newer_file", version=version, known=VERSION)
    if version < OLDEST_VERSION:
        raise Refusal("older_gcs")
    return version


def _check_length(document: Json) -> None:
    """Refuse too many rows. It runs first, so that a file of a million is refused at once."""
    for section in set(LISTS.values()):
        lists = (document.get(name) for name in LISTS if LISTS[name] == section)
        if any(islice((row for rows in lists for row in walk(rows)), limits.ROWS, None)):
            raise Refusal("too_many_rows", limit=limits.ROWS)


def _upgrade_numbers(document: Json) -> None:
    coerce_numbers(document, "total_points")
    for each in (*document.get("points_record", ()), *document.get("attributes", ())):
        coerce_numbers(each, "points", "adj", "damage")


def _drop_nulls(node: Any) -> None:
    if isinstance(node, dict):
        for key in [key for key, value in node.items() if value is None]:
            del node[key]
    for each in node.values() if isinstance(node, dict) else node:
        if isinstance(each, dict | list):
            _drop_nulls(each)


def _upgrade_settings(settings: Json) -> None:
    rename(settings, hit_locations="body_type")
    rename(settings, show_advantage_modifier_adj="show_trait_modifier_adj")
    for attribute in settings.get("attributes", ()):
        if (old := attribute.pop("attribute_base", "")) != "" and not attribute.get("base"):
            attribute["base"] = old_formulas.upgrade_formula(old)
        for threshold in attribute.get("thresholds", ()):
            _upgrade_threshold(threshold, attribute["id"])


def _upgrade_threshold(threshold: Json, pool: str) -> None:
    times, over, plus = (
        Decimal(threshold.pop(key, 0)) for key in ("multiplier", "divisor", "addition")
    )
    oldest = f"round($self * {times} / {over or 1} + {plus})" if times else plus
    old = threshold.pop("expression", "") or oldest
    threshold["value"] = str(threshold.get("value") or old_formulas.upgrade_formula(old, pool))


def _upgrade_profile(profile: Json) -> None:
    for key in ("age", "tech_level"):
        if key in profile:
            profile[key] = str(profile[key])


def _upgrade_dates(document: Json) -> None:
    """Put dates into ISO format. One that can't be read is dropped, as GCS would refuse it."""
    records = document.get("points_record", ())
    places = [(document, "created_date"), (document, "modified_date")]
    for holder, key in (*places, *((each, "when") for each in records)):
        if date := _parse_date(str(holder.pop(key, ""))):
            holder[key] = date.replace(tzinfo=date.tzinfo or UTC).isoformat(timespec="seconds")


def _parse_date(written: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(written)
    for pattern in _OLD_DATES:
        with suppress(ValueError):
            return datetime.strptime(" ".join(written.split()), pattern).replace(tzinfo=UTC)
    return None
