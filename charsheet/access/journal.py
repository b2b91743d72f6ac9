"""Who may read and change the entries of a campaign's journal."""

from django.db.models import Q

from charsheet.access import campaigns_joined, campaigns_run
from charsheet.accounts.models import User


def entries_to_read(user: User) -> Q:
    """Match all of a GM's journal, and of a player's what is for the party or revealed to them."""
    return (
        Q(campaign__in=campaigns_run(user))
        | Q(campaign__in=campaigns_joined(user), for_party=True)
        | Q(pk__in=user.memberships.filter(reveals__isnull=False).values("reveals__entry"))
    )


def entries_to_reveal(user: User) -> Q:
    """Match the GMs' entries of the campaigns that the user runs now, whoever wrote them."""
    return Q(campaign__in=campaigns_run(user), by_gm=True)


def entries_to_edit(user: User) -> Q:
    """Match those that the user may reveal, or wrote as a player. Nobody rewords another player."""
    return entries_to_reveal(user) | (_written_as_player(user) & entries_to_read(user))


def entries_to_delete(user: User) -> Q:
    return Q(campaign__in=campaigns_run(user)) | entries_to_edit(user)


def entries_to_download(user: User) -> Q:
    """Match those that the user may read, and their own from campaigns that they have left."""
    return entries_to_read(user) | _written_as_player(user)


def _written_as_player(user: User) -> Q:
    return Q(author=user, by_gm=False)
