"""What this app's parts of other apps' pages need."""

from typing import Any

from django import template
from django.db.models import Q

from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.sharing import display
from charsheet.sharing.forms import GuestForm
from charsheet.sharing.models import Offer
from charsheet.sharing.services import guests, offers

register = template.Library()

register.simple_tag(display.offer_cards)
register.simple_tag(guests.admits_guests)


@register.simple_tag
def gifts_waiting(user: User) -> list[Offer]:
    """The gifts that a user must answer, and those of theirs that were declined."""
    waiting = Q(recipient__user=user, declined=False) | Q(giver__user=user, declined=True)
    return list(offers.standing(waiting))


@register.simple_tag
def guests_of(campaign: Campaign) -> Any:
    return guests.seated().filter(campaign=campaign)


@register.simple_tag
def new_guest_form(campaign: Campaign) -> GuestForm | None:
    return GuestForm() if guests.is_open_to_newcomers(campaign) else None
