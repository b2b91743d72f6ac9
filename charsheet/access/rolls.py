"""Who may make the rolls that a GM asks for."""

from django.db.models import Q

from charsheet.access import campaigns_joined, campaigns_run
from charsheet.accounts.models import User


def called_rolls_of(user: User) -> Q:
    """Match those that are asked of the user's own characters."""
    return Q(call__campaign__in=campaigns_joined(user), character__owner=user)


def called_rolls_to_make(user: User) -> Q:
    """Match the user's own, and all in a campaign that they run: a GM rolls for the slow."""
    return called_rolls_of(user) | Q(call__campaign__in=campaigns_run(user))


def sees_called_results(is_secret: bool, is_gm: bool) -> bool:
    return is_gm or not is_secret
