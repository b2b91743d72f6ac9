"""What changed between two sheets, as a player would say it: Architecture IQ+3 → IQ+5, +8."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from typing import Literal, NamedTuple, TypeVar

from rules.character import Award
from rules.character.effects import ActiveEffect
from rules.character.postures import POSTURES
from rules.core.durations import duration_text
from rules.core.figures import plain_number
from rules.core.text import NO_TEXT, Text
from rules.sheet import Sheet
from rules.sheet.attributes import AttributeLine
from rules.sheet.items import ItemLine
from rules.sheet.skill_lines import SkillLine
from rules.sheet.traits import TraitLine
from rules.skills.spells import HeldSpell, KeptSpell

T = TypeVar("T")
# What a wish to be rid of a trait shows in place of a level.
RID = "✕"
MONEY = ":money"


@dataclass(frozen=True)
class Difference:
    """One line of a sheet that was added, removed or changed."""

    section: str
    key: str
    kind: Literal["added", "removed", "changed"] = "changed"
    name: Text = NO_TEXT
    before: Text = NO_TEXT
    after: Text = NO_TEXT
    # What the change cost; negative if it gave points back.
    points: int = 0


class Snapshot(NamedTuple):
    """One line of a sheet, reduced to what a difference is made of."""

    name: Text
    # Only a change of choice or cost counts, and not a skill rising with its attribute.
    choice: object
    shown: Text = NO_TEXT
    points: int = 0


def differences(before: Sheet, after: Sheet) -> list[Difference]:
    """List every change between two sheets: profile, build, play state, ledger and wishes."""
    old, new = before.character, after.character
    return [
        *(
            Difference("profile", field.name)
            for field in fields(old.profile)
            if getattr(old.profile, field.name) != getattr(new.profile, field.name)
        ),
        *build_differences(before, after),
        *_compare("pools", _pools(before), _pools(after), lambda reading: reading),
        *_compare(
            "states", _item_states(before, after), _item_states(after, before), lambda each: each
        ),
        *_compare("health", _health(before), _health(after), lambda reading: reading),
        *_compare("effects", old.play.effects, new.play.effects, _read_effect),
        *_compare("ledger", _ledger(before), _ledger(after), lambda reading: reading),
        *([Difference("waivers", "")] if old.waivers != new.waivers else []),
        *_compare("wishes", _wishes(before), _wishes(after), lambda reading: reading),
        *_compare("awards", old.ledger.awards, new.ledger.awards, _read_award),
        *(
            [Difference("state", "in_play" if new.in_play else "being_created")]
            if old.in_play != new.in_play
            else []
        ),
    ]


def build_differences(before: Sheet, after: Sheet) -> list[Difference]:
    """List the changes to the build alone."""
    before, after = before.without_effects, after.without_effects
    old, new = before.character.build.templates, after.character.build.templates
    return [
        *_compare("templates", old, new, lambda each: Snapshot(each.name, each)),
        *_compare("attributes", before.attributes, after.attributes, _read_attribute),
        *_compare("traits", before.traits, after.traits, _read_trait),
        *_compare("skills", _own_skills(before, after), _own_skills(after, before), _read_skill),
        *_compare("items", before.items, after.items, _read_item),
        *(
            [Difference("ruleset", "")]
            if before.character.build.ruleset != after.character.build.ruleset
            else []
        ),
    ]


def _own_skills(sheet: Sheet, other: Sheet) -> dict[str, SkillLine]:
    """Return the skills whose rows `other` doesn't share: an attribute may move all the rest."""
    rows = other.character.build.skills
    return {key: line for key, line in sheet.skills.items() if rows.get(key) is not line.row}


def _compare(
    section: str, before: Mapping[str, T], after: Mapping[str, T], read: Callable[[T], Snapshot]
) -> Iterator[Difference]:
    """Yield a difference for each key that was added, removed, or changed in choice or cost."""
    for key in {**before, **after}:
        if key not in before:
            new = read(after[key])
            yield Difference(section, key, "added", new.name, after=new.shown, points=new.points)
        elif key not in after:
            old = read(before[key])
            yield Difference(section, key, "removed", old.name, old.shown, points=-old.points)
        elif before[key] is not after[key] and before[key] != after[key]:
            old, new = read(before[key]), read(after[key])
            cost = new.points - old.points
            if cost or old.choice != new.choice:
                yield Difference(section, key, "changed", new.name, old.shown, new.shown, cost)


def _read_attribute(line: AttributeLine) -> Snapshot:
    choice = (line.attribute, line.adjustment)
    return Snapshot(line.name, choice, Text(plain_number(line.value)), line.points.value)


def _read_skill(line: SkillLine) -> Snapshot:
    shown = NO_TEXT if line.row.entry.container else line.relative
    return Snapshot(line.name, line.row, shown, line.row.points)


def _read_trait(line: TraitLine) -> Snapshot:
    row = line.row
    level = "" if row.level is None else plain_number(row.level)
    control = f"({row.control})" if row.control else ""
    return Snapshot(line.name, row, Text(f"{level} {control}".strip()), line.own_points)


def _read_item(line: ItemLine) -> Snapshot:
    # Moving it between containers is no change to the build. `_item_states` reports that.
    choice = replace(line.row, parent="", position=0, approval="", given=Decimal(0))
    return Snapshot(line.name, choice, Text(f"×{plain_number(line.row.quantity)}"))


def _item_states(sheet: Sheet, other: Sheet) -> dict[str, Snapshot]:
    """Return snapshots of the money, and of the play state of items on both sheets.

    An item's keys end in the aspect that they are about, such as ":loaded".
    """
    money = sheet.character.play.money
    readings = {MONEY: Snapshot(NO_TEXT, money, Text(plain_number(money)))}
    for key, line in sheet.items.items():
        if other.items.get(key, line) is line:
            continue
        container = sheet.items.get(line.row.parent)
        where = "two_hands" if line.two_handed else line.state.whereabouts
        figures = {
            "integrity": line.integrity or 0,
            "loaded": line.loaded,
            "spare": line.state.spare,
            "thrown": line.state.thrown,
        }
        for aspect, figure in figures.items():
            readings[f"{key}:{aspect}"] = Snapshot(line.name, figure, Text(str(figure)))
        readings[f"{key}:count"] = Snapshot(
            line.name, line.state.used, Text(plain_number(line.count))
        )
        readings[f"{key}:where"] = Snapshot(line.name, where, Text(where or line.whereabouts))
        readings[f"{key}:container"] = Snapshot(
            line.name, line.row.parent, container.name if container else NO_TEXT
        )
    return readings


def _wishes(sheet: Sheet) -> dict[str, Snapshot]:
    readings = {}
    for key, wish in sheet.character.wishes.items():
        line, row = getattr(sheet, wish.section).get(key), wish.skill or wish.trait
        name, shown = line.name if line else row.name if row else NO_TEXT, ""
        if wish.target is None:
            shown = RID
        elif wish.section == "skills":
            shown = f"[{plain_number(wish.target)}]"
        elif isinstance(line, AttributeLine):
            shown = plain_number(line.value - line.adjustment + wish.target)
        elif line or (wish.trait and wish.trait.level is not None):
            shown = plain_number(wish.target)
        readings[key] = Snapshot(name, wish.target, Text(shown))
    return readings


def _read_award(award: Award) -> Snapshot:
    return Snapshot(Text(award.reason), award, Text(f"{award.points:+}"))


def _pools(sheet: Sheet) -> dict[str, Snapshot]:
    damage = sheet.character.play.damage
    return {
        key: Snapshot(line.name, damage.get(key), Text(str(line.current.value)))
        for key, line in sheet.attributes.items()
        if line.current
    }


def _health(sheet: Sheet) -> dict[str, Snapshot]:
    play = sheet.character.play
    shown = {
        "wounds": (play.wounds, Text(" + ".join(str(each.damage) for each in play.wounds))),
        "posture": (play.posture, POSTURES[play.posture].name),
        "kept_up": (set(play.kept_up), _spell_names(sheet, play.kept_up.values())),
        "held_spell": (play.held_spell, _spell_names(sheet, filter(None, [play.held_spell]))),
    }
    return {key: Snapshot(NO_TEXT, *reading) for key, reading in shown.items()}


def _read_effect(active: ActiveEffect) -> Snapshot:
    # Its time running down is no change to tell of.
    seconds = active.effect.seconds
    shown = Text.format("({})", duration_text(seconds)) if seconds else NO_TEXT
    return Snapshot(active.name, active.effect, NO_TEXT if active.effect.condition else shown)


def _spell_names(sheet: Sheet, spells: Iterable[KeptSpell | HeldSpell]) -> Text:
    lines = (sheet.skills.get(each.spell) for each in spells)
    return Text.joined(", ", [line.name for line in lines if line])


def _ledger(sheet: Sheet) -> dict[str, Snapshot]:
    points = sheet.character.ledger.starting_points
    return {"starting_points": Snapshot(NO_TEXT, points, Text(str(points)))}
