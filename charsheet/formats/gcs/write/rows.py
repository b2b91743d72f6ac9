"""Writing a sheet's lists of traits, skills, spells and equipment."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from charsheet.formats import values
from charsheet.formats.gcs import originals, third_party
from charsheet.formats.gcs.ids import Ids, is_id
from charsheet.formats.gcs.read import entries as reading_entries
from charsheet.formats.gcs.read.features import bonus
from charsheet.formats.gcs.read.rows import read_row
from charsheet.formats.gcs.read.source import Source, refusing_bad_data
from charsheet.formats.gcs.spellings import SKILL_KINDS, Json, inverse
from charsheet.formats.gcs.write import calc, criteria, entries, extra_notes, loose_keys, weapons
from charsheet.formats.gcs.write.names import Names, compact
from rules.core.refusals import Refusal
from rules.entries import EntryModifier, RowTree, placeholders
from rules.sheet import Sheet

_WRITERS: dict[str, Callable[[Any, str, Names], Json]] = {
    "traits": entries.write_trait,
    "skills": entries.write_skill,
    "items": entries.write_item,
}


class WrittenRows:
    """A sheet's rows as GCS objects: nested in `lists`, and by our keys in `written`."""

    def __init__(self, sheet: Sheet, language: str, ids: Ids) -> None:
        self.sheet, self.ids = sheet, ids
        self.names, self.as_read = Names(language, sheet.character.build), Names(language)
        # By our keys.
        self.written: dict[str, Json] = {}
        self.lists: dict[str, list[Json]] = defaultdict(list)
        for section in _WRITERS:
            nest = RowTree(getattr(sheet.character.build, section))
            for key in nest.top:
                self._place(section, key, nest, ("", None))

    def _place(self, section: str, key: str, nest: RowTree, outer: tuple[str, Json | None]) -> None:
        """Write a row and its contents into their list or their container.

        `outer` is the list that its container went into, and that container.
        """
        line = getattr(self.sheet, section)[key]
        listed = _list_name(section, key, nest, self.sheet)
        letter = _id_letter(section, line, listed, holds=bool(nest.children(key)))
        row = self.written[key] = self._row(section, line, self.ids.claim(letter, key, key))
        is_inside = outer[1] is not None and outer[0] == listed
        siblings = outer[1].setdefault("children", []) if outer[1] and is_inside else None
        container = self.sheet.items.get(line.row.parent)
        # An original says "equipped" only where that has no effect, and it must still have none.
        is_dormant = listed == "other_equipment" or (container and not container.ready)
        if section == "items" and not is_dormant and line.whereabouts != "ready":
            row.pop("equipped", None)
        (self.lists[listed] if siblings is None else siblings).append(row)
        for child in nest.children(key):
            self._place(section, child, nest, (listed, row) if letter.isupper() else outer)

    def _row(self, section: str, line: Any, id: str) -> Json:
        row, write = line.row, _WRITERS[section]
        chosen = {"id": id, **compact(_choices(section, line, self.names))}

        def unchanged(original: Json) -> Json:
            bare = {**original, **chosen, "modifiers": []}
            return write(read_row(section, Source(bare, [])), line.key, self.as_read)

        written = _overlay(row.entry.kept, unchanged, write(row, line.key, self.names), chosen)
        for at, weapon in enumerate(written.get("weapons", ())):
            weapon["id"] = self.ids.claim(weapon["id"][0], weapon["id"], f"{line.key} {at}")
            weapon["calc"] = weapons.calc(self.sheet.attacks[f"{line.key}-{at}"], weapon)
        written["modifiers"] = self._modifiers(line, written.get("modifiers", ()), id[0])
        if told := extra_notes.row_notes(line, self.names):
            written["local_notes"] = "\n".join(filter(None, (written.get("local_notes"), told)))
            third_party.add_data(written, told=told)
        written["calc"] = calc.for_row(line)
        if row.answers or "<script>" in written.get("local_notes", ""):
            notes = f"{self.names(row.entry.description)}\n{told}".strip()
            written["calc"] |= compact({"resolved_notes": notes})
        return {key: value for key, value in written.items() if value not in ([], {})}

    def _modifiers(self, line: Any, outline: Any, owner: str) -> list[Json]:
        """Write a row's modifiers in the groups that they came in. Those added since go last."""
        letter = {"t": "m", "e": "f"}.get(owner.lower())
        listed = [x for x in line.row.entry.modifiers if x.id != reading_entries.FREQUENCY]
        left = dict(enumerate(listed if letter else ()))
        places = {each.id: at for at, each in left.items()}

        def written(at: int) -> Json:
            id = self.ids.claim(str(letter), left[at].id, f"{line.key} modifier {at}")
            return self._modifier(left.pop(at), id, line.row.answers)

        def grouped(rows: Any) -> Iterator[Json]:
            for row in rows:
                if "children" in row:
                    id = self.ids.claim(str(letter).upper(), row["id"], f"{line.key} {row['id']}")
                    yield {**row, "id": id, "children": list(grouped(row["children"]))}
                elif places.get(row["id"]) in left:
                    yield written(places[row["id"]])

        return [*grouped(outline), *map(written, list(left))]

    def _modifier(self, entry: EntryModifier, id: str, answers: Any) -> Json:
        chosen = compact({"id": id, "levels": entry.levels, "disabled": not entry.enabled})

        def unchanged(original: Json) -> Json:
            read = reading_entries.read_modifier(Source({**original, **chosen}, []))
            filled = placeholders.fill_blanks(values.load(EntryModifier, read), answers)
            return entries.write_modifier(filled, id, self.as_read)

        own = entries.write_modifier(entry, id, self.names)
        return _overlay(entry.kept, unchanged, own, chosen)


def _overlay(kept: str, unchanged: Callable[[Json], Json], own: Json, chosen: Json) -> Json:
    """Lay our changes and the player's choices over the imported original, if one was kept.

    `own` is what we write now, and `unchanged` gives what we would write of the original.
    """
    original, loose = originals.load(kept)
    try:
        with refusing_bad_data(""):
            if original is None:
                written = loose_keys.merge(own, loose)
            else:
                merged = originals.merge_changes(original, unchanged(original), own)
                written = _keep_unapplied(merged, original)
    except Refusal:
        # What was kept has been edited as data, and is no GCS row any more.
        written = own
    third_party.add_data(written, made_here=not kept and third_party.origin_mark(written))
    return {"id": chosen["id"], **written, **chosen}


def _keep_unapplied(written: Json, original: Json) -> Json:
    """Add back the original's features that we can't apply, if the bonuses were edited here."""
    if written.get("features") is original.get("features"):
        return written
    others = (x for x in original.get("features", ()) if bonus(Source(x, [])) is None)
    return {**written, "features": [*written.get("features", ()), *others]}


def _list_name(section: str, key: str, nest: RowTree, sheet: Sheet) -> str:
    """Return the name of the GCS list that a row goes in."""
    if section == "items":
        return "other_equipment" if sheet.items[key].whereabouts == "left" else "equipment"
    if section == "traits":
        return section
    kinds = (sheet.skills[each].row.entry for each in nest.with_contents(key))
    first = next((each for each in kinds if each.kind != "group"), None)
    return "spells" if (first.is_magic if first else is_id(key, "P")) else "skills"


def _id_letter(section: str, line: Any, listed: str, holds: bool) -> str:
    """Return the first letter of a row's id, which is its kind. A container's is a capital."""
    entry = line.row.entry
    if section == "skills":
        return "P" if entry.container and listed == "spells" else inverse(SKILL_KINDS)[entry.kind]
    if section == "items":
        return "E" if entry.container or holds else "e"
    return "T" if entry.container else "t"


def _choices(section: str, line: Any, names: Names) -> Json:
    """Return the keys for what the player chose on a row, such as points or quantity."""
    row = line.row
    common = {"replacements": dict(row.answers), "switched_on": row.entry.switched_on}
    if section == "items":
        return {**common, "quantity": line.count, "equipped": line.whereabouts == "ready"}
    if section == "skills":
        chosen = row.chosen_default and criteria.write_default(row.chosen_default, names)
        return {**common, "points": row.points, "defaulted_from": chosen}
    return {
        **common,
        "levels": row.level,
        "cr": row.entry.control == "self_control" and row.control,
        "disabled": not row.enabled,
        "userdesc": row.notes,
    }
