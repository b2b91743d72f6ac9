"""The edits that a stepper, a field or a button posts, each with the form that reads it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from django.forms import Form
from django.http import HttpResponse, QueryDict
from django.urls import URLPattern, path

from charsheet.characters.forms import sheet as forms
from charsheet.characters.services.actions import Edit
from charsheet.ui.forms import first_error
from rules.character import Character
from rules.core.refusals import Refusal
from rules.edits import attributes, character, items, skills, trading, traits
from rules.edits import wishes as wish_list

# Each of them works the sheet out again.
MOST_TYPED = 50


class EditRoute(NamedTuple):
    """A URL pattern, the form that reads its POST, and the edit that is given the form's data."""

    route: str
    form: type[Form]
    edit: Callable[..., Character]
    # The anchor of the element that a refusal is shown beside.
    anchor: str = "{key}"

    def url_pattern(self, view: Callable[..., HttpResponse], **options: object) -> URLPattern:
        """Return the URL pattern for `view`, named after its fixed parts, as in "skills_step"."""
        name = "_".join(step for step in self.route.split("/") if step.isalpha())
        return path(self.route, view, {"route": self, **options}, name)

    def read(self, data: Mapping[str, Any], **row: str) -> Edit:
        """Return the edit with the posted values bound to it. Refuse if the form is invalid."""
        form = self.form(data)
        if not form.is_valid():
            raise Refusal("mistyped", reason=first_error(form))
        return partial(self.edit, **row, **form.cleaned_data)


BUILD_ROUTES = [
    EditRoute("name/", forms.NameForm, character.set_profile, "name"),
    EditRoute("description/", forms.DescriptionForm, character.set_prose, "description"),
    EditRoute("notes/", forms.NotesForm, character.set_prose, "notes"),
    EditRoute("state/", forms.StateForm, character.set_in_play, "top"),
    EditRoute("attributes/<key>/step/", forms.StepForm, attributes.step),
    EditRoute("attributes/<key>/level/", forms.ScoreForm, attributes.set_value),
    EditRoute("skills/<key>/step/", forms.StepForm, skills.step),
    EditRoute("skills/<key>/level/", forms.LevelForm, skills.set_level),
    EditRoute("skills/<key>/points/", forms.PointsForm, skills.set_points),
    EditRoute("skills/<key>/pack/", forms.ContainerForm, skills.pack),
    EditRoute("traits/<key>/step/", forms.StepForm, traits.step),
    EditRoute("traits/<key>/level/", forms.LevelForm, traits.set_level),
    EditRoute("traits/<key>/control/", forms.LevelForm, traits.set_control),
    EditRoute("traits/<key>/pack/", forms.ContainerForm, traits.pack),
    EditRoute("money/", forms.MoneyForm, items.set_money, "money"),
    EditRoute("items/<key>/step/", forms.StepForm, items.step_count),
    EditRoute("items/<key>/level/", forms.QuantityForm, items.set_count),
    EditRoute("items/<key>/pack/", forms.ContainerForm, items.pack),
    EditRoute("traits/<key>/rid/", Form, wish_list.wish_for_removal),
    EditRoute("wishes/<key>/raise/", Form, wish_list.raise_wish, "wish-{key}"),
    EditRoute("wishes/<key>/buy/", Form, wish_list.buy, "wish-{key}"),
    EditRoute("wishes/all/", Form, wish_list.buy_all, "wishes"),
]

# These are on the play view too.
PLAY_ROUTES = [
    EditRoute("pools/<key>/step/", forms.StepForm, attributes.step_current, "pool-{key}"),
    EditRoute("pools/<key>/level/", forms.LevelForm, attributes.set_current, "pool-{key}"),
    EditRoute("items/<key>/put/", forms.WhereaboutsForm, items.put),
    EditRoute("items/<key>/integrity/step/", forms.StepForm, items.step_integrity),
    EditRoute("items/<key>/integrity/level/", forms.CountForm, items.set_integrity),
    EditRoute("items/<key>/use/", Form, trading.use),
    EditRoute("items/<key>/repair/", Form, items.repair),
    EditRoute("items/<key>/spare/", forms.CountForm, items.set_spare, "use-{key}"),
    EditRoute("items/<key>/reload/", Form, items.reload, "use-{key}"),
    EditRoute("items/<key>/throw/", Form, items.throw, "use-{key}"),
    EditRoute("items/<key>/recover/", Form, items.recover, "use-{key}"),
    EditRoute("attacks/<key>/fire/", forms.FireForm, items.fire),
]


def changed_fields(section: str, data: QueryDict) -> list[tuple[str, EditRoute, dict[str, str]]]:
    """Return the row's key, the route and its data, for each field of a list that was changed.

    A field is named for its route and for what it showed, as in "dx/level/?was=10".
    """
    routes, changed = {each.route: each for each in BUILD_ROUTES}, []
    for name, typed in data.items():
        path, _, shown = name.partition("?was=")
        key, _, action = path.partition("/")
        if typed != shown and (route := routes.get(f"{section}/<key>/{action}")):
            changed.append((key, route, {"value": str(typed)}))
    if len(changed) > MOST_TYPED:
        raise Refusal("too_many_typed", limit=MOST_TYPED)
    return changed
