"""Why an undo was refused, and what can be done instead."""

from django.utils.translation import gettext as _

from charsheet import wording
from charsheet.characters.display.history_text import change_text
from charsheet.characters.services.undo import Blocked, EmptiesSheet, Obstacle
from charsheet.ui.responses import Notice
from rules.core.refusals import Refusal


def undo_notice(refusal: Refusal, anchor: str, url: str) -> Notice:
    """Word an undo's refusal. `url` undoes, for the rest, the action whose id is added to it."""
    if isinstance(refusal, EmptiesSheet):
        button = _("Empty the sheet"), f"{url}&action={refusal.action.pk}"
        return Notice(anchor, wording.explain(refusal), button=button)
    if not isinstance(refusal, Blocked):
        return Notice(anchor, wording.explain(refusal))
    words = " ".join([wording.explain(refusal), *map(_describe, refusal.obstacles)])
    button = _("Undo it for the rest"), f"{url}&action={refusal.action.pk}"
    return Notice(anchor, words, button=button)


def _describe(obstacle: Obstacle) -> str:
    name = obstacle.record.name
    if obstacle.later and obstacle.refusal.code == "changed_since":
        since = "; ".join(change_text(obstacle.later)[:3])
        return _("%(name)s has done this since: %(what)s.") % {"name": name, "what": since}
    return wording.explain(Refusal("for_character", name=name, reason=obstacle.refusal))
