"""Upgrading the old keys of rows, and of their modifiers, weapons, features and prerequisites."""

import re
from decimal import Decimal
from typing import Any

from charsheet.formats.gcs.ids import Ids, is_id
from charsheet.formats.gcs.read import old_formulas
from charsheet.formats.gcs.read.source import name_of, refusing_bad_data, walk
from charsheet.formats.gcs.spellings import NO_WEIGHT, Json

# The letters that the ids of each list may have. The first is that of a plain row.
_LETTERS = {
    "traits": "tT",
    "skills": "sSq",
    "spells": "pPr",
    "equipment": "eE",
    "other_equipment": "eE",
    "notes": "nN",
}
_MODIFIER_LETTERS = {"t": "mM", "e": "fF"}
# Before version 5 a row had a type, which is all that tells what a library holds.
_OLD_TYPES = {
    "advantage": "t",
    "trait": "t",
    "skill": "s",
    "technique": "q",
    "spell": "p",
    "ritual_magic_spell": "r",
    "equipment": "e",
    "modifier": "m",
    "eqp_modifier": "f",
    "note": "n",
}
_FLAGS = ("mental", "physical", "social", "exotic", "supernatural")
_STRINGS = (
    "tech_level",
    "legality_class",
    "base_value",
    "base_weight",
    "max_levels",
    "cost",
    "casting_cost",
    "maintenance_cost",
)
_NUMBERS = ("points", "base_points", "points_per_level", "levels", "quantity", "level", "limit")
_WEAPON_KEYS = ("strength", "reach", "parry", "block", "accuracy", "range", "rate_of_fire", "shots")
# What tells two rows apart if they have no ids.
_IDENTITY_KEYS = ("name", "description", "specialization", "notes")
_BARE_NUMBER = re.compile(r"[+-]?[\d,]{0,30}\.?\d{1,30}")
# Before this version, a container had no quantity, and counted as one.
_QUANTITIES_SINCE = 4


def rename(data: Json, **keys: str) -> None:
    """Rename keys in place, given as old="new". A value already under the new key wins."""
    for old, new in keys.items():
        if old in data:
            value = data.pop(old)
            data[new] = data.get(new) or value


class RowUpgrader:
    """An in-place upgrader of one document's rows. `own_ids` has the ids that it replaced."""

    def __init__(self, version: int, weight_unit: str) -> None:
        self.version, self.weight_unit, self.ids = version, weight_unit, Ids()
        self.own_ids: dict[str, Any] = {}

    def upgrade(self, rows: Any, listed: str) -> None:
        """Upgrade a list of rows. `listed` is the list's name, and empty for a library's."""
        with refusing_bad_data(listed or "rows"):
            for row, _ in walk(rows):
                with refusing_bad_data(name_of(row)):
                    self._row(row, _LETTERS.get(listed, "tTsSqpPreEmMfFnN"))

    def _row(self, row: Json, letters: str) -> None:
        letter = _id_letter(row, letters)
        self._identify(row, letter, " ".join(str(row.get(key, "")) for key in _IDENTITY_KEYS))
        _upgrade_common(row, letter)
        match letter.lower():
            case "t":
                _upgrade_trait(row)
            case "m":
                _upgrade_trait_modifier(row)
            case "e":
                self._item(row)
            case "s" | "q" | "p" | "r":
                _upgrade_skill(row)
        _coerce_types(row)
        for modifier, _ in walk(row.get("modifiers") if letter in "tTeE" else ()):
            self._row(modifier, _MODIFIER_LETTERS[letter.lower()])
            if answers := modifier.pop("replacements", None):
                row["replacements"] = answers | row.get("replacements", {})
        for index, weapon in enumerate(row.get("weapons", ())):
            self._weapon(weapon, row, f"{row['id']} {index}")

    def _identify(self, data: Json, letter: str, seed: str) -> None:
        """Give an object a valid, unique id in place of its old id and `type`."""
        own = data.get("id")
        data["id"] = self.ids.claim(letter, own, str(own or seed))
        data.pop("type", None)
        if own and own != data["id"]:
            self.own_ids[data["id"]] = str(own)

    def _item(self, row: Json) -> None:
        if _BARE_NUMBER.fullmatch(str(row.get("base_weight", "")).strip()):
            row["base_weight"] = f"{row['base_weight']} {self.weight_unit}"
        if _BARE_NUMBER.fullmatch(str(row.get("weight", "")).strip()):
            row["weight"] = f"{row['weight']} lb"
        if row.get("base_weight") == NO_WEIGHT and "weight" in row:
            del row["base_weight"], row["weight"]
        rename(row, value="base_value", weight="base_weight")
        if row["id"][0] == "E" and self.version < _QUANTITIES_SINCE:
            row.setdefault("quantity", 1)

    def _weapon(self, weapon: Json, owner: Json, seed: str) -> None:
        old = "w" if weapon.get("type") == "melee_weapon" else "W"
        self._identify(weapon, weapon["id"][0] if is_id(weapon.get("id"), "wW") else old, seed)
        damage = weapon.get("damage", {})
        _coerce_strings(weapon, *_WEAPON_KEYS, "bulk", "recoil")
        _coerce_strings(damage, "base")
        if (strength := damage.get("st", "")).endswith("_leveled"):
            damage |= {"st": strength.removesuffix("_leveled"), "leveled": True}
        if not weapon.get("sv") and (owner.get("can_level") or owner.get("level")):
            rename(damage, base="base_leveled")
        weapon["sv"] = weapon.get("sv") or 1
        if "usage_notes" in weapon:
            weapon["usage_notes"] = old_formulas.upgrade_note(weapon["usage_notes"])


def _id_letter(row: Json, letters: str) -> str:
    """Return the first letter of a row's id, from its present id or else its old `type`."""
    if is_id(row.get("id"), letters):
        return str(row["id"][0])
    old = str(row.get("type", ""))
    letter = _OLD_TYPES.get(old.removesuffix("_container"), "?")
    letter = letter if letter in letters else letters[0]
    return letter.upper() if old.endswith("_container") or row.get("children") else letter


def _upgrade_common(row: Json, letter: str) -> None:
    """Upgrade what every kind of row has: notes, tags, features and prerequisites."""
    row.pop("open", None)
    old, new = ("text", "markdown") if letter in "nN" else ("notes", "local_notes")
    if (words := row.pop(old, "")) and not row.get(new):
        row[new] = old_formulas.upgrade_note(words)
    tags = [tag for each in row.pop("categories", ()) for tag in _split(each, "/")]
    tags += [flag.capitalize() for flag in _FLAGS if row.pop(flag, False)]
    if new_tags := [tag for tag in dict.fromkeys(tags) if tag not in row.get("tags", ())]:
        row["tags"] = [*row.get("tags", ()), *new_tags]
    for feature in row.get("features", ()):
        _upgrade_feature(feature)
    _upgrade_prerequisite(row.get("prereqs", {}))


def _coerce_types(row: Json) -> None:
    _coerce_strings(row, *_STRINGS)
    coerce_numbers(row, *_NUMBERS)


def _coerce_strings(data: Json, *keys: str) -> None:
    data |= {key: str(data[key]) for key in keys if isinstance(data.get(key), int | Decimal)}


def coerce_numbers(data: Json, *keys: str) -> None:
    """Turn quoted numbers under the keys into `Decimal`, since GCS reads those too."""
    for key in (key for key in keys if isinstance(data.get(key), str)):
        if not _BARE_NUMBER.fullmatch(data[key].strip() or "0"):
            raise ValueError(key)
        data[key] = Decimal(data[key].replace(",", "").strip()[:30] or 0)


def _upgrade_skill(row: Json) -> None:
    """Fill in a skill's or spell's missing attribute and difficulty, and split its colleges."""
    letter, difficulty = row["id"][0], row.get("difficulty", "")
    if letter in "sp" and "/" not in difficulty:
        row["difficulty"] = f"{'dx' if letter == 's' else 'iq'}/{difficulty or 'e'}"
    elif letter in "qr" and not difficulty:
        row["difficulty"] = "a"
    if isinstance(row.get("college"), str):
        row["college"] = _split(row["college"], r"/| or ")


def _upgrade_trait(row: Json) -> None:
    _coerce_types(row)
    row.pop("allow_half_levels", None)
    if row["id"][0] == "T":
        row.pop("weapons", None)
    if row.get("container_type") == "race":
        row["container_type"] = "ancestry"
    if row["id"][0] == "t" and (row.get("levels") or row.get("points_per_level")):
        row["can_level"] = True


def _upgrade_trait_modifier(row: Json) -> None:
    cost, kind = row.pop("cost", 0), row.pop("cost_type", "")
    if (cost or kind == "multiplier") and not row.get("cost_adj"):
        row["cost_adj"] = {"points": "{}", "multiplier": "x{}"}.get(kind, "{}%").format(cost)


def _upgrade_feature(feature: Json) -> None:
    rename(feature, category="tags")
    if place := feature.pop("location", ""):
        feature["locations"] = list(dict.fromkeys([*feature.get("locations", ()), place]))
    if feature["type"].startswith("weapon_"):
        rename(feature, per_level="per_die")


def _upgrade_prerequisite(prerequisite: Json) -> None:
    if prerequisite.get("type") == "advantage_prereq":
        prerequisite["type"] = "trait_prereq"
    if prerequisite.get("sub_type") == "category":
        prerequisite["sub_type"] = "tag"
    for part in prerequisite.get("prereqs", ()):
        _upgrade_prerequisite(part)


def _split(words: str, separator: str) -> list[str]:
    return [each.strip() for each in re.split(separator, words) if each.strip()]
