"""Writing criteria, defaults and prerequisites."""

from collections.abc import Iterable

from charsheet.formats.gcs.spellings import NEGATIONS, SPELL_PREREQUISITES, Json, inverse
from charsheet.formats.gcs.write.names import Names, compact, weight
from rules.attributes.defaults import Default
from rules.core.criteria import ANYTHING, Bound, Match
from rules.core.text import Text
from rules.entries.prerequisites import Prerequisite


def match(test: Match, names: Names, among: str = "") -> Json | None:
    """Return a text test as a GCS criterion. `among` is the kind of row that it names."""
    if test == ANYTHING:
        return None
    words = names.respell(among, Text(test.words)) if test.compare == "is" else test.words
    compare = inverse(NEGATIONS)[test.compare] if test.negated else test.compare
    return compact({"compare": compare, "qualifier": words})


def bound(test: Bound) -> Json | None:
    """Return a number test as a GCS criterion, or None if it accepts anything."""
    written = compact({"compare": test.compare, "qualifier": test.number})
    return None if test.compare == "any" else written


def write_default(each: Default, names: Names) -> Json:
    written = {"type": each.attribute, "modifier": each.modifier, "when_tl": bound(each.tech_level)}
    if each.skill:
        wanted = each.specialization
        named = wanted and names.respell("specializations", wanted)
        written |= {
            "type": each.defense or "skill",
            "name": names.respell("skills", each.skill),
            "specialization": named or match(each.among if wanted is None else Match(), names),
        }
    return compact(written, "type")


def write_defaults(listed: Iterable[Default], names: Names) -> list[Json]:
    return [write_default(each, names) for each in listed]


def write_prerequisites(listed: tuple[Prerequisite, ...], names: Names) -> Json | None:
    is_a_list = len(listed) == 1 and listed[0].kind == "any"
    whole = listed[0] if is_a_list else Prerequisite(kind="all", parts=listed)
    return _prerequisite(whole, names) if listed else None


def _prerequisite(need: Prerequisite, names: Names) -> Json:
    kind, limit = need.kind, bound(need.bound)
    written: Json = {"type": f"{kind}_prereq", "has": need.has}
    match kind:
        case "all" | "any":
            parts = [_prerequisite(each, names) for each in need.parts]
            written = {"type": "prereq_list", "all": kind == "all", "prereqs": parts}
            written["when_tl"] = bound(need.tech_level)
        case "trait" | "skill":
            detail = "notes" if kind == "trait" else "specialization"
            written |= {"name": match(need.name, names, f"{kind}s"), "level": limit}
            written[detail] = match(need.detail, names, f"{detail}s")
            written["optional_specialization"] = match(need.optional_specialization, names)
        case "attribute":
            written |= dict(zip(("which", "combined_with"), need.attributes, strict=False))
            written["qualifier"] = limit
        case "contained_weight":
            written["qualifier"] = limit and {**limit, "qualifier": weight(need.bound.number)}
        case "contained_quantity":
            written["qualifier"] = limit
        case "equipped":
            written = {"type": "equipped_equipment", "name": match(need.name, names, "items")}
            written["tags"] = match(need.detail, names)
        case _:
            by = inverse(SPELL_PREREQUISITES)[kind]
            name = match(need.name, names, "skills" if by == "name" else "")
            written |= {"type": "spell_prereq", "qualifier": name, "quantity": limit}
            written["sub_type"] = "any" if by == "name" and not name else by
    return compact(written, "has", "all")
