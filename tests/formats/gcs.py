"""Small GCS files of our own."""

import json
from itertools import count

from charsheet.formats.character_file import read_character
from charsheet.formats.results import sheet_results
from rules.sheet import compute

_numbers = count()


def row(letter, name, **fields):
    key = "description" if letter in "eE" else "name"
    return {"id": f"{letter}{next(_numbers):016}", key: name, **fields}


def is_(qualifier):
    return {"compare": "is", "qualifier": qualifier}


def at_least(qualifier):
    return {"compare": "at_least", "qualifier": qualifier}


def skill(name, difficulty="dx/a", points=1, **fields):
    return row("s", name, difficulty=difficulty, points=points, **fields)


def from_skill(name, modifier=0, **fields):
    return {"type": "skill", "name": name, "modifier": modifier, **fields}


def modifier(cost, **fields):
    return row("m", f"Modifier {cost}", cost_adj=cost, **fields)


def gear(name, letter="e", **fields):
    return row(letter, name, **{"quantity": 1, "equipped": True, **fields})


def weapon(damage, letter="w", **fields):
    return {"id": row(letter, "")["id"], "sv": 1, "damage": damage, **fields}


def granting(*features, **fields):
    return row("t", "Gift", features=list(features), **fields)


def needing(*prereqs, all=True):
    return {"type": "prereq_list", "all": all, "prereqs": list(prereqs)}


def sheet_file(profile=None, bought=None, **lists):
    attributes = [{"attr_id": id, "adj": adj} for id, adj in (bought or {}).items()]
    document = {"version": 5, "total_points": 500, "attributes": attributes, **lists}
    return json.dumps({**document, "profile": {"name": "Ana", **(profile or {})}}).encode()


def library_file(*rows):
    return json.dumps({"version": 5, "rows": rows}).encode()


def computed(**parts):
    return compute(read_character(sheet_file(**parts)).character)


def figures(section, figure, **parts):
    """One figure of each row of a section, in order. The four unarmed attacks are left out."""
    rows = sheet_results(computed(**parts))[section]
    return [each.get(figure) for key, each in rows.items() if not key.startswith("unarmed")]
