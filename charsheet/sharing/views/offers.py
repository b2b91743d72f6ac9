"""Looking at the characters on offer, and taking, declining or withdrawing one."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from charsheet import wording
from charsheet.accounts.requests import UserRequest
from charsheet.formats import portraits
from charsheet.party.services import campaigns
from charsheet.party.views.live import live_page
from charsheet.sharing.display import is_meant_for
from charsheet.sharing.services import offers
from charsheet.sharing.views.sheets import current_portrait, outsiders_context
from charsheet.ui.responses import REFUSED, go_to, page
from rules.core.refusals import Refusal


@live_page
@require_safe
def index(request: UserRequest, pk: int) -> HttpResponse:
    return page(request, "sharing/offers.html", "choosing", _offers_context(request, pk))


@require_safe
def show(request: UserRequest, pk: int, offer_pk: int) -> HttpResponse:
    user, campaign = request.user, campaigns.as_member(request.user, pk)
    offer = offers.seen_by(user).filter(character__campaign=campaign, pk=offer_pk).first()
    if offer is None:
        messages.warning(request, wording.explain(Refusal("offer_gone")))
        return redirect("sharing:offers", pk)
    context = outsiders_context(request, offer.character, offer.get_absolute_url(), user.units)
    can_take = is_meant_for(user, offer) and not offer.closed_to.filter(pk=user.pk).exists()
    return render(request, "sharing/offer.html", {**context, "offer": offer, "can_take": can_take})


@require_safe
def portrait(request: UserRequest, pk: int, offer_pk: int) -> HttpResponse:
    offer = get_object_or_404(offers.seen_by(request.user), character__campaign=pk, pk=offer_pk)
    return HttpResponse(current_portrait(offer.character), content_type=portraits.MEDIA_TYPE)


@require_POST
def take(request: UserRequest, pk: int, offer_pk: int) -> HttpResponse:
    try:
        record = offers.take(user=request.user, pk=pk, offer_pk=offer_pk)
    except Refusal as refusal:
        # With its status, a twin of a request that did take it is answered as that one was.
        context = {**_offers_context(request, pk), "refusal": refusal}
        return render(request, "sharing/offers.html", context, status=REFUSED)
    return go_to(request, record.get_absolute_url() + ("play/" if record.in_play else ""))


@require_POST
def decline(request: UserRequest, pk: int, offer_pk: int) -> HttpResponse:
    offers.decline(user=request.user, pk=pk, offer_pk=offer_pk)
    return go_to(request, reverse("party:campaign", args=[pk]))


@require_POST
def withdraw(request: UserRequest, pk: int, offer_pk: int) -> HttpResponse:
    offers.withdraw(user=request.user, pk=pk, offer_pk=offer_pk)
    return go_to(request, reverse("party:campaign", args=[pk]))


def _offers_context(request: UserRequest, pk: int) -> dict[str, Any]:
    return {
        "campaign": campaigns.as_member(request.user, pk),
        "is_gm": campaigns.is_gm(request.user, pk),
        "home": reverse("sharing:offers", args=[pk]),
    }
