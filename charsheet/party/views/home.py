"""The home page: what waits for the user in their campaigns, and their characters."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.characters import store
from charsheet.characters.models import Review
from charsheet.characters.views.roster import roster_context
from charsheet.party.display.proposals import proposal_cards
from charsheet.party.services import proposals
from charsheet.ui.responses import page

MOST_PROPOSALS = 20


@require_safe
def show(request: UserRequest) -> HttpResponse:
    user = request.user
    run, played = access.characters_to_review(user), access.characters_played_by(user)
    submitted = store.records(run).filter(archived=False, review=Review.SUBMITTED)
    proposed = proposals.of_characters(run).filter(declined=False)[:MOST_PROPOSALS]
    context = {
        **roster_context(request),
        "to_review": submitted.order_by("changed_at"),
        "proposals": proposal_cards(user, list(proposed)),
        "returned": store.records(played).filter(archived=False, review=Review.RETURNED),
        "declined": {x.character for x in proposals.of_characters(played).filter(declined=True)},
    }
    return page(request, "characters/roster.html", "characters", context)
