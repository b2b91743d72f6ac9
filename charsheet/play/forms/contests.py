"""A Quick Contest: rolled for both sides at once, or sent as a challenge and answered."""

from collections.abc import Mapping, Sequence

from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from charsheet.characters.display.layout import Layout
from charsheet.characters.models import Character
from charsheet.play.forms.casting import ask_casting
from charsheet.play.forms.rolls import RollForm, Side
from charsheet.play.services.contests import Caster, Rival
from charsheet.ui.forms import NameField, refusals_as_errors
from charsheet.wording.numbers import text
from rules.combat.rolls import checks, lone_rolls
from rules.combat.rolls.lone_rolls import Attempt
from rules.combat.state.events import Event
from rules.edits import spells

AN_NPC = "npc"


class SidesForm(RollForm):
    """The base of the Quick Contest forms, with a group of fields for each side."""

    title = _("Quick Contest")

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        self.sides: list[Side] = []
        self.attempts: list[Attempt] = []
        # By the position of their attempts.
        self.casters: dict[int, Caster] = {}

    def clean(self) -> None:
        with refusals_as_errors(self):
            for each in () if self.errors else self.casters.values():
                spells.check_casting(each.rival.sheet, each.casting)

    def ask_side(self, side: str, rivals: Sequence[Rival], unseen: Mapping[str, str]) -> str:
        """Add the fields for one side, and return the key of who was chosen.

        One of the `unseen` is asked for no roll.
        """
        names = {each.key: each.name for each in rivals}
        usual = next(iter(names if len(rivals) > 1 or not unseen else unseen))
        who = self.choose(f"{side}_who", _("Who"), {**names, **unseen}, usual)
        check = None
        if rival := next((each for each in rivals if each.key == who), None):
            kind, key = self.choose(f"{side}_what", _("Rolls"), _roll_choices(rival)).split(":")
            if spell := spells.castable(rival.sheet).get(key):
                kind, casting = "spells", ask_casting(self, rival.sheet, spell, prefix=f"{side}_")
                self.casters[len(self.attempts)] = Caster(rival, casting)
            modifier = self.ask_modifier(f"{side}_modifier")
            misfortune = self.ask_misfortune(f"{side}_misfortune")
            check = checks.check_for(rival.sheet, kind, key).adjusted(modifier, misfortune)
            roller = self.ask_dice(f"{side}_dice")
            self.attempts.append(Attempt(rival.name, rival.character, rival.npc, check, roller))
        else:
            self.ask(f"{side}_note", NameField(label=_("What about"), required=False))
        fields = [self[name] for name in self.fields if name.startswith(side)]
        self.sides.append(Side({**names, **unseen}[who], check, fields))
        return who


class ContestForm(SidesForm):
    """A new Quick Contest. It is a challenge if the user can't roll for the second side."""

    def __init__(
        self, request: HttpRequest, rivals: Sequence[Rival], others: list[Character], is_gm: bool
    ) -> None:
        super().__init__(request)
        unseen = {str(each.pk): each.name for each in others}
        unseen |= {} if is_gm else {AN_NPC: gettext("An NPC: ask the GM")}
        self.first = self.ask_side("first", [each for each in rivals if each.own], {})
        others_first = sorted(rivals, key=lambda rival: rival.key == self.first)
        self.second = self.ask_side("second", others_first, unseen)
        self.is_a_challenge = self.second in unseen
        self.ask_secret(is_gm)

    def events(self) -> list[Event]:
        return lone_rolls.roll_quick_contest(*self.attempts)


class ChallengeAnswerForm(SidesForm):
    """The second side's roll, in answer to a challenge."""

    can_be_repeated = False

    def __init__(self, request: HttpRequest, rivals: Sequence[Rival], is_gm: bool) -> None:
        super().__init__(request)
        self.ask_side("second", rivals, {})
        self.ask_secret(is_gm)

    def events(self) -> list[Event]:
        return [lone_rolls.roll_attempt(*self.attempts)]


def _roll_choices(rival: Rival) -> dict[str, str]:
    """Return what a side can roll. A spell spends FP, so only its caster's player picks one."""
    sheet, lines = rival.sheet, Layout(rival.sheet)
    found = {f"attributes:{x.key}": text(x.name) for x in checks.rollable_attributes(sheet)}
    learned = (line for line in (*lines.skills, *(lines.spells if rival.own else ())) if line.level)
    found |= {f"skills:{line.key}": text(line.name) for line in learned}
    return {**found, "dodge:": text(checks.DEFENSE_NAMES["dodge"])}
