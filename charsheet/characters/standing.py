"""Where a character stands with its GM."""

from collections import defaultdict

from charsheet.characters import models
from charsheet.formats import values
from charsheet.ui.responses import Notice
from rules.character import Build
from rules.review import substance
from rules.sheet import Sheet


def approved_build(record: models.Character) -> Build | None:
    return values.load(Build, record.approved.build) if record.approved else None


def review_state(record: models.Character, sheet: Sheet) -> str:
    """Empty for a character that nobody reviews."""
    if not record.campaign_id or record.npc:
        return ""
    if record.review:
        return record.review
    approved = approved_build(record)
    if approved is None:
        return "draft"
    same = record.in_play and substance(approved) == substance(sheet.character.build)
    return "approved" if same else "changed"


def comments_by_anchor(record: models.Character) -> dict[str, list[Notice]]:
    comments = defaultdict(list)
    for comment in (
        record.comments.select_related("author").order_by("pk") if record.campaign_id else ()
    ):
        words = f"{comment.author.username}: {comment.words}" if comment.author else comment.words
        comments[comment.anchor].append(Notice(comment.anchor, words, "comment"))
    return comments
