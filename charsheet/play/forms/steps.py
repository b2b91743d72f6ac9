"""The forms for the roll or the choice that a fight is waiting for."""

from dataclasses import replace
from decimal import Decimal

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from charsheet.play.forms.dice import DiceRoller
from charsheet.play.forms.live import MOST_MODIFIER, LiveForm
from charsheet.play.services.open_encounter import OpenEncounter
from charsheet.ui.forms import LengthField, NumberField, WholeNumberField
from rules.combat.state.fight import AreaStep, DefenseStep, Strike
from rules.combat.steps import answers, defenses
from rules.combat.steps.answers import Answer


class MultiplierForm(forms.Form):
    USUAL = tuple(map(Decimal, ("0", "0.2", "0.5", "1", "1.5", "2", "3", "4")))

    multiplier = NumberField(low=0, high=100)


class StepForm(LiveForm):
    """The fields for the waiting step, read into an `answer` and a `roller`."""

    def __init__(self, request: HttpRequest, opened: OpenEncounter) -> None:
        super().__init__(request, opened.state_token)
        self.opened, step = opened, answers.waiting_step(opened.scene)
        if isinstance(step, AreaStep):
            self.answer, self.roller = self._ask_area(step.strike), DiceRoller()
            return
        if step.kind in ("damage", "burn", "repeat"):
            self.answer = self._ask_damage(is_a_hit=step.kind == "damage")
        elif step.kind in ("place", "dose"):
            self.answer = Answer()
        else:
            self.answer = self.ask_for_a_check(opened.is_gm)
        if isinstance(step, DefenseStep):
            obstacle = defenses.retreat_obstacle(opened.scene, step.actor, step.strike.any_defense)
            retreat = not obstacle and self.tick("retreat", _("Retreat"))
            # The defense is the button that was pressed.
            pressed = request.POST.get("defense", "")
            self.answer = replace(self.answer, defense=pressed, retreat=retreat)
        self.roller = self.ask_dice(only_dice=step.kind in ("damage", "dose"))

    def _ask_damage(self, is_a_hit: bool) -> Answer:
        is_gm = self.opened.is_gm
        return Answer(
            modifier=self.ask_modifier(tucked_away=True) if is_a_hit else 0,
            dr=self.ask_override("dr", _("GM: set the DR")) if is_gm and is_a_hit else None,
            injury=self.ask_override("injury", _("GM: set the injury")) if is_gm else None,
        )

    def _ask_area(self, strike: Strike) -> Answer:
        field = WholeNumberField(label=_("Adversity"), required=False, low=0, high=MOST_MODIFIER)
        adversity = self.ask("adversity", field) or 0
        deflectable = self.tick("deflectable", _("It can be parried or blocked"))
        scene, distances = self.opened.scene, {}
        for key in scene.combatants:
            usual = Decimal(0) if key == strike.target else None
            length = LengthField(label=scene.name(key), initial=usual)
            length.set_units(self.opened.user.units)
            if (distance := self.ask(f"distance_{key}", length)) is not None:
                distances[key] = distance
        return Answer(adversity=adversity, deflectable=deflectable, distances=distances)
