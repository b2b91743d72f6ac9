"""The page for editing the choices of a template."""

import secrets
from collections.abc import Callable
from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from charsheet.accounts.requests import UserRequest
from charsheet.supplements.display.templates import template_outline
from charsheet.supplements.forms.choices import ChoiceForm
from charsheet.supplements.services import editing
from charsheet.ui.forms import refusals_as_errors
from charsheet.ui.record_forms import bind_changes
from charsheet.ui.responses import REFUSED
from rules.catalogue.templates import making
from rules.catalogue.templates.template import Template
from rules.core.text import Text


def edit(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    record = get_object_or_404(editing.editable(request.user), slug=slug)
    entry = get_object_or_404(record.entries, kind="templates", pk=pk)
    outline, ticked = template_outline(entry.value), request.POST.getlist("rows")
    form = bind_changes(request, partial(ChoiceForm, outline=outline))
    if form.is_valid():
        with refusals_as_errors(form):
            change = _requested_edit(request, form, entry.value, ticked)
            editing.change_template(user=request.user, slug=slug, read=entry.stored, edit=change)
            return redirect(request.path)
    context = {
        "record": record,
        "entry": entry,
        "outline": outline,
        "form": form,
        "ticked": ticked,
        "not_allowing": editing.campaigns_without(request.user, record),
    }
    return render(
        request, "supplements/choices.html", context, status=REFUSED if form.errors else 200
    )


def _requested_edit(
    request: UserRequest, form: ChoiceForm, template: Template, ticked: list[str]
) -> Callable[[Template], Template]:
    """Return the posted edit: remove the ticked rows, set a group's rule, or make a choice."""
    if "remove" in request.POST:
        return partial(making.without_rows, keys=set(ticked))
    if len(ticked) == 1 and template.children(ticked[0]):
        return partial(making.with_choice_rule, key=ticked[0], choice=form.choice())
    name = Text.written_in(get_language(), form.cleaned_data["name"] or _("Options"))
    key = secrets.token_hex(6)
    return partial(making.with_choice, key=key, name=name, choice=form.choice(), options=ticked)
