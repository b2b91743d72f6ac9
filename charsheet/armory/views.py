"""Every weapon that a user can read, to search, filter, sort and compare."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.armory.chart import MOST_WEAPONS, Chart
from charsheet.supplements.services import editing
from charsheet.supplements.store.search import search, sorted_by
from charsheet.ui.responses import page
from rules.weapons.properties import UNIVERSAL

PAGE_SIZE = 100
ORDERS = {
    "-damage": _("Most damage"),
    "-distance": _("Longest reach or range"),
    "weight": _("Lightest"),
    "-weight": _("Heaviest"),
    "price": _("Cheapest"),
    "-price": _("Dearest"),
}


@require_safe
def armory(request: UserRequest) -> HttpResponse:
    query, supplements = request.GET, list(editing.readable(request.user).order_by("pk"))
    chosen = [each for each in supplements if each.slug == query.get("supplement")] or supplements
    properties = {p.id: p for each in supplements for p in each.outline.properties} | UNIVERSAL
    found = search(chosen, ["items"], query.get("q", "")).filter(shelf="weapon")
    for tag in {query.get("mode"), query.get("property")} & {"melee", "ranged", *properties}:
        found = found.filter(properties__contains=f" {tag} ")
    if (order := query.get("order", "")) in ORDERS:
        found = sorted_by(found, order)

    ticked = [pk for pk in query.getlist("compare") if pk.isdecimal() and len(pk) < 12]
    weapons = search(supplements, ["items"], "").filter(shelf="weapon", pk__in=ticked[:100])
    compared = list(weapons[:MOST_WEAPONS])
    shown = Paginator(found, PAGE_SIZE).get_page(query.get("page"))
    context = {
        "supplements": supplements,
        "properties": properties.values(),
        "orders": ORDERS,
        "page": shown,
        "compared": compared,
        "compared_elsewhere": [entry for entry in compared if entry not in shown],
        "full": len(compared) >= MOST_WEAPONS,
        "chart": Chart([entry.value for entry in compared]),
    }
    return page(request, "armory/armory.html", "armory", context)
