"""Writing back the unread keys that format version 1 kept in place of an original."""

from charsheet.formats.gcs.spellings import Json

_RANGED_KEYS = {"range", "accuracy", "shots", "rate_of_fire", "bulk", "recoil"}


def merge(written: Json, loose: Json) -> Json:
    """Return a written row with the loose keys of format version 1 put back where they were."""
    keys = (key for key in loose if key != "unsupported" and not key.endswith("(rest)"))
    whole = {key: loose[key] for key in keys} | written
    for each in loose.get("unsupported", ()):
        kind = each.get("type", "")
        if kind.endswith("_prereq"):
            listed = whole.get("prereqs") or {"type": "prereq_list", "all": True}
            whole["prereqs"] = {**listed, "prereqs": [*listed.get("prereqs", ()), each]}
        elif kind:
            key = "defaults" if kind in ("skill", "parry", "block") else "features"
            whole[key] = [*whole.get(key, ()), each]
        else:
            whole = each | whole
    ranged = (weapon for weapon in whole.get("weapons", ()) if weapon["id"][0] == "W")
    rests = (rest for rest in loose.get("weapons (rest)", ()) if _RANGED_KEYS & set(rest))
    for weapon, rest in zip(ranged, rests, strict=False):
        weapon |= {key: rest[key] for key in rest.keys() & _RANGED_KEYS}
    return whole
