"""Pages that list, show, create, edit, upload, copy and delete whole supplements."""

from collections import Counter, defaultdict

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.supplements import store
from charsheet.supplements.display import shelf_table
from charsheet.supplements.display.usage import removal_warning
from charsheet.supplements.forms.entries import EntryForm
from charsheet.supplements.forms.outline import OutlineForm
from charsheet.supplements.forms.shelves import ROW_KINDS, SHELVES
from charsheet.supplements.forms.vocabulary import Vocabulary
from charsheet.supplements.models import Entry
from charsheet.supplements.services import editing
from charsheet.supplements.store.search import search, sort_entries
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.record_forms import bind_changes
from charsheet.ui.responses import dialog, go_to, page
from charsheet.wording.numbers import text
from rules.catalogue.supplements import LISTS, Supplement
from rules.core.text import NO_TEXT, fold

PAGE_SIZE = 100


@require_safe
def index(request: UserRequest) -> HttpResponse:
    records = editing.readable(request.user)
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    shelves = Entry.objects.filter(supplement__in=records).values_list("supplement", "shelf")
    for pk, shelf, count in shelves.annotate(Count("pk")):
        counts[pk][shelf] = count
    listed = [
        (
            record,
            [(SHELVES[s].title, counts[record.pk][s]) for s in SHELVES if counts[record.pk][s]],
        )
        for record in sorted(records, key=lambda each: (not each.owner_id, fold(text(each.name))))
    ]
    return render(request, "supplements/index.html", {"listed": listed})


@require_safe
def show(request: UserRequest, slug: str) -> HttpResponse:
    record = get_object_or_404(editing.readable(request.user), slug=slug)
    query = request.GET
    found = search([record], list(LISTS), query.get("q", ""))
    counts = dict(found.order_by().values_list("shelf").annotate(Count("pk")))
    shelf = query.get("shelf", "")
    # A search goes to where its matches are.
    if shelf not in SHELVES or (query.get("q") and counts and shelf not in counts):
        shelf = next((name for name in SHELVES if name in counts), "weapon")
    found, order = found.filter(shelf=shelf), query.get("order", "")
    if order.removeprefix("-") in shelf_table.sort_keys(shelf):
        found = sort_entries(found, order)
    shown = Paginator(found, PAGE_SIZE).get_page(query.get("page"))
    context = {
        "record": record,
        "home": record.get_absolute_url(),
        "editable": editing.editable(request.user).filter(pk=record.pk).exists(),
        "not_allowing": editing.campaigns_without(request.user, record),
        "tabs": [(name, each.title, counts.get(name, 0)) for name, each in SHELVES.items()],
        "shelf": shelf,
        "new_label": SHELVES[shelf].new_label,
        "can_be_added": SHELVES[shelf].kind in ROW_KINDS,
        "page": shown,
        "headings": shelf_table.headings(shelf, order or "name" * (not query.get("q"))),
        "rows": [shelf_table.table_row(entry, request.user.units) for entry in shown],
    }
    return page(request, "supplements/show.html", "entries", context)


def create(request: UserRequest) -> HttpResponse:
    vocabulary = Vocabulary(request.user.units, [], bilingual=True)
    form = EntryForm(post_data(request), Supplement(name=NO_TEXT), vocabulary)
    if form.is_valid():
        record = editing.create(owner=request.user, supplement=form.to_entry())
        return go_to(request, record.get_absolute_url())
    return dialog(request, "supplements/edit.html", {"form": form, "title": _("New supplement")})


def edit(request: UserRequest, slug: str) -> HttpResponse:
    record = get_object_or_404(editing.editable(request.user), slug=slug)
    vocabulary = Vocabulary(request.user.units, [], outline=record.outline, bilingual=True)
    whole = store.load(record)
    form = bind_changes(request, lambda data: OutlineForm(data, whole, vocabulary))
    if form.is_valid():
        with refusals_as_errors(form):
            editing.change_outline(
                user=request.user,
                slug=slug,
                read=record.outline,
                renames=form.renames(),
                **form.changes(),
            )
            for warning in filter(None, (removal_warning(form.entry, x) for x in form.removed())):
                messages.warning(request, _("Removed. %(warning)s") % {"warning": warning})
            return go_to(request, record.get_absolute_url())
    context = {"form": form, "title": text(record.name), "home": record.get_absolute_url()}
    return dialog(request, "supplements/edit.html", context)


@require_POST
def copy(request: UserRequest, slug: str) -> HttpResponse:
    return redirect(editing.copy(user=request.user, slug=slug))


def delete(request: UserRequest, slug: str) -> HttpResponse:
    record = get_object_or_404(editing.editable(request.user), slug=slug)
    if request.method != "POST":
        return dialog(request, "supplements/delete.html", {"name": record.name})
    editing.delete(user=request.user, slug=slug)
    messages.success(request, _("The supplement is deleted."))
    return go_to(request, reverse("supplements:index"))
