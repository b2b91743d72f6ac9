"""The dialog for selling or discarding an item."""

from collections.abc import Callable

from django.http import HttpResponse

from charsheet.accounts.requests import UserRequest
from charsheet.characters.forms.trading import CountForm
from charsheet.characters.services import selling
from charsheet.characters.services.actions import Changed
from charsheet.characters.views.sheet import (
    TOP,
    notify,
    open_to_edit,
    refusal_notice,
    respond_with_undo,
    sheet_context,
)
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import dialog
from rules.campaign import money
from rules.core.refusals import Refusal
from rules.edits import trading


def sell(
    request: UserRequest,
    pk: int,
    key: str,
    done: Callable[[UserRequest, Changed], HttpResponse] = respond_with_undo,
) -> HttpResponse:
    """Sell or discard some of an item. `done` renders the page that it was sold from."""
    record, sheet = open_to_edit(request, pk)
    if not (line := sheet.items.get(key)):
        return notify(request, pk, refusal_notice(Refusal("row_gone"), TOP))
    form = CountForm(post_data(request), line.count)
    if form.is_valid():
        with refusals_as_errors(form):
            part_with = selling.discard if "discard" in request.POST else selling.sell
            return done(request, part_with(user=request.user, pk=pk, key=key, **form.cleaned_data))
    listed = max(line.value.value / line.count, money.NOTHING) if line.count else money.NOTHING
    context = {
        **sheet_context(record, sheet),
        "line": line,
        "form": form,
        "listed": listed,
        "offered": trading.sale_price(sheet, trading.one_of(sheet, key)),
        "is_refunded": sheet.terms.keeps_accounts and not sheet.character.in_play,
        "has_contents": any(each.row.parent == key for each in sheet.items.values()),
    }
    return dialog(request, "characters/dialogs/sell.html", context)
