"""A campaign's Party tab, and retiring a character from it."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.characters import store
from charsheet.party.display.party_cards import party_cards
from charsheet.party.forms.giving import RetirementForm
from charsheet.party.services import campaigns, retiring
from charsheet.party.views.live import live_page
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import dialog, go_to, page


@live_page
@require_safe
def show(request: UserRequest, pk: int) -> HttpResponse:
    user = request.user
    campaign, is_gm = campaigns.as_member(user, pk), campaigns.is_gm(user, pk)
    aside = campaign.characters.ordinary().filter(Q(npc=True) | Q(archived=True))
    others = [
        record
        for record in aside.only(
            "name", "portrait", "npc", "archived", "campaign", "owner"
        ).by_name()
        if access.Rights.over(record, user, {pk: is_gm}).is_player_or_gm
    ]
    context = {
        "campaign": campaign,
        "home": campaign.get_absolute_url(),
        "is_gm": is_gm,
        "cards": party_cards(request, campaign, is_gm),
        "npcs": [record for record in others if not record.archived],
        "retired": [record for record in others if record.archived],
    }
    return page(request, "party/party.html", "campaign", context)


def retire(request: UserRequest, pk: int, character_pk: int) -> HttpResponse:
    campaign = campaigns.as_member(request.user, pk)
    record = retiring.get_character(request.user, campaign, character_pk)
    home = campaign.get_absolute_url()
    form = RetirementForm(post_data(request), store.load_sheets([record])[record.pk])
    if form.is_valid():
        with refusals_as_errors(form):
            to_stash = form.cleaned_data.get("to_stash", False)
            retiring.retire(user=request.user, pk=pk, character_pk=character_pk, to_stash=to_stash)
            messages.success(request, _("%(name)s is retired.") % {"name": record.name})
            return go_to(request, home)
    return dialog(request, "party/retire.html", {"record": record, "form": form, "home": home})


@require_POST
def bring_back(request: UserRequest, pk: int, character_pk: int) -> HttpResponse:
    retiring.bring_back(user=request.user, pk=pk, character_pk=character_pk)
    return redirect("party:campaign", pk)
