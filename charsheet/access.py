"""Who may see and change what. `characters.rights` must agree, and a test sees to it.

The answers are filters, so that what a user may not see is never loaded, and reads as a 404.
"""

from typing import Any

from django.db.models import Q

from charsheet.accounts.models import User


def campaigns_to_view(user: User) -> Q:
    return Q(pk__in=_joined(user))


def campaigns_to_run(user: User) -> Q:
    return Q(pk__in=_run(user))


def characters_to_manage(user: User) -> Q:
    """To duplicate, archive or delete. An NPC belongs to its campaign, whoever made it."""
    return characters_played_by(user) | Q(npc=True, campaign__in=_run(user))


def characters_played_by(user: User) -> Q:
    return Q(owner=user.pk, npc=False)


def characters_to_review(user: User) -> Q:
    """Those that the user is a GM of."""
    return Q(campaign__in=_run(user))


def characters_to_edit(user: User) -> Q:
    """With their history, comments, versions and wish list."""
    return characters_played_by(user) | characters_to_review(user)


def characters_to_view(user: User) -> Q:
    opened = _joined(user).filter(campaign__open_sheets=True)
    return characters_to_edit(user) | Q(npc=False, campaign__in=opened)


def characters_to_glimpse(user: User) -> Q:
    """To see the name and the portrait of."""
    return characters_to_edit(user) | Q(npc=False, campaign__in=_joined(user))


def changes_to_undo(user: User) -> Q:
    return Q(action__author=user) | Q(character__campaign__in=_run(user))


def encounters_to_view(user: User) -> Q:
    """One that is still being prepared may be an ambush."""
    return Q(campaign__in=_run(user)) | (Q(campaign__in=_joined(user)) & ~Q(stage="preparing"))


def log_to_read(is_gm: bool) -> Q:
    """Of a campaign or a character that the user may already see."""
    return Q() if is_gm else Q(secret=False)


def supplements_to_view(user: User) -> Q:
    allowed = user.memberships.values("campaign__supplements")
    return Q(owner=None) | Q(owner=user) | Q(pk__in=allowed)


def supplements_to_edit(user: User) -> Q:
    return Q(owner=user)


def supplements_to_allow(user: User, campaign_id: int | None) -> Q:
    """Being shown another GM's supplement is no right to pass it on."""
    own = Q(owner=None) | Q(owner=user)
    return own | Q(campaigns=campaign_id) if campaign_id else own


def supplements_to_build_from(owner_id: int, campaign_id: int | None, npc: bool) -> Q:
    """An NPC may also use what its GM keeps from the players."""
    own = Q(owner=None) | Q(owner=owner_id)
    if campaign_id is None:
        return own
    return Q(campaigns=campaign_id) | own if npc else Q(campaigns=campaign_id)


def _joined(user: User) -> Any:
    return user.memberships.values("campaign")


def _run(user: User) -> Any:
    return _joined(user).filter(is_gm=True)
