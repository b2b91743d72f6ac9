"""What one user may do with one character. A test holds it to the filters of `access`."""

from django.db.models import QuerySet

from charsheet.accounts.models import User
from charsheet.campaigns.models import Membership
from charsheet.characters.models import Character
from charsheet.ui.prepared_queries import Prepared


@Prepared
def _members(campaign: int) -> QuerySet[Membership, tuple[int, bool]]:
    return Membership.objects.filter(campaign=campaign).values_list("user", "is_gm")


def may_edit(user: User, record: Character) -> bool:
    return _plays(user, record) or is_gm_of(user, record)


def is_gm_of(user: User, record: Character) -> bool:
    return record.campaign_id is not None and (user.pk, True) in _members(record.campaign_id)


def _plays(user: User, record: Character) -> bool:
    return record.owner_id == user.pk and not record.npc


def rights(user: User, record: Character) -> dict[str, bool]:
    plays, is_gm = _plays(user, record), is_gm_of(user, record)
    editable = (plays or is_gm) and not record.archived
    return {
        "is_gm": is_gm,
        "manages": plays or (is_gm and record.npc),
        "insider": plays or is_gm,
        "editable": editable,
        "sets_budget": editable and (is_gm or not record.campaign_id),
    }
