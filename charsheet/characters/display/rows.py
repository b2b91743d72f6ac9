"""A sheet's lines as HTML rows. Their templates are in Jinja2: see `ui.jinja`."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.middleware.csrf import get_token
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext

from charsheet.accounts.requests import UserRequest
from charsheet.ui.csrf import with_token
from charsheet.ui.jinja import render_row
from charsheet.ui.responses import Notice
from charsheet.ui.templatetags.ui import at, bar, label, purpose
from charsheet.wording import line_text
from charsheet.wording.numbers import money, number, percent, weight
from rules.dice import success_chance
from rules.edits.uses import has_use, is_used_up
from rules.entries.placeholders import show_blanks
from rules.sheet import Sheet
from rules.sheet.attack_lines import AttackLine
from rules.sheet.attributes import AttributeLine
from rules.sheet.items import ItemLine
from rules.sheet.skill_lines import SkillLine
from rules.sheet.traits import TraitLine
from rules.skills.spells import college_name

Values = dict[str, Hashable]


@lru_cache(maxsize=256)
def _odds(language: str, level: int) -> tuple[str, str]:
    """Return a level's chance of success as a percentage and a bar. `language` keys the cache."""
    return percent(success_chance(level)), bar(success_chance(level))


@lru_cache(maxsize=32)
def _cached_label(language: str, code: str) -> str:
    return label(code)


def rows_with_problems(sheet: Sheet) -> frozenset[str]:
    return frozenset(problem.subject for problem in sheet.problems)


@dataclass(frozen=True)
class RowMarkup:
    """The renderer of a sheet's rows, holding all that a row shows apart from its own line."""

    # In templates/jinja2/: "characters" or "play".
    folder: str
    home: str
    # How the URL of a roll starts, if the reader may roll.
    rolls: str
    language: str
    units: str
    csrf_token: str
    notices: Mapping[str, list[Notice]]
    troubled: frozenset[str]
    # Whether there is a party to give things to.
    gives: bool = False
    # The keys of the items whose controls are shown.
    opened: frozenset[str] = frozenset()
    # Whether the play view offers to sell things.
    sells: bool = False
    # The sheet whose rows the page already has, with this same markup.
    on_page: Sheet | None = field(default=None, compare=False)

    @classmethod
    def of(
        cls,
        request: UserRequest,
        sheet: Sheet,
        folder: str,
        home: str,
        rolls: str,
        notices: Mapping[str, list[Notice]],
    ) -> "RowMarkup":
        reader = get_language(), request.user.units, get_token(request)
        return cls(folder, home, rolls, *reader, notices, rows_with_problems(sheet))

    def render(self, lines: Iterable[Any], kind: str) -> SafeString:
        """Render lines of one kind, with a placeholder for each that the page already shows.

        `kind` names both the template and the method that gives its values, such as `_skill`.
        """
        section, values_of = "skills" if kind == "spell" else f"{kind}s", getattr(self, f"_{kind}")
        shown, rows = getattr(self.on_page, section, {}), []
        for line in lines:
            old = shown.get(line.key)
            if (old is line or old == line) and line.key not in self.opened:
                rows.append(f'<li id="at-{line.key}" data-unchanged></li>')
                continue
            values = {
                "key": line.key,
                "name": show_blanks(line.name.read(self.language)),
                "home": self.home,
                "url": f"{self.home}{section}/{line.key}/",
                "troubled": line.key in self.troubled,
                "notices": at(self.notices, line.key),
                **values_of(line),
            }
            rows.append(render_row(f"{self.folder}/{kind}.html", self.language, **values))
        return with_token("".join(rows), self.csrf_token)

    def _attribute(self, line: AttributeLine) -> Values:
        return {
            "full_name": line.attribute.full_name.read(self.language),
            "purpose": purpose(line.key),
            "cost": str(line.points.value),
            "value": number(line.value),
        }

    def _level(self, line: SkillLine, kind: str) -> Values:
        """Return what skills and spells both show. `kind` is that of their rolls."""
        chance, meter = _odds(self.language, line.level.value) if line.level else ("", "")
        return {
            "points": str(line.row.points),
            "value": str(line.level.value) if line.level else "",
            "chance": chance,
            "bar": meter,
            "roll": self._roll_url(kind, line.key) if chance else "",
        }

    def _skill(self, line: SkillLine) -> Values:
        return {
            **self._level(line, "skills"),
            "relative": line.relative.read(self.language),
            "next": line_text.next_level(line, self.language),
        }

    def _spell(self, line: SkillLine) -> Values:
        spell = line.row.entry
        facts = spell.facts_by_name
        return {
            **self._level(line, "spells"),
            "colleges": ", ".join(college_name(x).read(self.language) for x in spell.colleges),
            "cost": facts.get("casting_cost", ""),
            "time": facts.get("casting_time", ""),
            "duration": facts.get("duration", ""),
        }

    def _trait(self, line: TraitLine) -> Values:
        row, level = line.row, line.level
        return {
            "depth": line.depth,
            "container": bool(row.entry.container),
            "active": line.active,
            "with_free_levels": "" if level is None or level == row.level else number(level),
            "modifiers": ", ".join(
                each.name.read(self.language) for each in row.entry.active_modifiers
            ),
            "value": "" if row.level is None else number(row.level),
            "control": row.control,
            "control_numbers": tuple(row.control_numbers) if row.control else (),
            "control_name": label(row.entry.control) if row.entry.control else "",
            "cost": str(line.points.value),
        }

    def _item(self, line: ItemLine) -> Values:
        item = line.item
        in_use = "wielded" if item.hands else "worn" if item.kind == "armor" else "ready"
        state = in_use if line.ready else "left" if line.whereabouts == "left" else ""
        is_open, is_for_use = line.key in self.opened, has_use(line)
        return {
            "is_open": is_open,
            "use_label": pgettext("verb", "Use") if is_for_use else "",
            "ready": _cached_label(self.language, in_use),
            "state": state
            and _cached_label(self.language, "two_hands" if line.two_handed else state),
            "several": line.count != 1,
            "price": money(line.value.value),
            "depth": line.depth,
            "in_use": line.whereabouts == "ready",
            "left": line.whereabouts == "left",
            "held": bool(item.hands),
            "versatile": item.versatile,
            "two_handed": line.two_handed,
            "container": bool(item.container),
            "some_left": bool(line.count),
            "usable": item.kind == "gear" and not item.container,
            "is_tool": item.kind == "gear" and bool(item.bonuses),
            "is_used_up": is_used_up(line),
            "use_on": self._roll_url("items", line.key) if is_for_use else "",
            "about": item.description.read(self.language)[:160],
            "gives": self.gives,
            "sells": self.sells,
            "value": number(line.count),
            "weight": weight(line.weight.value, self.units),
            "integrity": str(line.integrity),
            "most_integrity": str(item.integrity or ""),
            "worn": line.integrity != item.integrity,
        }

    def _attack(self, line: AttackLine) -> Values:
        chance, parry = _odds(self.language, line.level.value)[0] if line.level else "", line.parry
        return {
            "ready": line.ready,
            "uncast": line.uncast,
            "is_spell": bool(line.spell),
            "cast": self._roll_url("spells", line.spell) if line.uncast else "",
            "release": f"{self.home}spells/release/",
            "broken": bool(line.item and line.item.broken),
            "properties": line.attack.properties,
            "level": str(line.level.value) if line.level else "",
            "chance": chance,
            "damage": line_text.damage(line),
            "distance": line_text.distance(line, self.units),
            "parry": f"{parry.value}{line.attack.parry_mark}" if parry else "",
            "roll": self._roll_url("attacks", line.key) if chance else "",
            "roll_damage": self._roll_url("damage", line.key) if line.damage else "",
            **(
                self._ammunition(line, line.item)
                if line.item and (line.rounds or line.thrown)
                else {}
            ),
        }

    def _ammunition(self, line: AttackLine, item: ItemLine) -> Values:
        """Return the values for an attack's ammunition and throwing controls."""
        rounds = line.rounds
        return {
            "item_url": f"{self.home}items/{item.key}/",
            "item_notices": at(self.notices, f"use-{item.key}"),
            "spare": str(rounds.spare) if rounds else "",
            "spare_in_rows": bool(rounds and rounds.spare > item.state.spare),
            "loaded": f"{rounds.loaded} / {rounds.magazine}" if rounds and rounds.magazine else "",
            "burst": str(line.burst) if line.burst > 1 else "",
            "ammunition": item.item.ammunition.read(self.language),
            "throwable": line.thrown,
            "some_left": bool(item.count),
            "thrown": str(item.state.thrown or ""),
        }

    def _roll_url(self, kind: str, key: str) -> str:
        return self.rolls and f"{self.rolls}{kind}/{key}/"
