"""The edits that a stepper, a field or a button posts, each with the form that reads it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from django.forms import Form
from django.http import HttpResponse, QueryDict
from django.urls import URLPattern, path

from charsheet.characters.forms import sheet as forms
from charsheet.characters.services.actions import Edit
from charsheet.ui.forms import first_error
from rules import wishes as wish_list
from rules.character import Character
from rules.edits import attributes, character, items, skills, traits
from rules.refusals import Refusal


class Intention(NamedTuple):
    route: str
    form: type[Form]
    edit: Callable[..., Character]
    # What a refusal stands beside.
    anchor: str = "{key}"

    def served_by(self, view: Callable[..., HttpResponse]) -> URLPattern:
        name = "_".join(step for step in self.route.split("/") if step.isalpha())
        return path(self.route, view, {"intention": self}, name)

    def read(self, data: QueryDict, **row: str) -> Edit:
        form = self.form(data)
        if not form.is_valid():
            raise Refusal("mistyped", reason=first_error(form))
        return partial(self.edit, **row, **form.cleaned_data)


BUILDING = [
    Intention("name/", forms.NameForm, character.describe, "name"),
    Intention("description/", forms.DescriptionForm, character.rewrite, "description"),
    Intention("notes/", forms.NotesForm, character.rewrite, "notes"),
    Intention("state/", forms.StateForm, character.set_in_play, "top"),
    Intention("attributes/<key>/step/", forms.StepForm, attributes.step),
    Intention("attributes/<key>/level/", forms.ScoreForm, attributes.set_value),
    Intention("skills/<key>/step/", forms.StepForm, skills.step),
    Intention("skills/<key>/level/", forms.LevelForm, skills.set_level),
    Intention("skills/<key>/points/", forms.PointsForm, skills.set_points),
    Intention("traits/<key>/step/", forms.StepForm, traits.step),
    Intention("traits/<key>/level/", forms.LevelForm, traits.set_level),
    Intention("traits/<key>/control/", forms.LevelForm, traits.set_control),
    Intention("traits/<key>/pack/", forms.ContainerForm, traits.pack),
    Intention("money/", forms.MoneyForm, items.set_money, "money"),
    Intention("items/<key>/step/", forms.StepForm, items.step_count),
    Intention("items/<key>/level/", forms.QuantityForm, items.set_count),
    Intention("items/<key>/pack/", forms.ContainerForm, items.pack),
    Intention("traits/<key>/rid/", Form, wish_list.wish_to_be_rid),
    Intention("wishes/<key>/raise/", Form, wish_list.raise_wish, "wish-{key}"),
    Intention("wishes/<key>/forget/", Form, wish_list.forget, "wish-{key}"),
    Intention("wishes/<key>/buy/", Form, wish_list.buy, "wish-{key}"),
    Intention("wishes/all/", Form, wish_list.buy_all, "wishes"),
]

# These are on the play view too.
PLAYING = [
    Intention("pools/<key>/step/", forms.StepForm, attributes.step_current, "pool-{key}"),
    Intention("pools/<key>/level/", forms.LevelForm, attributes.set_current, "pool-{key}"),
    Intention("items/<key>/put/", forms.WhereaboutsForm, items.put),
    Intention("items/<key>/integrity/step/", forms.StepForm, items.step_integrity),
    Intention("items/<key>/integrity/level/", forms.CountForm, items.set_integrity),
    Intention("items/<key>/repair/", Form, items.repair),
    Intention("items/<key>/spare/", forms.CountForm, items.set_spare, "use-{key}"),
    Intention("items/<key>/reload/", Form, items.reload, "use-{key}"),
    Intention("items/<key>/throw/", Form, items.throw, "use-{key}"),
    Intention("items/<key>/recover/", Form, items.recover, "use-{key}"),
    Intention("attacks/<key>/fire/", forms.FireForm, items.fire),
]
