"""Who may see and change what.

Most answers are filters, so that what a user may not see is never loaded, and reads as a 404.
`Rights` answers for a character that is already loaded.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from charsheet.accounts.models import User
from charsheet.core.prepared_queries import Prepared

# By the id of each campaign that a user is in: whether they are a GM of it.
Roles = Mapping[int | None, bool]


@dataclass(frozen=True)
class Rights:
    """What one user may do with one character."""

    plays: bool
    is_gm: bool
    # Whether the user is in the character's campaign.
    is_member: bool
    npc: bool
    archived: bool
    in_campaign: bool
    is_guest: bool

    @classmethod
    def over(cls, character: Any, user: User, roles: Roles) -> "Rights":
        return cls(
            plays=character.owner_id == user.pk and not character.npc,
            is_gm=roles.get(character.campaign_id, False),
            is_member=character.campaign_id in roles,
            npc=character.npc,
            archived=character.archived,
            in_campaign=character.campaign_id is not None,
            is_guest=user.is_guest,
        )

    @property
    def is_player_or_gm(self) -> bool:
        """Whether the user plays it or is its GM, and so sees its history, comments and wishes.

        Its approved versions too.
        """
        return self.plays or self.is_gm

    @property
    def manages(self) -> bool:
        """Whether the user may duplicate, archive or delete it."""
        return self.plays or (self.is_gm and self.npc)

    @property
    def editable(self) -> bool:
        return self.is_player_or_gm and not self.archived

    @property
    def sets_budget(self) -> bool:
        """Whether the user may set its points: its GM, or its player outside a campaign."""
        return self.editable and (self.is_gm or not self.in_campaign)

    @property
    def sets_conditions(self) -> bool:
        return self.is_gm or not self.in_campaign


def rights_over(user: User, character: Any) -> Rights:
    return Rights.over(character, user, roles_of(user) if character.campaign_id else {})


def roles_of(user: User) -> Roles:
    """Return, by the id of each of the user's campaigns, whether they are a GM of it."""
    return {campaign: is_gm for campaign, is_gm in _memberships(user.pk) if campaign}


def runs_the_site(user: User) -> bool:
    """Whether a user manages accounts and backups. That opens nobody's sheets or campaigns."""
    return user.is_superuser


def may_settle_in(user: User, campaign_id: int | None) -> bool:
    """Whether a user may have a place or anything new in a campaign, or with None outside any."""
    return not user.is_guest or user.guest_of == campaign_id


def campaigns_to_view(user: User) -> Q:
    return Q(pk__in=campaigns_joined(user))


def campaigns_to_run(user: User) -> Q:
    return Q(pk__in=campaigns_run(user))


def characters_to_manage(user: User) -> Q:
    """Match those that the user may duplicate, archive or delete.

    An NPC belongs to its campaign, whoever made it.
    """
    return characters_played_by(user) | Q(npc=True, kind="", campaign__in=campaigns_run(user))


def characters_played_by(user: User) -> Q:
    return Q(owner=user.pk, npc=False)


def characters_to_review(user: User) -> Q:
    """Match those that the user is a GM of, except a stash, which has no sheet to open."""
    return Q(campaign__in=campaigns_run(user)) & ~Q(kind="stash")


def characters_to_edit(user: User) -> Q:
    """Match those that the user may edit, and see the history, comments, versions and wishes of."""
    return characters_played_by(user) | characters_to_review(user)


def characters_to_view(user: User) -> Q:
    opened = campaigns_joined(user).filter(campaign__open_sheets=True)
    return characters_to_edit(user) | Q(npc=False, campaign__in=opened)


def characters_to_glimpse(user: User) -> Q:
    """Match those whose name and portrait the user may see."""
    return characters_to_edit(user) | Q(npc=False, campaign__in=campaigns_joined(user))


def actions_to_undo(user: User) -> Q:
    """Match the user's own actions, and all that were done in a campaign that they run."""
    return Q(author=user) | Q(campaign__in=campaigns_run(user))


def encounters_to_view(user: User) -> Q:
    """Match those of the user's campaigns. Only a GM sees one being prepared: it may be a trap."""
    return Q(campaign__in=campaigns_run(user)) | (
        Q(campaign__in=campaigns_joined(user)) & ~Q(stage="preparing")
    )


def challenges_to_answer(user: User) -> Q:
    return Q(campaign__in=campaigns_run(user)) | Q(
        campaign__in=campaigns_joined(user), rival__owner=user
    )


def challenges_to_call_off(user: User) -> Q:
    return challenges_to_answer(user) | Q(
        campaign__in=campaigns_joined(user), challenger__owner=user
    )


def log_to_read(is_gm: bool) -> Q:
    """Match the entries to show of a log whose campaign or character the user may already see."""
    return Q() if is_gm else Q(secret=False)


def supplements_to_view(user: User) -> Q:
    allowed = user.memberships.values("campaign__supplements")
    return Q(owner=None) | Q(owner=user) | Q(pk__in=allowed)


def supplements_to_edit(user: User) -> Q:
    return Q(owner=user)


def supplements_to_allow(user: User, campaign_id: int | None) -> Q:
    """Match those that a GM may allow in a campaign: public, their own, or already allowed.

    Being shown another GM's supplement is no right to pass it on.
    """
    own = Q(owner=None) | Q(owner=user)
    return own | Q(campaigns=campaign_id) if campaign_id else own


def supplements_to_trust(character: Any) -> Q:
    """Match those that are a GM's word for a character: its campaign's that no player edits."""
    gms = User.objects.filter(memberships__campaign=character.campaign_id, memberships__is_gm=True)
    return Q(campaigns=character.campaign_id) & (Q(owner=None) | Q(owner__in=gms))


def supplements_to_build_from(user_id: int, campaign_id: int | None, npc: bool) -> Q:
    """Match those that a user may put on a character. On an NPC, a GM may also use their own.

    They are the user's and not the NPC's owner's, so that no GM reads another's private ones.
    """
    own = Q(owner=None) | Q(owner=user_id)
    if campaign_id is None:
        return own
    return Q(campaigns=campaign_id) | own if npc else Q(campaigns=campaign_id)


def characters_offered(user: User, supplement: Any) -> Q:
    """Match the characters that a user may build from a supplement."""
    allowing = Q(campaign__in=supplement.campaigns.values("pk"))
    is_own = supplement.owner_id in (None, user.pk)
    return allowing | Q(campaign=None) | Q(npc=True) if is_own else allowing


@Prepared
def _memberships(user: int) -> QuerySet[User, tuple[int | None, bool]]:
    return User.objects.filter(pk=user).values_list("memberships__campaign", "memberships__is_gm")


def campaigns_joined(user: User) -> Any:
    return user.memberships.values("campaign")


def campaigns_run(user: User) -> Any:
    return campaigns_joined(user).filter(is_gm=True)
