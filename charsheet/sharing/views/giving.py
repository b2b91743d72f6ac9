"""The dialogs that offer a character: to one member, as a pregen, or from a file."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.utils.translation import gettext as _

from charsheet.accounts.requests import UserRequest
from charsheet.party.services import campaigns
from charsheet.sharing.forms import GiftForm, ImportForPlayerForm, PregenForm
from charsheet.sharing.models import Offer
from charsheet.sharing.services import offers
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import dialog, go_to

MOST_WARNINGS = 5


def give(request: UserRequest, pk: int) -> HttpResponse:
    user, record = request.user, offers.get_to_give(request.user, pk)
    campaign = campaigns.as_member(user, record.campaign_id or 0)
    is_gm = campaigns.is_gm(user, campaign.pk)
    form = GiftForm(post_data(request), campaign=campaign, giver=user, is_gm=is_gm)
    if form.is_valid():
        data = form.cleaned_data
        with refusals_as_errors(form):
            offer = offers.give(
                user=user,
                pk=pk,
                member_pk=data["to"],
                approves=data.get("approves", False),
                with_notes=data.get("with_notes", False),
            )
            return _announce_gift(request, offer)
    context = {"form": form, "record": record, "is_gm": is_gm, "home": record.get_absolute_url()}
    return dialog(request, "sharing/dialogs/give.html", context)


def offer_as_pregen(request: UserRequest, pk: int) -> HttpResponse:
    record = offers.get_to_give(request.user, pk)
    campaign = campaigns.as_gm(request.user, record.campaign_id or 0)
    offer = offers.standing(Q(character=record, recipient=None)).first()
    initial = {"pitch": offer.pitch, "with_notes": not offer.withholds_notes} if offer else {}
    form = PregenForm(post_data(request), initial=initial)
    if form.is_valid():
        with refusals_as_errors(form):
            offers.offer_as_pregen(user=request.user, pk=pk, **form.cleaned_data)
            return go_to(request, campaign.get_absolute_url())
    context = {"form": form, "record": record, "offer": offer, "home": record.get_absolute_url()}
    return dialog(request, "sharing/dialogs/pregen.html", context)


def import_for_player(request: UserRequest, pk: int) -> HttpResponse:
    user, campaign = request.user, campaigns.as_gm(request.user, pk)
    files = request.FILES or None
    form = ImportForPlayerForm(post_data(request), files, campaign=campaign, giver=user)
    if form.is_valid():
        with refusals_as_errors(form, "file"):
            offer, report = offers.import_for(
                user=user,
                pk=pk,
                member_pk=form.cleaned_data["to"],
                file=form.cleaned_data["file"].name,
                content=form.content(),
                approves=form.cleaned_data["approves"],
            )
            for warning in report.warnings[:MOST_WARNINGS]:
                messages.warning(request, warning)
            return _announce_gift(request, offer)
    context = {"form": form, "home": campaign.get_absolute_url()}
    return dialog(request, "sharing/dialogs/import.html", context)


def _announce_gift(request: UserRequest, offer: Offer) -> HttpResponse:
    assert offer.recipient
    names = {"name": offer.character.name, "user": offer.recipient.user.username}
    messages.success(request, _("%(name)s is waiting for %(user)s to accept.") % names)
    return go_to(request, offer.recipient.campaign.get_absolute_url())
