"""Who may give and take characters, what a share link opens, and where a guest may go."""

from django.db.models import Exists, F, OuterRef, Q

from charsheet.access import campaigns_joined, campaigns_run
from charsheet.accounts.models import User

# A page of one campaign or character checks who may open it, and a guest has only their own.
_PLACES_FOR_GUESTS = ("campaigns/<int:pk>/", "characters/<int:pk>/")
_ROUTES_FOR_GUESTS = {
    "accounts:preferences",
    "armory",
    "characters:add_to",
    "home",
    "delete_account",
    "own_data",
    "party:index",
    "play:calls",
    "sharing:become_account",
    "supplements:entry",
    "supplements:index",
    "supplements:show",
}


def is_open_to_guests(route: str, name: str) -> bool:
    """Return whether a guest may use a route that needs a login. A new one is closed to them."""
    return route.startswith(_PLACES_FOR_GUESTS) or name in _ROUTES_FOR_GUESTS


def characters_to_give(user: User) -> Q:
    """Match the user's characters in campaigns, and a GM's NPCs."""
    own = Q(owner=user, npc=False, campaign__in=campaigns_joined(user))
    return (own | Q(npc=True, campaign__in=campaigns_run(user))) & Q(kind="", archived=False)


def offers_that_stand() -> Q:
    """Match those that their giver could still make today."""
    is_here = Q(character__campaign=F("giver__campaign"), character__archived=False)
    is_own = Q(character__owner=F("giver__user"), character__npc=False)
    by_gm = Q(giver__is_gm=True) & (is_own | Q(character__npc=True))
    by_player = is_own & Q(approves=False, withholds_notes=False)
    return is_here & (by_gm | by_player)


def offers_to_take(user: User) -> Q:
    """Match the gifts to a user, and the pregens of their campaigns."""
    pregens = Q(recipient=None, character__campaign__in=campaigns_joined(user))
    return pregens | Q(recipient__user=user, declined=False)


def offers_to_withdraw(user: User) -> Q:
    """Match a user's own offers, and all in the campaigns that they run."""
    return Q(giver__user=user) | Q(character__campaign__in=campaigns_run(user))


def links_that_work() -> Q:
    """Match the share links whose maker can log in, and still manages the character."""
    plays = Q(character__owner=F("maker"), character__npc=False)
    gms = User.objects.filter(
        pk=OuterRef("maker"),
        memberships__campaign=OuterRef("character__campaign"),
        memberships__is_gm=True,
    )
    runs = Q(Exists(gms), character__npc=True)
    return (plays | runs) & Q(maker__in=User.objects.able_to_log_in())
