from django import template

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters.models import Character

register = template.Library()


@register.filter
def is_bound_for(record: object, user: User) -> bool:
    """Whether it is a character whose edits by this user may need a GM's agreement."""
    if (
        not isinstance(record, Character)
        or record.npc
        or not (record.campaign_id and record.in_play)
    ):
        return False
    return not access.rights_over(user, record).is_gm
