"""Where a character's money came from and went, from its history."""

from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from charsheet.characters.display.history_text import difference_text
from charsheet.characters.models import Change, Character
from charsheet.formats import values
from rules.sheet.differences import MONEY, Difference

MOST_SHOWN = 50
_REASONS = ("items", "transfer", "trade", "campaign")


class Payment(NamedTuple):
    made_at: datetime
    words: str
    amount: Decimal
    balance: Decimal


def payments(record: Character) -> list[Payment]:
    """Return the latest changes to the character's money, with their reasons, newest first."""
    changes = record.changes.filter(differences__icontains=f'"{MONEY}"').select_related("action")
    latest = list(changes.defer("patch").order_by("-pk")[:MOST_SHOWN])
    undone_ids = [each.action.undoes_id for each in latest if each.action.undoes_id]
    undone_changes: dict[int | None, Change] = {
        each.action_id: each for each in record.changes.filter(action__in=undone_ids).defer("patch")
    }
    found = []
    for change in latest:
        words = _reason_text(change)
        if undone := undone_changes.get(change.action.undoes_id):
            was = _reason_text(undone) or words or _("Money")
            words = f"{_('Undid an earlier change:')} {was}"
        for money in (each for each in _differences(change) if each.key == MONEY):
            before, after = Decimal(money.before.en), Decimal(money.after.en)
            found.append(Payment(change.action.made_at, words, after - before, after))
    return found


def _reason_text(change: Change) -> str:
    listed = _differences(change)
    reasons = [each for each in listed if each.section in _REASONS or each.key.endswith(":count")]
    return "; ".join(map(difference_text, reasons[:4]))


def _differences(change: Change) -> list[Difference]:
    return [values.load(Difference, each) for each in change.differences]
