"""Selling gear, and throwing it away."""

from decimal import Decimal
from functools import partial

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters import store
from charsheet.characters.services import actions
from charsheet.characters.services.action_kinds import Sale
from rules.edits import rows, trading
from rules.sheet.differences import Difference


def sell(*, user: User, pk: int, key: str, count: Decimal | None) -> actions.Changed:
    _, sheet = store.open_sheet(access.characters_to_edit(user), pk)
    note = Difference("trade", "sold", name=rows.find(sheet.items, key).name)
    edit = partial(trading.sell, key=key, count=count)
    return actions.change(user=user, pk=pk, edit=edit, kind=Sale(headings={pk: note}))


def discard(*, user: User, pk: int, key: str, count: Decimal | None) -> actions.Changed:
    """Throw gear away. While a character is being created that refunds it, as removing it does."""
    return actions.change(user=user, pk=pk, edit=partial(trading.discard, key=key, count=count))
