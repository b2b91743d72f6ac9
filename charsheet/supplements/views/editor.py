"""The entry editor's dialog and its preview, for a supplement's entries and a sheet's own."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict

from charsheet.supplements.display.entry_facts import facts
from charsheet.supplements.forms.entries import EntryForm
from charsheet.ui.responses import dialog, page
from rules.gear import Item

_TEMPLATE = "supplements/edit.html"


def is_typing(request: HttpRequest) -> bool:
    """Return whether the editor only asks for a new preview, because a field has changed."""
    return request.headers.get("HX-Trigger") == "entry-fields"


def wants_to_save(request: HttpRequest) -> bool:
    return request.method == "POST" and "preview" not in request.POST


def preview_fragment(
    request: HttpRequest, make_form: Callable[[QueryDict], EntryForm]
) -> HttpResponse:
    typed = request.GET.copy()
    typed["name"] = typed.get("name") or "…"
    return page(request, _TEMPLATE, "entry-preview", {"preview": _preview(make_form(typed))})


def editor_dialog(request: HttpRequest, form: EntryForm, context: dict[str, Any]) -> HttpResponse:
    context = {**context, "form": form, "preview": _preview(form)}
    return dialog(request, _TEMPLATE, context, succeeded=not wants_to_save(request))


def _preview(form: EntryForm) -> dict[str, Any] | None:
    """Return an item as a player would see it, with what is doubtful or wrong in its form."""
    if not isinstance(form.entry, Item):
        return None
    if form.is_bound and not form.is_readable:
        return {"remarks": form.field_errors()}
    item = form.completed(form.to_entry() if form.is_bound else form.entry)
    return {
        "item": item,
        "facts": facts(item, form.vocabulary.units),
        "remarks": [*form.remarks(), *([] if form.asked else form.questions())]
        if form.is_bound
        else [],
    }
