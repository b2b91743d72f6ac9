"""Every weapon that a user can read, to search and compare, and a supplement's balance."""

from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Literal

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.armory.chart import MOST_WEAPONS, Chart
from charsheet.armory.fighters import Fighters
from charsheet.armory.names import distinct_names
from charsheet.armory.scatter import Scatter
from charsheet.supplements.models import Entry, Supplement
from charsheet.supplements.services import editing
from charsheet.supplements.services.bundled import read_bundled
from charsheet.supplements.store.search import search, sort_entries
from charsheet.ui.forms import WholeNumberField
from charsheet.ui.responses import page
from charsheet.wording.numbers import money, text, weight
from rules.core import limits
from rules.core.text import Text, fold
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


class DRForm(forms.Form):
    dr = WholeNumberField(label=_("Against DR"), required=False, low=0, high=limits.LEVEL)

    @property
    def typed_dr(self) -> int | None:
        return self.cleaned_data["dr"] if self.is_valid() else None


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

    ticked = _read_ids(query.getlist("compare"))
    weapons = search(supplements, ["items"], "").filter(shelf="weapon", pk__in=ticked[:100])
    compared = list(weapons[:MOST_WEAPONS])
    shown = Paginator(found, PAGE_SIZE).get_page(query.get("page"))
    fighters = Fighters(request.user)
    wielder, target = (fighters.sheet(query.get(name, "")) for name in ("wielder", "target"))
    form, armors = DRForm(query), Entry.objects.filter(supplement__in=supplements, shelf="armor")
    # A DR that is typed takes the place of an armor.
    wanted = _read_ids([query.get("armor", "")]) if form.typed_dr is None else []
    armor = armors.filter(pk__in=wanted).first()
    protection = armor.value if armor else form.typed_dr
    names = distinct_names(compared, request.user.units)
    context = {
        "form": form,
        "armor": armor,
        "armors": partial(_list_armors, supplements),
        "fighters": fighters,
        "supplements": supplements,
        "properties": properties.values(),
        "orders": ORDERS,
        "page": shown,
        "rows": [(entry, comparing.longest_range(entry.value)) for entry in shown],
        "compared": compared,
        "compared_elsewhere": [(entry, names[entry]) for entry in compared if entry not in shown],
        "full": len(compared) >= MOST_WEAPONS,
        "chart": Chart([(names[x], x.value) for x in compared], wielder, target, protection),
    }
    return page(request, "armory/armory.html", "armory", context)


def _read_ids(sent: list[str]) -> list[str]:
    return [pk for pk in sent if pk.isdecimal() and len(pk) < 12]


def _list_armors(
    supplements: list[Supplement],
) -> list[tuple[Supplement, list[tuple[int, str, float]]]]:
    """Return each supplement that has armor, with the id, name and DR of each piece."""
    found = Entry.objects.filter(supplement__in=supplements, shelf="armor", protection__gt=0)
    pieces = defaultdict(list)
    for owner, pk, name, dr in found.values_list("supplement", "pk", "data__name", "protection"):
        pieces[owner].append((pk, text(Text(**name)), dr or 0))
    return [
        (each, sorted(pieces[each.pk], key=lambda piece: fold(piece[1])))
        for each in supplements
        if pieces[each.pk]
    ]


@require_safe
def show_balance(request: UserRequest, slug: str) -> HttpResponse:
    record = get_object_or_404(editing.readable(request.user), slug=slug)
    form, units = DRForm(request.GET), request.user.units
    dr = form.typed_dr or 0
    found = record.entries.filter(kind="items", shelf="weapon").order_by("pk")
    entries = list(found[: balance.MAX_WEAPONS])
    weapons = {entry: entry.value for entry in entries if entry.value.damage}
    names, beaten = distinct_names(weapons, units), balance.find_outclassed(weapons)
    others = (each for each in read_bundled() if each.id != slug)
    bundled = [each.complete(x) for each in others for x in each.items if x.kind == "weapon"]

    def plot(cost: Literal["price", "weight"], written: Callable[[Decimal], str]) -> Scatter:
        values = {entry: balance.value_of(item, cost, dr) for entry, item in weapons.items()}
        reference = [value for item in bundled if (value := balance.value_of(item, cost, dr))]
        return Scatter(values, reference, names, written, beaten)

    context = {
        "record": record,
        "form": form,
        "dr": dr,
        "count": len(weapons),
        "left_out": found.count() - len(entries),
        "beaten": [(x, names[x], better, names[better]) for x, better in beaten.items()],
        "by_price": plot("price", money),
        "by_weight": plot("weight", partial(weight, system=units)),
    }
    return page(request, "armory/balance.html", "balance", context)
