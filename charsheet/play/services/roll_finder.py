"""Finding something to roll, from a few typed letters: dice, the sheet's own, or any skill."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from charsheet.characters.services.catalogues import offered_supplements
from charsheet.core.ids import read_id
from charsheet.formats.tables.cells.damage import read_dice
from charsheet.play.services.played_character import PlayedCharacter
from charsheet.supplements.models import Entry
from charsheet.supplements.store.search import fetch_first, search
from rules.combat.rolls import checks, optional_rules
from rules.core.refusals import Refusal
from rules.core.text import Text, fold, matches_search
from rules.dice.rolls import Check
from rules.sheet import Sheet
from rules.skills import SkillRow

MOST_FOUND = 12
USUAL_DICE = ("1d6", "2d6", "3d6")


class FoundRoll(NamedTuple):
    """Something to roll. `kind` and `key` are those of its dialog."""

    kind: str
    key: str
    name: Text
    # None for dice, and for a skill that can't be tried.
    check: Check | None = None

    @property
    def path(self) -> str:
        return f"{self.kind}/{self.key}/" if self.key else f"{self.kind}/"


def find_rolls(played: PlayedCharacter, typed: str) -> list[FoundRoll]:
    """Return what can be rolled by that name, the best match first. With none, the usual dice."""
    if not (words := fold(typed[:200])):
        return [FoundRoll("dice", each, Text(each)) for each in USUAL_DICE]
    with suppress(Refusal):
        if (dice := read_dice(typed[:200])).count:
            return [FoundRoll("dice", str(dice), Text(str(dice)))]
    found = [*_on_the_sheet(played.sheet, words), *_untrained(played, typed)]
    return sorted(found, key=lambda each: _rank(each.name, words))[:MOST_FOUND]


def find_one_roll(played: PlayedCharacter, name: str) -> FoundRoll:
    """Return the roll of exactly that name, or the only one that matches. Otherwise refuse."""
    found = find_rolls(played, name) if fold(name) else []
    if not found:
        raise Refusal("nothing_to_roll", name=name)
    if len(found) > 1 and fold(name) not in found[0].name.spellings:
        raise Refusal("several_to_roll", first=found[0].name, second=found[1].name)
    return found[0]


def played_check(played: PlayedCharacter, kind: str, key: str) -> Check:
    """Return a character's check of any kind, less their shock if they are in a fight."""
    if kind == "untrained":
        skill = _untrained_skill(played, read_id(key))
        check = checks.skill_check(played.sheet, skill)
        # For shock, it is as the attribute that it rests on.
        kind, key = "attributes", skill.entry.attribute
    else:
        check = checks.check_for(played.sheet, kind, key)
    if played.opened and optional_rules.feels_shock(played.sheet, kind, key):
        return check.plus(played.opened.scene.shock(played.key))
    return check


def _untrained_skill(played: PlayedCharacter, pk: int) -> SkillRow:
    """Return a row for a skill of the character's catalogues."""
    offered = Entry.objects.filter(supplement__in=offered_supplements(played.user, played.record))
    if entry := offered.filter(category="skills", pk=pk).first():
        return SkillRow.first(entry.value)
    raise Refusal("row_gone")


def _on_the_sheet(sheet: Sheet, words: str) -> Iterator[FoundRoll]:
    named: list[tuple[str, str, tuple[Text, ...]]] = [
        ("attributes", line.key, (line.name, line.attribute.full_name))
        for line in checks.rollable_attributes(sheet)
    ]
    named += [
        ("spells" if line.row.entry.is_magic else "skills", key, (line.name,))
        for key, line in sheet.skills.items()
        if line.level
    ]
    named.append(("dodge", "", (checks.DEFENSE_NAMES["dodge"],)))
    for kind, key, names in named:
        if matches_search(words, *(each for name in names for each in name.spellings)):
            yield FoundRoll(kind, key, names[0], checks.check_for(sheet, kind, key))


def _untrained(played: PlayedCharacter, typed: str) -> Iterator[FoundRoll]:
    supplements = list(offered_supplements(played.user, played.record))
    matches = search(supplements, ["skills"], typed).filter(category="skills")
    seen = {each for line in played.sheet.skills.values() for each in line.name.spellings}
    for entry in fetch_first(matches, supplements, MOST_FOUND):
        row, check = SkillRow.first(entry.value), None
        if seen.isdisjoint(row.name.spellings):
            seen.update(row.name.spellings)
            with suppress(Refusal):
                check = checks.skill_check(played.sheet, row)
            yield FoundRoll("untrained", str(entry.pk), row.name, check)


def _rank(name: Text, words: str) -> tuple[bool, bool]:
    """Put the very name first, and then those that start with the words."""
    return words not in name.spellings, not any(x.startswith(words) for x in name.spellings)
