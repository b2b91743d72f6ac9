"""What GCS needs of a sheet to load it whole, and what Foundry's Game Aid needs to import it."""

import json
import re
from base64 import b64decode
from datetime import datetime

WHOLE = re.compile(
    r"version|SM|cr|frequency|(max_)?uses|prereq_count|sv|slots|hit_penalty|dr_bonus"
)
DECIMAL = re.compile(
    r"(total_|base_)?points|adj|points_per_level|levels|quantity|amount|modifier|limit"
    r"|cost_per_point|armor_divisor"
)
STRING = re.compile(
    r"age|tech_level|legality_class|base(_value|_weight)?|max_levels|(casting_|maintenance_)?cost"
    r"|cost_adj|weight|strength|reach|parry|block|accuracy|range|rate_of_fire|shots|bulk|recoil"
)
LETTERS = {
    "traits": "tT",
    "skills": "sqS",
    "spells": "prP",
    "equipment": "eE",
    "other_equipment": "eE",
    "notes": "nN",
}
WEIGHT = r"-?\d+(\.\d+)? (lb|#|oz|t|tn|kg|g)"
TABLE_NAMES = {"Eyes", "Skull", "Face", "Torso", "Groin", "Hand", "Foot", "Neck", "Vitals"} | {
    f"{side} {limb}" for side in ("Right", "Left") for limb in ("Arm", "Leg")
}


def flatten(rows):
    for row in rows or ():
        yield row
        yield from flatten(row.get("children"))


def no_key_twice(pairs):
    assert len(dict(pairs)) == len(pairs)
    return dict(pairs)


def checked(content):
    sheet = json.loads(content.decode("utf-8"), object_pairs_hook=no_key_twice)
    check_types(sheet)
    check_the_top(sheet)
    check_settings(sheet)
    ids = [(sheet["id"], "A")]
    for listed, letters in LETTERS.items():
        for row in flatten(sheet.get(listed)):
            check_row(row)
            ids += [(row["id"], letters), *((each["id"], "wW") for each in row.get("weapons", ()))]
            of_modifiers = "mM" if listed == "traits" else "fF"
            ids += [(each["id"], of_modifiers) for each in flatten(row.get("modifiers"))]
    assert all(re.fullmatch(rf"[{letters}][A-Za-z0-9_-]{{16}}", id) for id, letters in ids), ids
    assert len(dict(ids)) == len(ids)
    return sheet


def check_types(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        assert value is not None, key
        if WHOLE.fullmatch(str(key)):
            assert type(value) is int, key
        elif DECIMAL.fullmatch(str(key)) and not isinstance(value, dict):
            assert type(value) in (int, float), key
            assert round(value, 4) == value, key
        elif STRING.fullmatch(str(key)):
            assert isinstance(value, str), key
        elif key in ("when", "created_date", "modified_date"):
            assert datetime.fromisoformat(value).tzinfo
        if isinstance(value, dict | list) and key not in ("replacements", "dr"):
            check_types(value)


def check_the_top(sheet):
    assert sheet["version"] == 5
    assert {"profile", "created_date", "modified_date"} <= sheet.keys()
    assert sum(each.get("points", 0) for each in sheet["points_record"]) == sheet["total_points"]
    assert re.fullmatch(r"[\d.]+ lb", sheet["calc"]["basic_lift"])
    assert [len(sheet["calc"][key]) for key in ("move", "dodge")] == [5, 5]
    assert {"thrust", "swing"} <= sheet["calc"].keys()
    assert re.fullmatch(WEIGHT, sheet["profile"].get("weight", "1 lb").replace(",", ""))
    b64decode(sheet["profile"].get("portrait", ""), validate=True)


def check_settings(sheet):
    settings, scores = sheet["settings"], sheet["attributes"]
    assert settings["modifiers_display"]
    assert settings["notes_display"]
    assert [each["attr_id"] for each in scores] == [each["id"] for each in settings["attributes"]]
    for definition, score in zip(settings["attributes"], scores, strict=True):
        assert "separator" not in definition["type"]
        assert "$sm" not in definition.get("base", "")
        assert all(isinstance(each["value"], str) for each in definition.get("thresholds", ()))
        assert {"value", "points"} <= score["calc"].keys()
        assert ("current" in score["calc"]) == definition["type"].startswith("pool")
    body = settings["body_type"]
    assert body["name"]
    assert all("all" in x["calc"]["dr"] and x["calc"]["roll_range"] for x in body["locations"])


def check_row(row):
    letter = row["id"][0]
    assert letter.isupper() or "children" not in row
    assert row.get("container_type") != "ancestry"
    assert row.get("prereqs", {"type": "prereq_list"})["type"] == "prereq_list"
    if letter in "tT":
        assert "points" in row["calc"]
    if letter in "sqpr":
        assert row["difficulty"]
        assert {"level", "rsl"} <= row["calc"].keys()
    if letter in "eE":
        assert re.fullmatch(r"-?[\d.]+ lb", row["calc"]["extended_weight"])
        assert "extended_value" in row["calc"]
        assert ("weight" in row) == ("base_weight" in row)
        assert row.get("equipped") is not False
    for modifier in flatten(row.get("modifiers")):
        assert modifier.get("notes") == modifier.get("local_notes")
    for weapon in row.get("weapons", ()):
        assert weapon["sv"] == 1
        assert {"level", "damage"} <= weapon["calc"].keys()
        for defense in ("parry", "block"):
            can = weapon["id"][0] == "w" and weapon.get(defense, "No") not in ("No", "-", "")
            assert (defense in weapon["calc"]) == can


def without(node, *keys):
    if isinstance(node, list):
        return [without(each, *keys) for each in node]
    if not isinstance(node, dict):
        return node
    return {key: without(each, *keys) for key, each in node.items() if key not in keys}
