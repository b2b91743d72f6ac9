"""Adding, editing and removing skills, traits and items."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from charsheet.accounts.requests import UserRequest
from charsheet.characters.display.quotes import quote_purchase
from charsheet.characters.forms.sections import Section
from charsheet.characters.services import adding
from charsheet.characters.services.actions import Edit, new_key, try_out
from charsheet.characters.services.catalogues import offered_supplements
from charsheet.characters.services.record_edits import update_row
from charsheet.characters.services.searching import Catalogue, new_row
from charsheet.characters.views.sheet import (
    open_to_edit,
    save_edit,
    sheet_context,
    try_edit,
    try_with_undo,
)
from charsheet.supplements.forms.entries import EntryForm
from charsheet.supplements.forms.vocabulary import Vocabulary
from charsheet.supplements.models import Entry
from charsheet.supplements.views import editor
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.record_forms import bind_changes
from charsheet.ui.responses import dialog
from charsheet.wording.numbers import text
from rules.edits import rows
from rules.edits.wishes import wish_for_row
from rules.sheet import Sheet
from rules.sheet.prerequisites import Checker


def add(request: UserRequest, pk: int, section: Section, entry_pk: int) -> HttpResponse:
    """Add a catalogue entry to the sheet, or to its wish list.

    A POST with no choices adds the entry as it is; a GET asks for them first.
    """
    record, sheet = open_to_edit(request, pk)
    entry = get_object_or_404(
        Entry,
        supplement__in=offered_supplements(request.user, record),
        kind=section.name,
        pk=entry_pk,
    )
    row = new_row(entry)
    if request.method == "POST" and "choices" not in request.POST:
        anchor = "wishes" if "wish" in request.GET else f"pick-{section.name}"
        return try_edit(request, pk, _add_or_wish(request, section, row), anchor)

    form, catalogue = (
        section.row_form(post_data(request), row),
        Catalogue.of(request.user, record, sheet),
    )
    if form.is_valid():
        with refusals_as_errors(form):
            chosen = replace(row, **form.changes(row.entry))
            if "with_prerequisites" in request.POST:
                return save_edit(request, pk, adding.add_rows({new_key(): chosen}, catalogue))
            return save_edit(request, pk, _add_or_wish(request, section, chosen))
    context = {**sheet_context(record, sheet), "entry": entry.value, "row_form": form}
    if "wish" not in request.GET and Checker(sheet).missing(row.entry.prerequisites):
        edit = adding.add_rows({"new": row}, catalogue)
        after, _ = try_out(request.user, record, sheet, edit)
        context["quote"] = quote_purchase(sheet, after, None, ["new"])
    return dialog(request, "characters/dialogs/add.html", context)


@require_POST
def buy_prerequisites(request: UserRequest, pk: int, section: Section, key: str) -> HttpResponse:
    """Buy the prerequisites that a row lacks."""
    return try_edit(
        request,
        pk,
        adding.meet_prerequisites(key, Catalogue.of(request.user, *open_to_edit(request, pk))),
        key,
    )


def define(request: UserRequest, pk: int, section: Section, key: str = "") -> HttpResponse:
    """Create a custom entry, or edit the copy of an entry that the row `key` holds."""
    record, sheet = open_to_edit(request, pk)
    row = row_or_404(sheet, section, key) if key else None
    shelves = section.shelves
    shelf = shelves.get(request.GET.get("shelf", "")) or next(iter(shelves.values()))
    vocabulary = Vocabulary(
        request.user.units, offered_supplements(request.user, record), sheet.character.build.ruleset
    )

    def make_form(data: QueryDict | None) -> EntryForm:
        form = shelf.form(data, row.entry if row else shelf.blank, vocabulary)
        form.initial["name"] = form.initial["name"] or request.GET.get("name", "")
        # An update would overwrite the entry's name, so an item is renamed by its row.
        form.fields["name"].disabled = bool(row and row.source and section.name == "items")
        return form

    if editor.is_typing(request):
        return editor.preview_fragment(request, make_form)
    form, shown_row = bind_changes(request, make_form), row or section.row.first(shelf.blank)
    row_form = bind_changes(request, partial(section.row_form, row=shown_row))
    if editor.wants_to_save(request) and all([form.is_valid(), row_form.is_valid()]):
        entry = form.to_entry()
        chosen = row_form.changes(entry)
        with refusals_as_errors(form):
            if row is None:
                new = replace(section.row.first(entry), **chosen)
                return save_edit(request, pk, _add_or_wish(request, section, new))
            return save_edit(request, pk, update_row(section.name, key, row, chosen))
    context = {
        "title": text(form.entry.name) or shelf.new_label,
        "row": row,
        "entry": form.entry,
        "row_form": row_form,
    }
    return editor.editor_dialog(request, form, {**sheet_context(record, sheet), **context})


@require_POST
def remove(request: UserRequest, pk: int, section: Section, key: str) -> HttpResponse:
    """Remove a row. Of one that holds others, first ask whether they go too."""
    record, sheet = open_to_edit(request, pk)
    contents, answer = rows.contents_of(sheet, section.name, key), request.POST.get("contents")
    if contents and answer not in ("remove", "keep"):
        lines = getattr(sheet, section.name)
        context = {
            **sheet_context(record, sheet),
            "line": lines[key],
            "contents": [lines[each] for each in contents],
        }
        return dialog(request, "characters/dialogs/remove.html", context)
    edit = rows.remove_with_contents if answer == "remove" else rows.remove
    return try_with_undo(request, pk, partial(edit, section=section.name, key=key), key)


def _add_or_wish(request: UserRequest, section: Section, row: Any) -> Edit:
    """Return the edit that adds the row, or wishes for it if `?wish` is set and it's no item."""
    if "wish" in request.GET and section.name != "items":
        return partial(wish_for_row, key=new_key(), row=row)
    return partial(rows.add, section=section.name, key=new_key(), row=row)


def row_or_404(sheet: Sheet, section: Section, key: str) -> Any:
    lines = getattr(sheet, section.name)
    if key not in lines:
        raise Http404
    return lines[key].row
