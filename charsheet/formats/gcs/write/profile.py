"""Writing a sheet's profile, notes and points record."""

import re
from collections.abc import Iterator
from datetime import date

from charsheet.formats.gcs import third_party
from charsheet.formats.gcs.ids import Ids
from charsheet.formats.gcs.read.sheets import read_ledger, read_profile
from charsheet.formats.gcs.read.source import Source, first_number, walk
from charsheet.formats.gcs.spellings import PROFILE_FIELDS, Json
from charsheet.formats.gcs.write.names import compact
from rules.character import Character, Ledger

# GCS refuses the whole file for a height or a weight that it can't read.
_NUMBER = r"\d[\d,]*(\.\d+)?"
_MEASURES = {
    "height": re.compile(rf"{_NUMBER} ?(in|ft|yd|mi|cm|m|km)|(?=.)(\d+' ?)?({_NUMBER}\")?"),
    "weight": re.compile(rf"{_NUMBER} ?(lb|#|oz|t|tn|kg|g)"),
}
_DATED = re.compile(r"(?P<reason>.*) \((?P<day>\d{4}-\d\d-\d\d)\)", re.DOTALL)


def write_profile(character: Character, original: Json) -> tuple[Json, str]:
    """Return GCS's profile, and the rest of the description.

    A line of the description such as "Age: 31" goes into the profile's key for it.
    """
    ruleset, looks, rest = character.build.ruleset, {}, []
    for line in character.profile.description.split("\n"):
        label, _, fact = line.partition(": ")
        key = label.lower()
        fits = fact and (key not in _MEASURES or _MEASURES[key].fullmatch(fact))
        if key in PROFILE_FIELDS and key not in looks and fits:
            looks[key] = fact
        else:
            rest.append(line)
    level = original.get("tech_level", "")
    if int(first_number(level) or 0) != ruleset.tech_level:
        level = str(ruleset.tech_level)
    others = {key: value for key, value in original.items() if key not in PROFILE_FIELDS}
    own = {"name": character.profile.name, "SM": ruleset.size, "tech_level": level, **looks}
    return compact(others | own, "name"), "\n".join(rest).strip()


def notes(own: str, original: list[Json], extras: Json, ids: Ids, seed: str) -> Iterator[Json]:
    """Yield the imported notes, updated from our text, then one for new text and each extra."""
    original = [row for row in original if not third_party.our_data(row)]
    added = _distribute_text([row for row, _ in walk(original)], own)
    for row, _ in walk(original):
        row["id"] = ids.claim(row["id"][0], row["id"], f"{seed} {row['id']}")
    yield from (row for row in original if row.get("markdown") != "" or row.get("children"))
    for holds, words in {"notes": added, **extras}.items():
        if words:
            note = {"id": ids.claim("n", "", f"{seed} {holds}"), "markdown": words}
            told = holds == "told" and words
            third_party.add_data(note, holds=holds == "description" and holds, told=told)
            yield note


def _distribute_text(rows: list[Json], own: str) -> str:
    """Give each of GCS's notes its part of our one text, and return what is left at the end.

    A note whose words are still there stays as it was. The words between two such go to the first
    of the notes that were between them.
    """
    rest, edited = f"\n\n{own}\n\n", list[Json]()
    for row in rows:
        words = read_profile(Source({}, []), [{**row, "children": []}])["notes"]
        before, found, after = rest.partition(f"\n\n{words}\n\n")
        if words and found and (edited or not before.strip()):
            _rewrite(edited, before.strip("\n"))
            rest, edited = f"\n\n{after}", []
        elif words:
            edited.append(row)
    _rewrite(edited, rest.strip("\n"))
    return "" if edited else rest.strip("\n")


def _rewrite(rows: list[Json], words: str) -> None:
    """Put the words in the first of the notes, and empty the others."""
    for row in rows:
        reference = f" ({row.get('reference')})"
        if not words.endswith(reference):
            row.pop("reference", None)
        row["markdown"], words = words.removesuffix(reference), ""


def points_record(ledger: Ledger, original: list[Json], total: int, made: str) -> list[Json]:
    """Return the ledger as GCS's points record, newest first, or the original if it still fits.

    An award is dated `made`, unless its reason ends in the date that it was imported with.
    """
    awards = sorted(ledger.awards.values(), key=lambda award: award.position)
    read = [(x["points"], x["reason"]) for x in read_ledger(original, total)["awards"].values()]
    is_the_same = read == [(award.points, award.reason) for award in awards]
    if is_the_same and sum(each.get("points", 0) for each in original) == total and original:
        return [{"when": made, **each} for each in original]
    record: list[Json] = []
    for award in awards:
        dated = _DATED.fullmatch(award.reason)
        when = f"{dated['day']}T00:00:00Z" if dated and _is_date(dated["day"]) else made
        reason = dated["reason"] if dated else award.reason
        record.append({"when": when, "points": award.points, "reason": reason})
    first = min([made, *(each["when"] for each in (*record, *original) if "when" in each)])
    record.insert(0, {"when": first, "points": ledger.starting_points, "reason": "Initial points"})
    return [compact(each, "points") for each in sorted(record, key=lambda x: x["when"])[::-1]]


def _is_date(written: str) -> bool:
    try:
        return bool(date.fromisoformat(written))
    except ValueError:
        return False
