"""A character's review state, and the GM's comments on it."""

from collections import defaultdict

from django.db.models import F, QuerySet

from charsheet.characters import models
from charsheet.core.prepared_queries import Prepared
from charsheet.ui.responses import Notice
from rules.campaign.review import is_as_approved
from rules.sheet import Sheet


@Prepared
def _comments(pk: int) -> QuerySet[models.Comment, tuple[str, str | None, str, str]]:
    found = models.Comment.objects.filter(character=pk, campaign=F("character__campaign"))
    found = found.order_by("pk")
    return found.values_list("anchor", "author__username", "words", "subject")


def review_state(record: models.Character, sheet: Sheet) -> str:
    """Return "submitted", "returned", "draft", "approved" or "changed".

    It is empty for an NPC or a character in no campaign, which nobody reviews.
    """
    if not record.campaign_id or record.npc:
        return ""
    if record.review:
        return record.review
    if sheet.terms.approved is None:
        return "draft"
    return "approved" if sheet.character.in_play and is_as_approved(sheet) else "changed"


def comments_by_anchor(record: models.Character, sheet: Sheet) -> dict[str, list[Notice]]:
    """Return the review's comments as notices, by the key of their row or attribute.

    One on the whole character, or on a row that is gone, is under the empty anchor.
    """
    comments = defaultdict(list)
    for anchor, author, words, subject in _comments(record.pk) if record.campaign_id else ():
        message = f"{author}: {words}" if author else words
        if anchor not in sheet.rows and anchor not in sheet.attributes:
            anchor, message = "", f"{subject} · {message}" if subject else message
        comments[anchor].append(Notice(anchor, message, "comment"))
    return comments
