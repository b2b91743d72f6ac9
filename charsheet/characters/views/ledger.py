"""The points dialog: where a character's points went, its starting points and its awards."""

from functools import partial
from typing import Any

from django.http import HttpResponse
from django.views.decorators.http import require_POST, require_safe

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.characters.forms.ledger import AwardForm, StartingPointsForm
from charsheet.characters.services.actions import new_key
from charsheet.characters.views.sheet import open_to_edit, open_to_view, save_edit, sheet_context
from charsheet.ui.forms import refusals_as_errors
from charsheet.ui.responses import dialog
from rules.edits import character as edits


@require_safe
def show(request: UserRequest, pk: int) -> HttpResponse:
    return _dialog(request, pk)


@require_POST
def set_starting_points(request: UserRequest, pk: int) -> HttpResponse:
    open_to_edit(request, pk)
    form = StartingPointsForm(request.POST)
    if form.is_valid():
        with refusals_as_errors(form, "value"):
            return save_edit(request, pk, partial(edits.set_starting_points, **form.cleaned_data))
    return _dialog(request, pk, starting_form=form)


@require_POST
def award(request: UserRequest, pk: int) -> HttpResponse:
    open_to_edit(request, pk)
    form = AwardForm(request.POST)
    if form.is_valid():
        with refusals_as_errors(form, "points"):
            edit = partial(edits.award, key=new_key(), **form.award_kwargs())
            return save_edit(request, pk, edit)
    return _dialog(request, pk, award_form=form)


def _dialog(request: UserRequest, pk: int, **refused: Any) -> HttpResponse:
    """Render the points dialog. `refused` holds any bound form to show with its errors."""
    record, sheet = open_to_view(request, pk)
    rights = access.rights_over(request.user, record)
    context = {
        **sheet_context(record, sheet),
        "sets_budget": rights.sets_budget,
        "is_insider": rights.is_player_or_gm,
        "starting_form": StartingPointsForm(initial={"value": record.starting_points}),
        "award_form": AwardForm(),
        **refused,
    }
    return dialog(request, "characters/details/points.html", context)
