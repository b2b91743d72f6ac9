"""The home page: the user's campaigns with what waits in each, and their characters."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.characters.views.roster import roster_context
from charsheet.party.display.campaign_cards import campaign_cards
from charsheet.ui.responses import is_htmx, page


@require_safe
def show(request: UserRequest) -> HttpResponse:
    # A search draws only the characters again.
    campaigns = [] if is_htmx(request) else campaign_cards(request.user)
    context = {**roster_context(request), "campaigns": campaigns}
    return page(request, "characters/roster.html", "characters", context)
