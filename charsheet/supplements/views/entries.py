"""Pages that show, create, edit and delete one entry of a supplement."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.supplements import store
from charsheet.supplements.display.entry_facts import facts
from charsheet.supplements.display.templates import template_outline
from charsheet.supplements.display.usage import removal_warning
from charsheet.supplements.forms.entries import EntryForm
from charsheet.supplements.forms.shelves import ROW_KINDS, SHELVES
from charsheet.supplements.forms.vocabulary import Vocabulary
from charsheet.supplements.models import Entry, Supplement
from charsheet.supplements.services import editing
from charsheet.supplements.views import editor
from charsheet.ui.forms import refusals_as_errors
from charsheet.ui.record_forms import bind_changes
from charsheet.ui.responses import dialog, go_to
from charsheet.wording.numbers import text
from rules.core.text import Text


@require_safe
def show(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    record = get_object_or_404(editing.readable(request.user), slug=slug)
    entry = get_object_or_404(record.entries, pk=pk)
    context = {
        "entry": entry.value,
        "facts": facts(entry.value, request.user.units),
        "editable": editing.editable(request.user).filter(pk=record.pk).exists(),
        "home": record.get_absolute_url(),
        "add_url": entry.kind in ROW_KINDS and reverse("characters:add_to", args=[entry.pk]),
        "outline": template_outline(entry.value) if entry.kind == "templates" else None,
    }
    return dialog(request, "supplements/entry.html", context)


def create(request: UserRequest, slug: str, shelf: str) -> HttpResponse:
    if shelf not in SHELVES or not SHELVES[shelf].new_label:
        raise Http404
    return _edit_entry(request, _editable_or_404(request, slug), shelf, SHELVES[shelf].blank)


def edit(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    record = _editable_or_404(request, slug)
    entry = get_object_or_404(record.entries, pk=pk)
    return _edit_entry(request, record, entry.shelf, record.outline.with_definitions(entry.stored))


def delete(request: UserRequest, slug: str, pk: int) -> HttpResponse:
    record = _editable_or_404(request, slug)
    entry = get_object_or_404(record.entries, pk=pk)
    if request.method != "POST":
        warning = removal_warning(store.load(record), entry.stored)
        context = {"name": entry.value.name, "warning": warning}
        return dialog(request, "supplements/delete.html", context)
    editing.delete_entry(user=request.user, slug=slug, pk=pk)
    return go_to(request, f"{record.get_absolute_url()}?shelf={entry.shelf}")


def _edit_entry(request: UserRequest, record: Supplement, shelf: str, entry: Any) -> HttpResponse:
    """Show the form for a new or stored entry, and save it once it is valid."""
    catalogues = editing.readable(request.user)
    vocabulary = Vocabulary(request.user.units, catalogues, outline=record.outline, bilingual=True)
    kind = SHELVES[shelf].kind

    def make_form(data: QueryDict | None) -> EntryForm:
        form = SHELVES[shelf].form(data, entry, vocabulary)
        form.is_taken = partial(_has_entry, record.entries.filter(kind=kind).exclude(key=entry.id))
        return form

    if editor.is_typing(request):
        return editor.preview_fragment(request, make_form)
    form = bind_changes(request, make_form)
    if editor.wants_to_save(request) and form.is_valid():
        with refusals_as_errors(form):
            edited = form.to_entry()
            editing.change_entry(
                user=request.user,
                slug=record.slug,
                kind=kind,
                old=entry,
                new=edited,
                materials=form.borrowed_materials(),
            )
            messages.success(request, _("Saved: %(name)s") % {"name": text(edited.name)})
            for remark in form.remarks():
                messages.warning(request, remark)
            return go_to(request, f"{record.get_absolute_url()}?shelf={shelf}")
    title = text(entry.name) or SHELVES[shelf].new_label
    return editor.editor_dialog(request, form, {"title": title, "home": record.get_absolute_url()})


def _has_entry(entries: QuerySet[Entry], title: Text) -> bool:
    return entries.filter(Q(name_en__in=title.spellings) | Q(name_es__in=title.spellings)).exists()


def _editable_or_404(request: UserRequest, slug: str) -> Supplement:
    return get_object_or_404(editing.editable(request.user), slug=slug)
