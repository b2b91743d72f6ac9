"""Notifications of the turns, challenges and rolls that wait for a user: see `calls.js`."""

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from charsheet import access
from charsheet.access.rolls import called_rolls_of
from charsheet.accounts.requests import UserRequest
from charsheet.campaigns.models import Campaign
from charsheet.characters.models import Character
from charsheet.core.prepared_queries import Prepared
from charsheet.formats import values
from charsheet.play.models import Encounter
from charsheet.play.services import challenges, roll_calls
from charsheet.ui.polling import polled_with
from rules.combat.state.fight import Fight

# How many times less often a page polls out of a fight, when nothing is urgent.
IDLE_POLL_FACTOR = 4


@Prepared
def _revisions(user: int) -> QuerySet[Campaign, tuple[int]]:
    return Campaign.objects.filter(memberships__user=user).values_list("calls_revision")


def _combined_revision(user: int) -> list[tuple[int]]:
    """Return one revision for all of a user's campaigns, as the row that `polled_with` expects."""
    return [(sum(each for (each,) in _revisions(user)) + 1,)]


@polled_with(_combined_revision)
@require_safe
def show(request: UserRequest, pk: int) -> HttpResponse:
    user = request.user
    if pk != user.pk:
        raise Http404
    # Read first, so that a change made meanwhile is asked for again.
    ((revision,),) = _combined_revision(pk)
    running = Encounter.objects.running().filter(access.encounters_to_view(user)).defer(None)
    played = Character.objects.filter(access.characters_played_by(user))
    own = set(played.values_list("pk", flat=True)) if running else set()
    loaded = ((each, values.load(Fight, each.fight)) for each in running)
    fights = [(each, f) for each, f in loaded if any(c.character in own for c in f.combatants)]
    for_the_user = Q(rival=None) | Q(rival__owner=user)
    context = {
        "revision": revision,
        "fighting": bool(fights),
        "wait": settings.POLL_MILLISECONDS * (1 if fights else IDLE_POLL_FACTOR),
        "encounters": [each for each, fight in fights if _awaited_character(fight) in own],
        "called_rolls": roll_calls.waiting(called_rolls_of(user) & ~Q(call__asked_by=user))[:3],
        "challenges": challenges.pending(access.challenges_to_answer(user) & for_the_user)[:3],
    }
    return render(request, "play/calls.html", context)


def _awaited_character(fight: Fight) -> int | None:
    return next((each.character for each in fight.combatants if each.key == fight.awaited), None)
