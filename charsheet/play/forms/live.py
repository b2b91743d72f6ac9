"""Forms whose fields, and the odds beside them, follow what has been chosen so far."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from charsheet.play.forms.dice import DiceRoller
from charsheet.ui.forms import WholeNumberField
from rules.combat.steps.answers import Answer
from rules.core import limits
from rules.core.text import fingerprint
from rules.dice import MAX_MISFORTUNE

_FACES = re.compile(r"\d{1,6}([\s,.;+]+\d{1,6}){0,199}", re.ASCII)
MOST_MODIFIER = 99


class DiceField(forms.Field):
    def __init__(self, hint: Any) -> None:
        attributes = {"inputmode": "decimal", "autocomplete": "off", "placeholder": hint}
        super().__init__(label=_("Real dice"), required=False, widget=forms.TextInput(attributes))

    def to_python(self, value: Any) -> DiceRoller:
        typed = (value or "").strip()
        if typed and not _FACES.fullmatch(typed):
            raise ValidationError(gettext("Type what each die shows, as in 3 4 5, or their total."))
        return DiceRoller(tuple(int(face) for face in re.findall(r"\d+", typed)))


class LiveForm(forms.Form):
    """A form that is built a field at a time, each depending on the answers so far.

    It is validated only when it is sent. Until then a wrong answer counts as the default.
    """

    def __init__(self, request: HttpRequest, prefix: str = "roll") -> None:
        self._answers = request.POST if request.method == "POST" else request.GET
        self._answered = any(name.startswith(f"{prefix}-") for name in self._answers)
        sent = f"{prefix}-sent" in request.POST and "preview" not in request.POST
        super().__init__(request.POST if sent else None, prefix=prefix)
        self.chosen: dict[str, Any] = {}
        self._tucked_away: set[str] = set()

    def ask(self, name: str, field: forms.Field, tucked_away: bool = False) -> Any:
        """Add a field, and return its value so far."""
        self.fields[name] = field
        self._tucked_away |= {name} if tucked_away else set()
        choices = repr(getattr(field, "choices", ""))
        # A morph leaves a field as the user has it, unless other choices give it another id.
        own_id = f"id_{self.add_prefix(name)}-{fingerprint(choices)[:6]}"
        field.widget.attrs |= {"id": own_id, "data-keep": True}

        where: tuple[Any, Any, str] = (self._answers, {}, self.add_prefix(name))
        given = self._answered and not field.widget.value_omitted_from_data(*where)
        typed = field.widget.value_from_datadict(*where) if given else field.initial
        try:
            self.chosen[name] = field.clean(typed)
        except ValidationError:
            typed = field.initial if isinstance(field, forms.ChoiceField) else typed
            self.chosen[name] = field.to_python(field.initial)
        self.initial[name] = typed
        return self.chosen[name]

    def choose(
        self, name: str, label: Any, choices: Mapping[str, Any], usual: str = "", **options: Any
    ) -> str:
        """Add a choice field, and return its value so far. `usual` is the default."""
        tucked_away = options.pop("tucked_away", False)
        field = forms.ChoiceField(
            label=label,
            choices=list(choices.items()),
            initial=usual if usual in choices else next(iter(choices), ""),
            required="" not in choices,
            **options,
        )
        return str(self.ask(name, field, tucked_away))

    def tick(self, name: str, label: Any, usual: bool = False, tucked_away: bool = False) -> bool:
        """Add a checkbox, and return its value so far."""
        field = forms.BooleanField(label=label, initial=usual, required=False)
        return bool(self.ask(name, field, tucked_away))

    def ask_modifier(self, name: str = "modifier", tucked_away: bool = False) -> int:
        bounds = {"low": -MOST_MODIFIER, "high": MOST_MODIFIER}
        field = WholeNumberField(label=_("Modifier"), required=False, **bounds)
        return self.ask(name, field, tucked_away) or 0

    def ask_misfortune(self, name: str = "misfortune", tucked_away: bool = False) -> int:
        choices = {str(n or ""): "▽" * n or "–" for n in range(MAX_MISFORTUNE + 1)}
        return int(self.choose(name, _("Misfortune"), choices, tucked_away=tucked_away) or 0)

    def ask_override(self, name: str, label: Any) -> int | None:
        """Add an optional number with which a GM overrides a figure, and return it."""
        field = WholeNumberField(label=label, required=False, low=0, high=limits.LEVEL)
        figure: int | None = self.ask(name, field, tucked_away=True)
        return figure

    def ask_for_a_check(self, is_gm: bool) -> Answer:
        """Add a success roll's fields: modifier, misfortune and, for a GM, the level."""
        return Answer(
            modifier=self.ask_modifier(tucked_away=True),
            misfortune=self.ask_misfortune(tucked_away=True),
            level=self.ask_override("level", _("GM: set the level")) if is_gm else None,
        )

    def ask_dice(self, name: str = "dice", only_dice: bool = False) -> DiceRoller:
        """Add the field for real dice, and return the roller to use.

        `only_dice` hints that the adds are left out, where a total might be taken to include them.
        """
        hint = _("dice only") if only_dice else _("optional")
        roller: DiceRoller = self.ask(name, DiceField(hint))
        return roller

    @property
    def main(self) -> list[forms.BoundField]:
        """The fields that are always in view, except the dice."""
        return [each for each in self if each.name not in {*self._tucked_away, "dice"}]

    @property
    def extras(self) -> list[forms.BoundField]:
        """The fields that are tucked away until asked for."""
        return [each for each in self if each.name in self._tucked_away]
