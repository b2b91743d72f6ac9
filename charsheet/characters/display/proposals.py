"""A character's proposals, as notices beside the rows that they are about."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from charsheet.access import Rights
from charsheet.characters import models
from charsheet.characters.display.history_text import difference_text
from charsheet.characters.store import diff
from charsheet.core.prepared_queries import Prepared
from charsheet.formats import values
from charsheet.ui.responses import Notice
from charsheet.wording import explain
from charsheet.wording.numbers import money
from rules.campaign.money import charge_for_gear
from rules.character import ROW_TYPES
from rules.core.refusals import Refusal
from rules.sheet import Sheet
from rules.sheet.differences import Difference

MOST_SENTENCES = 3


def proposal_notices(record: models.Character, sheet: Sheet, rights: Rights) -> Iterator[Notice]:
    """Yield a notice for each. A new row's is by its picker, and one about many has no anchor."""
    home = record.get_absolute_url()
    for proposal in record.current_proposals if record.campaign_id and _any(record.pk) else ():
        listed = [values.load(Difference, each) for each in proposal.differences]
        what = summarize(proposal)
        if proposal.declined:
            words = " ".join([_("Declined: %(what)s.") % {"what": what}, proposal.comment])
            button = _("Dismiss"), f"{home}proposals/{proposal.pk}/withdraw/"
        else:
            words = _("Waiting for the GM: %(what)s.") % {"what": what}
            button = _("Withdraw"), f"{home}proposals/{proposal.pk}/withdraw/"
            words = " ".join([words, _cost_now(proposal, sheet)])
        kind: Literal["comment", "proposal"] = "comment" if proposal.declined else "proposal"
        yield Notice(_anchor(listed, sheet), words, kind, button if rights.editable else None)


def summarize(proposal: models.Proposal) -> str:
    """Return the first few of the differences that a proposal would make, in words."""
    listed = [values.load(Difference, each) for each in proposal.differences[:MOST_SENTENCES]]
    sentences = [difference_text(replace(each, points=0)) for each in listed]
    if (more := len(proposal.differences) - MOST_SENTENCES) > 0:
        sentences.append(
            ngettext("and %(count)s more", "and %(count)s more", more) % {"count": more}
        )
    return "; ".join(sentences) or _("Nothing that the sheet shows.").rstrip(".")


def _cost_now(proposal: models.Proposal, sheet: Sheet) -> str:
    try:
        edited = diff.apply_patch(sheet, proposal.patch)
        paid = edited if proposal.from_elsewhere else charge_for_gear(sheet, edited, by_gm=True)
        return cost_text(sheet, sheet.after(paid))
    except Refusal:
        return explain(Refusal("proposal_outdated"))


def cost_text(before: Sheet, after: Sheet) -> str:
    """Say what a change would cost or give back, in points and money."""
    points = after.points.spent - before.points.spent
    price = before.character.play.money - after.character.play.money
    count = ngettext("%(count)s point", "%(count)s points", abs(points)) % {"count": abs(points)}
    costs = " + ".join([count] * (points > 0) + [money(price)] * (price > 0))
    gives = [_("It would give back %(cost)s.") % {"cost": count}] * (points < 0)
    takes = [_("It would cost %(cost)s.") % {"cost": costs}] * bool(costs)
    return " ".join(gives + takes) or _("It would cost nothing.")


def _anchor(listed: list[Difference], sheet: Sheet) -> str:
    of_rows = [each for each in listed if each.section not in ("states", "wishes")]
    if len(of_rows) != 1 or of_rows[0].section not in ROW_TYPES:
        return ""
    return of_rows[0].key if of_rows[0].key in sheet.rows else f"pick-{of_rows[0].section}"


@Prepared
def _any(pk: int) -> QuerySet[models.Proposal, tuple[int]]:
    """Most sheets have none, and this is asked at every edit."""
    return models.Proposal.objects.filter(character=pk).values_list("pk")
