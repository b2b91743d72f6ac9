"""Switching and adding modifiers. The row's dialog stays open, to show the new cost."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from charsheet import wording
from charsheet.accounts.requests import UserRequest
from charsheet.characters.forms.sections import Section
from charsheet.characters.forms.sheet import ModifierForm
from charsheet.characters.services.actions import Edit, change
from charsheet.characters.services.catalogues import offered_supplements
from charsheet.characters.views.details import line_dialog
from charsheet.characters.views.rows import row_or_404
from charsheet.characters.views.sheet import open_to_edit, respond_saved
from charsheet.supplements.models import Entry
from charsheet.ui.forms import first_error
from rules.core.refusals import Refusal
from rules.edits import modifiers


@require_POST
def switch(request: UserRequest, pk: int, section: Section, key: str, index: int) -> HttpResponse:
    """Turn one of a row's modifiers on or off, or set its levels."""
    form = ModifierForm(request.POST)
    if not form.is_valid():
        return line_dialog(
            request, *open_to_edit(request, pk), section.name, key, first_error(form)
        )
    edit = partial(
        modifiers.switch, section=section.name, key=key, index=index, **form.cleaned_data
    )
    return _try_edit(request, pk, section, key, edit)


@require_POST
def add(
    request: UserRequest, pk: int, section: Section, key: str, modifier_pk: int
) -> HttpResponse:
    record, _ = open_to_edit(request, pk)
    usable = Entry.objects.filter(
        supplement__in=offered_supplements(request.user, record),
        kind="modifiers",
        properties=section.name,
    )
    modifier = get_object_or_404(usable, pk=modifier_pk).value
    edit = partial(modifiers.add, section=section.name, key=key, modifier=modifier)
    return _try_edit(request, pk, section, key, edit)


@require_POST
def fill_blanks(request: UserRequest, pk: int, section: Section, key: str) -> HttpResponse:
    """Fill in a row's blanks. A modifier that was just switched on may have some of its own."""
    record, sheet = open_to_edit(request, pk)
    row = row_or_404(sheet, section, key)
    form = section.row_form(request.POST, row)
    if not form.is_valid():
        return line_dialog(request, record, sheet, section.name, key, first_error(form))
    edit = partial(modifiers.fill_in, section=section.name, key=key, answers=form.answers())
    return _try_edit(request, pk, section, key, edit)


@require_POST
def switch_bonuses(request: UserRequest, pk: int, section: Section, key: str) -> HttpResponse:
    edit = partial(modifiers.switch_bonuses, section=section.name, key=key, on="on" in request.POST)
    return _try_edit(request, pk, section, key, edit)


def _try_edit(
    request: UserRequest, pk: int, section: Section, key: str, edit: Edit
) -> HttpResponse:
    """Save the edit and reopen the row's dialog, showing the refusal if there is one."""
    try:
        changed = change(user=request.user, pk=pk, edit=edit)
    except Refusal as refusal:
        return line_dialog(
            request, *open_to_edit(request, pk), section.name, key, wording.explain(refusal)
        )
    if changed.proposal:
        return respond_saved(request, changed.record, changed.sheet, key)
    return redirect(f"characters:{section.name}_details", pk, key)
