"""Reading criteria, defaults and prerequisites."""

from typing import Any

from charsheet.formats.gcs.read.source import Source, kilograms, text
from charsheet.formats.gcs.spellings import NEGATIONS, SPELL_PREREQUISITES, Json
from rules.core.refusals import Refusal

_ANYTHING = {"compare": "contains"}
_TEXT_COMPARISONS = {*NEGATIONS, *NEGATIONS.values()}
_NUMBER_COMPARISONS = ("is", "is_not", "at_least", "at_most")
_DEFAULT_KEYS = {
    *("type", "name", "specialization", "modifier", "when_tl"),
    # Stored results.
    *("level", "adjusted_level", "points"),
}
_PREREQUISITE_KEYS = {
    *("type", "has", "all", "prereqs", "when_tl", "name", "notes", "tags", "level", "script"),
    *("specialization", "optional_specialization"),
    *("which", "combined_with", "qualifier", "sub_type", "quantity"),
}


def match(criterion: Any) -> Json:
    """Read a text criterion. As in GCS, a comparison that is not known accepts anything."""
    compare = (criterion or {}).get("compare")
    if compare not in _TEXT_COMPARISONS:
        return _ANYTHING
    words, negated = criterion.get("qualifier", ""), compare in NEGATIONS
    return {"words": words, "compare": NEGATIONS.get(compare, compare), "negated": negated}


def bound(criterion: Any) -> Json:
    """Read a number criterion. A comparison that is not known accepts anything."""
    if (criterion or {}).get("compare") not in _NUMBER_COMPARISONS:
        return {"compare": "any"}
    return {"number": criterion.get("qualifier", 0), "compare": criterion["compare"]}


def read_default(data: Json, source: Source) -> Json | None:
    """Read a default. If it names no one skill exactly, report it and return None."""
    source.report_other_keys(data, _DEFAULT_KEYS)
    kind = str(data.get("type", "")).strip().lower()
    read: Json = {"modifier": int(data.get("modifier", 0))}
    read["tech_level"] = bound(data.get("when_tl"))
    if kind not in ("skill", "parry", "block"):
        return {**read, "attribute": kind}
    name, specialization = (_criterion(data.get(key)) for key in ("name", "specialization"))
    if not _is_exact(name):
        source.report(Refusal("gcs_loose_default"))
        return None
    read |= {"skill": text(name["words"]), "defense": "" if kind == "skill" else kind}
    if _is_exact(specialization):
        return {**read, "specialization": text(specialization["words"])}
    return {**read, "among": specialization}


def read_defaults(source: Source, listed: Any) -> list[Json]:
    return [read for each in listed if (read := read_default(each, source))]


def _criterion(written: Any) -> Json:
    """Read a text criterion, or the plain string that older files have in its place."""
    if isinstance(written, str):
        written = {"compare": "is", "qualifier": written} if written else None
    return match(written)


def _is_exact(read: Json) -> bool:
    return read["compare"] == "is" and not read["negated"]


def read_prerequisites(source: Source) -> list[Json]:
    whole = _prerequisite({**source.take("prereqs", {}), "type": "prereq_list"}, source)
    if whole and whole["kind"] == "all" and whole["tech_level"]["compare"] == "any":
        return list(whole["parts"])
    return [whole] if whole and whole.get("parts", True) else []


def _prerequisite(data: Json, source: Source) -> Json | None:
    source.report_other_keys(data, _PREREQUISITE_KEYS)
    has, name = bool(data.get("has")), match(data.get("name"))
    match kind := data.get("type", "").removesuffix("_prereq"):
        case "prereq_list":
            parts = [_prerequisite(each, source) for each in data.get("prereqs") or ()]
            # One that can't be checked may be the one that is met.
            known = [*filter(None, parts)] if data.get("all") or all(parts) else []
            kind = "all" if data.get("all") else "any"
            return {"kind": kind, "parts": known, "tech_level": bound(data.get("when_tl"))}
        case "trait" | "skill":
            detail = match(data.get("notes" if kind == "trait" else "specialization"))
            read = {"kind": kind, "has": has, "name": name, "detail": detail}
            optional = match(data.get("optional_specialization"))
            return {**read, "bound": bound(data.get("level")), "optional_specialization": optional}
        case "attribute":
            which = [data[key] for key in ("which", "combined_with") if data.get(key)]
            score = bound(data.get("qualifier"))
            return {"kind": kind, "has": has, "attributes": which, "bound": score}
        case "spell":
            by = data.get("sub_type", "name")
            name = match(None if by in ("any", "college_count") else data.get("qualifier"))
            kind = SPELL_PREREQUISITES.get(by, "spell")
            return {"kind": kind, "has": has, "name": name, "bound": bound(data.get("quantity"))}
        case "contained_weight" | "contained_quantity":
            limit = bound(data.get("qualifier"))
            number = limit.get("number", 0)
            number = kilograms(number) if kind == "contained_weight" else number
            return {"kind": kind, "has": has, "bound": {**limit, "number": number or 0}}
        case "equipped_equipment":
            return {"kind": "equipped", "name": name, "detail": match(data.get("tags"))}
    source.report(Refusal("gcs_prerequisite"))
    return None
