"""Browsing all that a character is offered, and adding several entries at once."""

from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from charsheet.accounts.requests import UserRequest
from charsheet.characters.display.listings import listings
from charsheet.characters.display.quotes import quote_purchase
from charsheet.characters.forms import catalogue as forms
from charsheet.characters.services import actions, adding, browsing
from charsheet.characters.services.searching import Catalogue, new_row
from charsheet.characters.views.sheet import announce, open_to_edit, sheet_context
from charsheet.supplements.models import Entry
from charsheet.supplements.store.search import fetch_in_order
from charsheet.ui.responses import REFUSED, go_to, page
from rules.core.refusals import Refusal
from rules.sheet import Sheet
from rules.sheet.prerequisites import Checker

PAGE_SIZE = 30


def browse(request: UserRequest, pk: int) -> HttpResponse:
    """Show the catalogue with a quote for the ticked entries, and add them when asked to.

    One form holds the filters and the ticks, so that a tick outlives a search or a page.
    """
    record, sheet = open_to_edit(request, pk)
    data, catalogue = request.POST or request.GET, Catalogue.of(request.user, record, sheet)
    everything, wanted = catalogue.search(browsing.KINDS, ""), forms.read_ticked(data)
    ticked = fetch_in_order(everything, catalogue.supplements, wanted[: forms.MOST_TICKED])
    details = {entry.pk: forms.read_detail(data, entry.pk) for entry in ticked}
    new, quote = {}, None
    try:
        if len(wanted) > forms.MOST_TICKED:
            raise Refusal("too_many_ticked", limit=forms.MOST_TICKED)
        new = {actions.new_key(): forms.with_detail(new_row(x), details[x.pk]) for x in ticked}
        edit = adding.add_rows(new, None if "alone" in data else catalogue)
        edit = adding.with_payment(edit, "pay" in data)
        if new:
            quote = quote_purchase(
                sheet, *actions.try_out(request.user, record, sheet, edit), list(new)
            )
        if "add" in request.POST and not quote:
            raise Refusal("nothing_ticked")
        if "add" in request.POST and quote and not quote.refusal:
            return _add_ticked(request, pk, edit, len(new))
    except Refusal as refusal:
        quote = (quote or quote_purchase(sheet, sheet, None, []))._replace(refusal=refusal)

    form = forms.FilterForm(
        data, catalogue.supplements, browsing.filter_choices(catalogue, forms.read_kind(data))
    )
    form.is_valid()
    pks = browsing.matching_ids(catalogue, sheet, form.cleaned_data)
    shown = Paginator(pks, PAGE_SIZE).get_page(data.get("page") or _current_page(request, data))
    entries = fetch_in_order(Entry.objects.all(), catalogue.supplements, list(shown))
    context = {
        **sheet_context(record, sheet),
        "form": form,
        "page": shown,
        "listed": _render_rows(request, sheet, entries, details),
        "elsewhere": _render_rows(request, sheet, [x for x in ticked if x not in entries], details),
        "quote": quote,
        "alone": "alone" in data,
        "pay": "pay" in data,
        "any_lacks": any(Checker(sheet).missing(row.entry.prerequisites) for row in new.values()),
    }
    status = REFUSED if "add" in request.POST else 200
    response = page(request, "characters/catalogue.html", "catalogue", context, status)
    if "page" in data:
        response["HX-Reswap"] = "morph show:window:top"
    return response


def _add_ticked(request: UserRequest, pk: int, edit: actions.Edit, count: int) -> HttpResponse:
    changed = actions.change(user=request.user, pk=pk, edit=edit)
    done = ngettext("%(count)s entry is added.", "%(count)s entries are added.", count)
    announce(request, changed, done % {"count": count})
    return go_to(request, changed.record.get_absolute_url())


def _current_page(request: UserRequest, data: QueryDict) -> str:
    """Return the page to stay on after a tick, or "" (the first) after a change of filter."""
    return "" if request.headers.get("HX-Trigger") == "filters" else str(data.get("seen", ""))


def _render_rows(
    request: UserRequest, sheet: Sheet, entries: list[Entry], details: dict[int, str]
) -> list[SafeString]:
    found = listings(sheet, entries, request.user.units)
    return [each.catalogue_row(details.get(each.pk)) for each in found]
