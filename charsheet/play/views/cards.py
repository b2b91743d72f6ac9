"""Changing HP and FP on a party's card. In a fight that is a move, as on the play view."""

from urllib.parse import urlsplit

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import retarget

from charsheet.accounts.requests import UserRequest
from charsheet.characters.views.edit_routes import EditRoute
from charsheet.characters.views.sheet import refusal_notice
from charsheet.party.display.party_cards import edited_card
from charsheet.party.services import campaigns
from charsheet.play.services.played_character import edit_played, open_played
from charsheet.play.views.rolls import table_url
from charsheet.ui.responses import REFUSED, is_htmx
from rules.core.refusals import Refusal


@require_POST
def edit_pool(
    request: UserRequest, route: EditRoute, pk: int, character_pk: int, key: str
) -> HttpResponse:
    campaign = campaigns.as_member(request.user, pk)
    played, notice = open_played(request.user, character_pk), None
    if played.record.campaign != campaign:
        raise Http404
    try:
        edit_played(played, route.read(request.POST, key=key))
    except Refusal as refusal:
        if not is_htmx(request) or key not in played.sheet.attributes:
            raise
        notice = refusal_notice(refusal, route.anchor.format(key=key))
    if not is_htmx(request):
        is_at_table = urlsplit(request.headers.get("Referer", "")).path == table_url(campaign)
        home = table_url(campaign) if is_at_table else campaign.get_absolute_url()
        return redirect(f"{home}#card-{character_pk}")
    played = open_played(request.user, character_pk)
    card = edited_card(request, played.record, played.sheet, played.rights.is_gm, notice)
    response = HttpResponse(card, status=REFUSED if notice else 200, headers={"HX-Reswap": "morph"})
    return retarget(response, f"#card-{character_pk}")
