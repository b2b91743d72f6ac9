"""Adding, editing and removing skills and traits."""

from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.characters.changes import new_key
from charsheet.characters.sections import Section
from charsheet.characters.views.sheet import attempt, editable, save, sheet_context
from charsheet.supplements.models import Entry, Supplement
from charsheet.supplements.search import search
from charsheet.ui.forms import posted, refusals_shown_on
from charsheet.ui.responses import dialog, is_htmx
from rules.edits import rows
from rules.sheet import Sheet
from rules.sheet.previews import preview

RESULTS = 60


@require_safe
def pick(request: UserRequest, pk: int, section: Section) -> HttpResponse:
    record, sheet = editable(request, pk)
    typed = request.GET.get("q", "").strip()
    found = list(search(_offered(request), [section.name], typed)[: RESULTS + 1])
    context = {
        **sheet_context(record, sheet),
        "section": section,
        "typed": typed,
        "results": [(entry, preview(sheet, entry.value)) for entry in found[:RESULTS]],
        "more": len(found) > RESULTS,
    }
    if is_htmx(request):
        return render(request, "characters/dialogs/pick.html#results", context)
    return dialog(request, "characters/dialogs/pick.html", context)


def add(request: UserRequest, pk: int, section: Section, entry_pk: int) -> HttpResponse:
    """A POST with no choices adds the entry as it is; a GET asks for them first."""
    record, sheet = editable(request, pk)
    offered = Entry.objects.filter(supplement__in=_offered(request), kind=section.name)
    entry = get_object_or_404(offered, pk=entry_pk)
    copy = partial(section.row, entry=entry.value, source=entry.supplement.slug)
    if request.method == "POST" and "choices" not in request.POST:
        return attempt(request, pk, _adding(section, copy()), f"pick-{section.name}")

    form = section.row_form(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            return save(request, pk, _adding(section, copy(**form.choices(entry.value))))
    context = {**sheet_context(record, sheet), "entry": entry.value, "row_form": form}
    return dialog(request, "characters/dialogs/add.html", context)


def define(request: UserRequest, pk: int, section: Section, key: str = "") -> HttpResponse:
    """Make up an entry, or edit the copy that a row holds."""
    record, sheet = editable(request, pk)
    row = _row(sheet, section, key) if key else None
    attributes = sheet.character.build.ruleset.definitions
    form = section.entry_form(posted(request), row and row.entry, attributes)
    form.initial.setdefault("name", request.GET.get("name", ""))
    row_form = section.row_form(posted(request), row)
    if all([form.is_valid(), row_form.is_valid()]):
        entry = form.to_entry()
        chosen = {"entry": entry, **row_form.choices(entry)}
        with refusals_shown_on(form):
            if row is None:
                return save(request, pk, _adding(section, section.row(**chosen)))
            return save(request, pk, partial(rows.update, section=section.name, key=key, **chosen))
    context = {"section": section, "entry": form.entry, "form": form, "row_form": row_form}
    return dialog(
        request, "characters/dialogs/define.html", {**sheet_context(record, sheet), **context}
    )


@require_POST
def remove(request: UserRequest, pk: int, section: Section, key: str) -> HttpResponse:
    return attempt(request, pk, partial(rows.remove, section=section.name, key=key), key)


def _adding(section: Section, row: Any) -> Any:
    return partial(rows.add, section=section.name, key=new_key(), row=row)


def _offered(request: UserRequest) -> QuerySet[Supplement]:
    return Supplement.objects.filter(access.supplements_to_view(request.user))


def _row(sheet: Sheet, section: Section, key: str) -> Any:
    lines = getattr(sheet, section.name)
    if key not in lines:
        raise Http404
    return lines[key].row
