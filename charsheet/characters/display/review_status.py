"""Where a character stands with its GM."""

from collections import defaultdict

from django.db.models import QuerySet

from charsheet.characters import models
from charsheet.ui.prepared_queries import Prepared
from charsheet.ui.responses import Notice
from rules.review import is_as_approved
from rules.sheet import Sheet


@Prepared
def _comments(pk: int) -> QuerySet[models.Comment, tuple[str, str | None, str]]:
    found = models.Comment.objects.filter(character=pk).order_by("pk")
    return found.values_list("anchor", "author__username", "words")


def review_state(record: models.Character, sheet: Sheet) -> str:
    """Empty for a character that nobody reviews."""
    if not record.campaign_id or record.npc:
        return ""
    if record.review:
        return record.review
    if sheet.terms.approved is None:
        return "draft"
    return "approved" if sheet.character.in_play and is_as_approved(sheet) else "changed"


def comments_by_anchor(record: models.Character) -> dict[str, list[Notice]]:
    comments = defaultdict(list)
    if record.campaign_id:
        for anchor, author, words in _comments(record.pk):
            comments[anchor].append(
                Notice(anchor, f"{author}: {words}" if author else words, "comment")
            )
    return comments
