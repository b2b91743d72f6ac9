"""One character's rolls, out of a fight."""

from typing import NamedTuple
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from charsheet.formats.tables.cells.damage import read_dice
from charsheet.play.display.log_text import level_text
from charsheet.play.forms.dice import DiceRoller
from charsheet.play.forms.live import LiveForm
from charsheet.play.services.played_character import PlayedCharacter
from charsheet.play.services.roll_finder import played_check
from charsheet.ui.forms import LengthField, WholeNumberField
from charsheet.wording.numbers import length, text
from rules.combat.rolls import checks, lone_rolls, optional_rules
from rules.combat.rolls.lone_rolls import Attempt
from rules.combat.state.events import Event
from rules.core import limits
from rules.core.figures import Part
from rules.dice.rolls import Check
from rules.sheet.attack_lines import AttackLine


class Side(NamedTuple):
    """One roller's name, check and fields. With no check, they have no level to roll against."""

    name: str
    check: Check | None
    fields: list[forms.BoundField]


class RollForm(LiveForm):
    """The base of the forms that roll dice for the log."""

    in_secret = False
    can_be_repeated = True

    def events(self) -> list[Event]:
        """Make the roll, and return its log events."""
        raise NotImplementedError

    def ask_secret(self, is_gm: bool, usual: bool = False) -> None:
        """Let a GM roll in secret."""
        self.in_secret = is_gm and self.tick("secret", _("In secret: only GMs see it"), usual)

    @property
    def _rollers(self) -> dict[str, DiceRoller]:
        return {name: each for name, each in self.chosen.items() if isinstance(each, DiceRoller)}

    @property
    def real_dice(self) -> bool:
        """Whether any dice were typed in."""
        return any(each.typed for each in self._rollers.values())

    def choices_query(self) -> str:
        """Return a query string that reopens the form with the same choices, and no dice."""
        names = {self.add_prefix(name) for name in self.chosen.keys() - self._rollers}
        return urlencode({name: value for name, value in self.data.items() if name in names})

    def clear_dice(self) -> None:
        """Unbind the form after a roll, keeping its choices and clearing the typed dice."""
        self.is_bound = False
        self.initial.update(dict.fromkeys(self._rollers, ""))


class CheckForm(RollForm):
    def __init__(self, request: HttpRequest, played: PlayedCharacter, kind: str, key: str) -> None:
        super().__init__(request)
        check = played_check(played, kind, key)
        if kind == "attacks":
            check = check.plus(*self._ask_range(played, played.sheet.attacks[key]))
        self.check = check.adjusted(self.ask_modifier(), self.ask_misfortune())
        self.is_fright = optional_rules.is_fright_check(played.sheet, key)
        self.check = optional_rules.cap_fright_check(self.check) if self.is_fright else self.check
        self.title = text(check.name)
        self.attempt = Attempt(
            played.name, played.record.pk, played.record.npc, self.check, self.ask_dice()
        )
        self.ask_secret(played.rights.is_gm, played.record.npc)

    @property
    def sums(self) -> str:
        return level_text(self.check)

    def events(self) -> list[Event]:
        return lone_rolls.roll_check(self.attempt, self.is_fright, DiceRoller())

    def _ask_range(self, played: PlayedCharacter, line: AttackLine) -> list[Part]:
        if not (played.sheet.terms.rules.range_rule and (line.attack.ranged or line.thrown)):
            return []
        distance = LengthField(label=_("Distance"))
        distance.set_units(played.user.units)
        size = WholeNumberField(label=_("Target's size"), required=False, low=-30, high=30)
        asked = self.ask("distance", distance), self.ask("size", size) or 0
        return optional_rules.range_and_size(played.sheet, *asked)


class DamageForm(RollForm):
    def __init__(self, request: HttpRequest, played: PlayedCharacter, key: str) -> None:
        super().__init__(request)
        name, self.damage, _broken = checks.damage_of(played.sheet, key)
        self.title = text(name)
        modifier, roller = self.ask_modifier(), self.ask_dice(only_dice=True)
        halved = self._ask_halved(played, played.sheet.attacks.get(key))
        self._roll = played.name, played.sheet, key, modifier, roller, halved
        self.ask_secret(played.rights.is_gm, played.record.npc)

    def events(self) -> list[Event]:
        return [lone_rolls.roll_damage(*self._roll)]

    def _ask_halved(self, played: PlayedCharacter, line: AttackLine | None) -> bool:
        if not (played.sheet.terms.rules.range_rule and line and line.half_range):
            return False
        distance = length(line.half_range, played.user.units)
        return self.tick("halved", _("From %(distance)s on: half damage") % {"distance": distance})


class PlainDiceForm(RollForm):
    """Dice such as 2d6+1, rolled for whatever the table has in mind."""

    def __init__(self, request: HttpRequest, played: PlayedCharacter, notation: str) -> None:
        super().__init__(request)
        self.who, self.dice = played.name, read_dice(notation[: limits.NAME_LENGTH])
        self.title = _("Roll %(dice)s") % {"dice": self.dice}
        self.roller = self.ask_dice(only_dice=True)
        self.ask_secret(played.rights.is_gm, played.record.npc)

    def events(self) -> list[Event]:
        return [lone_rolls.roll_plain_dice(self.who, self.dice, self.roller)]
