"""The builder's Best buys dialog. It is here because it reads the roll log."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.characters.services import actions
from charsheet.characters.views.sheet import open_to_edit, sheet_context
from charsheet.play.display.best_buys import buy_lines, saving_line
from charsheet.play.services.best_buys import count_recent_rolls, talents_on_offer
from charsheet.ui.responses import dialog, is_htmx
from rules.character import Character
from rules.core.refusals import Refusal
from rules.edits.best_buys import find_best_buys
from rules.edits.best_buys.purchases import Purchase, find_purchase
from rules.edits.best_buys.savings import take_saving
from rules.sheet import Sheet
from rules.sheet.checklist import points_set_aside


@require_safe
def show(request: UserRequest, pk: int) -> HttpResponse:
    return _dialog(request, pk)


@require_POST
def buy(request: UserRequest, pk: int, purchase_id: str) -> HttpResponse:
    return _act(request, pk, purchase_id, lambda sheet, purchase: purchase.buy(sheet))


@require_POST
def wish(request: UserRequest, pk: int, purchase_id: str) -> HttpResponse:
    return _act(request, pk, purchase_id, lambda sheet, purchase: purchase.wish_for(sheet))


@require_POST
def swap(request: UserRequest, pk: int, purchase_id: str) -> HttpResponse:
    """Make a purchase, and sell back what it lifts."""
    return _act(request, pk, purchase_id, take_saving)


@require_POST
def take_back_spare(request: UserRequest, pk: int) -> HttpResponse:
    return _save(request, pk, lambda sheet: take_saving(sheet, None))


def _act(
    request: UserRequest, pk: int, purchase_id: str, act: Callable[[Sheet, Purchase], Character]
) -> HttpResponse:
    """Save what `act` does with a purchase, provided that it is still on offer."""
    talents = talents_on_offer(request.user, *open_to_edit(request, pk))

    def edit(sheet: Sheet) -> Character:
        plain = sheet.without_effects
        return act(plain, find_purchase(plain, talents, purchase_id))

    return _save(request, pk, edit)


def _save(request: UserRequest, pk: int, edit: actions.Edit) -> HttpResponse:
    try:
        changed = actions.change(user=request.user, pk=pk, edit=edit)
    except Refusal as refusal:
        return _dialog(request, pk, refusal)
    if not is_htmx(request):
        return redirect("play:best_buys", pk)
    return _dialog(request, pk, notice=_("It is proposed to the GM.") if changed.proposal else "")


def _dialog(
    request: UserRequest, pk: int, refusal: Refusal | None = None, notice: str = ""
) -> HttpResponse:
    record, shown = open_to_edit(request, pk)
    sheet, user = shown.without_effects, request.user
    rolled, talents = count_recent_rolls(user, record), talents_on_offer(user, record, sheet)
    found = find_best_buys(sheet, rolled, talents)
    context = {
        **sheet_context(record, sheet),
        "affordable": buy_lines(sheet, found.affordable, found),
        "to_save_for": buy_lines(sheet, found.to_save_for, found),
        "savings": [saving_line(sheet, each) for each in found.savings],
        "set_aside": points_set_aside(sheet),
        "rolls": found.rolls,
        "refusal": refusal,
        "notice": notice,
    }
    return dialog(request, "play/best_buys.html", context, succeeded=not refusal)
