"""A campaign's table: the party in brief, the rolls and their log, and the encounters."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.campaigns.models import Campaign
from charsheet.core.ids import read_id
from charsheet.party.display.party_cards import party_cards
from charsheet.party.services import campaigns
from charsheet.party.views.live import live_page
from charsheet.play.display.log_text import log_page
from charsheet.play.display.roll_calls import gatherings
from charsheet.play.models import Stage
from charsheet.play.services import challenges, log, undo
from charsheet.ui.responses import is_htmx, page

PAGE_SIZE = 30


@live_page
@require_safe
def show(request: UserRequest, pk: int) -> HttpResponse:
    return table_page(request, pk)


@require_POST
def undo_entry(request: UserRequest, pk: int, log_pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    undo.undo_logged_action(user=request.user, campaign=campaign, log_pk=log_pk)
    return back_to_table(request, campaign)


def table_page(request: UserRequest, pk: int) -> HttpResponse:
    user = request.user
    campaign, is_gm = campaigns.as_member(user, pk), campaigns.is_gm(user, pk)
    before = read_id(request.GET.get("before", ""))
    told, older = log_page(log.entries(campaign, is_gm), is_gm, before, PAGE_SIZE)
    top = [each.entry for each in told[:1]]
    found = campaign.encounters.filter(access.encounters_to_view(user)).defer("fight")
    encounters = list(found.order_by("-pk"))
    own = campaign.characters.ordinary().filter(access.characters_to_edit(user), archived=False)
    context = {
        "campaign": campaign,
        "home": campaign.get_absolute_url(),
        "is_gm": is_gm,
        "cards": party_cards(request, campaign, is_gm),
        "gatherings": gatherings(user, campaign, is_gm),
        "log": told,
        "before": before,
        "older": older,
        "to_undo": next((x for x in top if is_gm and x.action_id and not x.undone), None),
        "encounters": [each for each in encounters if each.stage != Stage.ENDED],
        "ended": [each for each in encounters if each.stage == Stage.ENDED],
        "challenges": challenges.pending(access.challenges_to_call_off(user)).filter(campaign=pk),
        "to_answer": challenges.pending(access.challenges_to_answer(user)).filter(campaign=pk),
        "own": own.only("name", "npc", "campaign").by_name(),
    }
    return page(request, "play/table.html", "table", context)


def back_to_table(request: UserRequest, campaign: Campaign) -> HttpResponse:
    """Answer a successful POST with the table, or without htmx a redirect to it."""
    if is_htmx(request):
        return table_page(request, campaign.pk)
    return redirect("play:table", campaign.pk)
