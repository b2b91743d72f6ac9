"""Every weapon that a user can read, to search and compare, and a supplement's balance."""

from functools import partial

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.armory.chart import MOST_WEAPONS, Chart
from charsheet.armory.fighters import Fighters
from charsheet.armory.scatter import Scatter
from charsheet.supplements.services import editing
from charsheet.supplements.store.search import search, sort_entries
from charsheet.ui.forms import WholeNumberField
from charsheet.ui.responses import page
from charsheet.wording.numbers import number, weight
from rules.core import limits
from rules.gear import balance, comparing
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
def show_armory(request: UserRequest) -> HttpResponse:
    query, supplements = request.GET, list(editing.readable(request.user).order_by("pk"))
    chosen = [each for each in supplements if each.slug == query.get("supplement")] or supplements
    properties = {p.id: p for each in supplements for p in each.outline.properties} | UNIVERSAL
    found = search(chosen, ["items"], query.get("q", "")).filter(shelf="weapon")
    for tag in {query.get("mode"), query.get("property")} & {"melee", "ranged", *properties}:
        found = found.filter(properties__contains=f" {tag} ")
    if (order := query.get("order", "")) in ORDERS:
        found = sort_entries(found, order)

    ticked = [pk for pk in query.getlist("compare") if pk.isdecimal() and len(pk) < 12]
    weapons = search(supplements, ["items"], "").filter(shelf="weapon", pk__in=ticked[:100])
    compared = list(weapons[:MOST_WEAPONS])
    shown = Paginator(found, PAGE_SIZE).get_page(query.get("page"))
    fighters = Fighters(request.user)
    wielder, target = (fighters.sheet(query.get(name, "")) for name in ("wielder", "target"))
    context = {
        "fighters": fighters,
        "supplements": supplements,
        "properties": properties.values(),
        "orders": ORDERS,
        "page": shown,
        "compared": compared,
        "compared_elsewhere": [entry for entry in compared if entry not in shown],
        "full": len(compared) >= MOST_WEAPONS,
        "chart": Chart([entry.value for entry in compared], wielder, target),
    }
    return page(request, "armory/armory.html", "armory", context)


class BalanceForm(forms.Form):
    dr = WholeNumberField(label=_("Against DR"), required=False, low=0, high=limits.LEVEL)


@require_safe
def show_balance(request: UserRequest, slug: str) -> HttpResponse:
    record = get_object_or_404(editing.readable(request.user), slug=slug)
    form, units = BalanceForm(request.GET), request.user.units
    dr = (form.cleaned_data["dr"] or 0) if form.is_valid() else 0
    found = record.entries.filter(kind="items", shelf="weapon").order_by("pk")
    entries = list(found[: balance.MAX_WEAPONS])
    blows = {entry: blow for entry in entries if (blow := comparing.typical_blow(entry.value))}
    damages = {entry: blow.expected(dr) for entry, blow in blows.items()}
    beaten = balance.find_outclassed({entry: entry.value for entry in damages})
    prices, weights = ({x: getattr(x.value, name) for x in damages} for name in ("price", "weight"))
    context = {
        "record": record,
        "form": form,
        "count": len(damages),
        "left_out": found.count() - len(entries),
        "beaten": beaten.items(),
        "by_price": Scatter(damages, prices, lambda price: f"${number(price)}", beaten),
        "by_weight": Scatter(damages, weights, partial(weight, system=units), beaten),
    }
    return page(request, "armory/balance.html", "balance", context)
