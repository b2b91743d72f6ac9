"""Who may see and change what. Nothing else decides it.

The answers are filters, so that what a user may not see is never loaded, and reads as a 404.
"""

from django.db.models import Q

from charsheet.accounts.models import User


def characters_to_view(user: User) -> Q:
    return Q(owner=user)


def characters_to_edit(user: User) -> Q:
    return Q(owner=user)


def characters_to_manage(user: User) -> Q:
    """To duplicate, archive or delete."""
    return Q(owner=user)


def actions_to_undo(user: User) -> Q:
    return Q(author=user)


def supplements_to_view(user: User) -> Q:
    return Q(owner=None) | Q(owner=user)


def supplements_to_edit(user: User) -> Q:
    return Q(owner=user)


def supplements_to_build_from(player_id: int) -> Q:
    return Q(owner=None) | Q(owner=player_id)
