"""Where a character's money came from and went, from its history."""

from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from charsheet.characters.display.history_text import difference_text
from charsheet.characters.models import Character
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
    found = []
    for change in changes.defer("patch").order_by("-pk")[:MOST_SHOWN]:
        listed = [values.load(Difference, each) for each in change.differences]
        reasons = [
            each for each in listed if each.section in _REASONS or each.key.endswith(":count")
        ]
        for money in (each for each in listed if each.key == MONEY):
            before, after = Decimal(money.before.en), Decimal(money.after.en)
            words = "; ".join(map(difference_text, reasons[:4]))
            found.append(Payment(change.action.made_at, words, after - before, after))
    return found
