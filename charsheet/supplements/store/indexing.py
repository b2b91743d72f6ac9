"""The columns that are derived from an entry, for searching, filtering and sorting."""

import json
import re
from collections.abc import Iterable
from hashlib import sha256
from typing import Any, get_args

from charsheet.supplements.models import Entry
from rules import entries, traits
from rules.core.text import Text, fold
from rules.gear import Item, comparing
from rules.skills import Difficulty, Skill, SkillRow
from rules.skills.spells import college_name

# A row of a PostgreSQL index holds about 2,700 bytes.
NAME_BYTES, KEYWORD_BYTES = 400, 1_600
COLUMNS = (
    *("shelf", "category", "name_en", "name_es", "keywords", "tags", "colleges", "properties"),
    *("attribute", "points", "damage", "distance", "weight", "price"),
    *("protection", "difficulty", "casting_cost"),
)


def edition_of(data: Any) -> str:
    """Return a short hash of an entry's JSON, by which a sheet tells that its copy is outdated."""
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def as_lines(names: Iterable[str]) -> str:
    """Put each name between newlines, so that a query can match a whole one."""
    return "".join(f"\n{' '.join(name.split())}\n" for name in names)


def fill_columns(row: Entry, entry: entries.Entry) -> Entry:
    """Set a row's derived columns from `entry`, as a sheet would copy it, and return the row."""
    row.shelf = row.category = row.kind
    row.name_en, row.name_es = (
        _truncate(fold(entry.title.read(x)), NAME_BYTES) for x in ("en", "es")
    )
    row.tags, row.properties = as_lines(entry.tags), ""
    names = [entry.title, *map(Text, entry.tags)]
    match entry:
        case Item():
            _index_item(row, entry)
            names += [entry.ammunition, entry.material]
        case Skill():
            _index_skill(row, entry)
            names += [*entry.specializations, *map(college_name, entry.colleges)]
        case traits.Trait():
            row.points = traits.initial_cost(entry)
            row.category = traits.category(row.points)
        case entries.EntryModifier():
            row.properties = entry.of
    spellings = dict.fromkeys(each for name in names for each in sorted(name.spellings))
    row.keywords = _truncate(f" {' '.join(spellings)}", KEYWORD_BYTES)
    return row


def _truncate(words: str, most_bytes: int) -> str:
    return words.encode()[:most_bytes].decode(errors="ignore")


def _index_skill(row: Entry, skill: Skill) -> None:
    shelves = {"spell": "spells", "ritual": "spells", "technique": "techniques"}
    row.shelf = row.category = shelves.get(skill.kind, "skills")
    row.attribute, row.points = skill.attribute, SkillRow.first(skill).points
    row.colleges = as_lines(skill.colleges)
    row.difficulty = get_args(Difficulty).index(skill.difficulty)
    cost = re.match("[0-9]{1,9}", skill.facts_by_name.get("casting_cost", ""))
    row.casting_cost = int(cost[0]) if cost else None


def _index_item(row: Entry, item: Item) -> None:
    properties = {"ranged" if attack.ranged else "melee" for attack in item.attacks}
    properties |= {each.id for attack in item.attacks for each in attack.properties}
    row.shelf = row.category = item.kind
    row.properties = f" {' '.join(sorted(properties))} "
    blow = comparing.typical_blow(item)
    figures = (
        blow.damage.dice.mean if blow else None,
        comparing.longest_range(item),
        item.weight,
        item.price,
        item.shield_bonus if item.kind == "shield" else item.dr,
    )
    row.damage, row.distance, row.weight, row.price, row.protection = (
        None if figure is None else float(figure) for figure in figures
    )
