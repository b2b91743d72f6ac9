"""What the journal adds to the calls that every page shows."""

from django import template

from charsheet.accounts.models import User
from charsheet.journal.services import unopened

register = template.Library()


@register.simple_tag
def unopened_titles(user: User) -> dict[int, list[str]]:
    """Return the titles that are calling a user, the latest first, by their campaign's id."""
    titles: dict[int, list[str]] = {}
    for pk, title in unopened(user).order_by("-pk").values_list("entry__campaign", "entry__title"):
        titles.setdefault(pk, []).append(title)
    return titles
