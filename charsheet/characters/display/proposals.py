"""A character's proposals, as notices beside the rows that they are about."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from charsheet.access import Rights
from charsheet.characters import models
from charsheet.characters.display.history_text import difference_text
from charsheet.core.prepared_queries import Prepared
from charsheet.formats import values
from charsheet.ui.responses import Notice
from charsheet.wording.numbers import money
from rules.character import ROW_TYPES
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
            words = " ".join([words, cost_text(proposal.points, proposal.price)])
        yield Notice(_anchor(listed, sheet), words, "proposal", button if rights.editable else None)


def summarize(proposal: models.Proposal) -> str:
    """Return the first few of the differences that a proposal would make, in words."""
    listed = [values.load(Difference, each) for each in proposal.differences[:MOST_SENTENCES]]
    sentences = [difference_text(replace(each, points=0)) for each in listed]
    if (more := len(proposal.differences) - MOST_SENTENCES) > 0:
        sentences.append(
            ngettext("and %(count)s more", "and %(count)s more", more) % {"count": more}
        )
    return "; ".join(sentences) or _("Nothing that the sheet shows.").rstrip(".")


def cost_text(points: int, price: Decimal) -> str:
    count = ngettext("%(count)s point", "%(count)s points", abs(points)) % {"count": abs(points)}
    if points < 0:
        gives = _("It would give back %(cost)s.") % {"cost": count}
        return f"{gives} {cost_text(0, price)}" if price > 0 else gives
    costs = [count] * bool(points) + [money(price)] * (price > 0)
    return _("It would cost %(cost)s.") % {"cost": " + ".join(costs) or count}


def _anchor(listed: list[Difference], sheet: Sheet) -> str:
    of_rows = [each for each in listed if each.section not in ("states", "wishes")]
    if len(of_rows) != 1 or of_rows[0].section not in ROW_TYPES:
        return ""
    return of_rows[0].key if of_rows[0].key in sheet.rows else f"pick-{of_rows[0].section}"


@Prepared
def _any(pk: int) -> QuerySet[models.Proposal, tuple[int]]:
    """Most sheets have none, and this is asked at every edit."""
    return models.Proposal.objects.filter(character=pk).values_list("pk")
