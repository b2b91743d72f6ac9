"""The play view: a sheet for use during the game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.characters.display.history_text import change_text
from charsheet.characters.display.rows import RowMarkup
from charsheet.characters.models import Character
from charsheet.characters.services.actions import Changed, Edit
from charsheet.characters.services.undo import undo_action
from charsheet.characters.views import selling
from charsheet.characters.views.edit_routes import EditRoute
from charsheet.characters.views.sheet import refusal_notice
from charsheet.party.views import giving
from charsheet.party.views.live import live_page
from charsheet.play.display.layout import PlayLayout
from charsheet.play.display.log_text import log_text
from charsheet.play.display.real_dice import ODDS_BY_LEVEL
from charsheet.play.services import log
from charsheet.play.services.played_character import PlayedCharacter, edit_played, open_played
from charsheet.ui.polling import polled
from charsheet.ui.responses import REFUSED, Notice, is_htmx, page
from rules.core.refusals import Refusal
from rules.edits import trading

LATEST_ROLLS = 5


@require_safe
def show(request: UserRequest, pk: int, **where: Any) -> HttpResponse:
    return _render(request, open_played(request.user, pk, **where))


show_character = polled(Character.objects.all(), "campaign__revision")(show)
show_combatant = live_page(show)


@require_POST
def apply_edit(
    request: UserRequest,
    route: EditRoute,
    service: Callable[[PlayedCharacter, Edit], Changed | None] = edit_played,
    key: str | None = None,
    **where: Any,
) -> HttpResponse:
    played, row = open_played(request.user, **where), {"key": key} if key else {}
    anchor, notice = route.anchor.format(**row), None
    try:
        changed = service(played, route.read(request.POST, **row))
        # Its row may be gone, and with it any sign of what happened.
        if route.edit is trading.use and is_htmx(request):
            notice = _undo_notice(played, changed)
    except Refusal as refusal:
        notice = refusal_notice(refusal, anchor)
    return answer(request, where, notice, f"{played.url}#at-{anchor}")


def give(request: UserRequest, key: str = "", **where: Any) -> HttpResponse:
    played = open_played(request.user, **where)
    if not played.can_give:
        raise Http404
    return giving.give(request, played.record.pk, key, partial(_answer_with_undo, played, where))


def sell(request: UserRequest, key: str, **where: Any) -> HttpResponse:
    played = open_played(request.user, **where)
    if played.copy:
        raise Http404
    if key not in played.sheet.items:
        raise Refusal("row_gone")
    return selling.sell(request, played.record.pk, key, partial(_answer_with_undo, played, where))


@require_POST
def undo(request: UserRequest, action_pk: int, **where: Any) -> HttpResponse:
    played, notice = open_played(request.user, **where), None
    try:
        undo_action(user=request.user, pk=played.record.pk, action_pk=action_pk)
    except Refusal as refusal:
        notice = refusal_notice(refusal, "money")
    return answer(request, where, notice, f"{played.url}#items")


def answer(request: UserRequest, where: Any, notice: Notice | None, url: str) -> HttpResponse:
    """Show the play view as it now is. Without htmx or a notice, redirect to `url`."""
    if notice or is_htmx(request):
        return _render(request, open_played(request.user, **where), notice)
    return redirect(url)


def _answer_with_undo(
    played: PlayedCharacter, where: Any, request: UserRequest, changed: Changed
) -> HttpResponse:
    notice = _undo_notice(played, changed) if is_htmx(request) else None
    return answer(request, where, notice, f"{played.url}#items")


def _undo_notice(played: PlayedCharacter, changed: Changed | None) -> Notice | None:
    """Return a notice of what changed with a link to undo it, or None if nothing did."""
    if not (changed and changed.change):
        return None
    undo = f"{played.url}undo/{changed.change.action_id}/"
    return Notice("money", "; ".join(change_text(changed.change)), "notice", (_("Undo"), undo))


def _render(
    request: UserRequest, played: PlayedCharacter, notice: Notice | None = None
) -> HttpResponse:
    notices = {notice.anchor: [notice]} if notice else {}
    home, is_gm = played.url, played.rights.is_gm
    markup = RowMarkup.of(request, played.sheet, "play", home, f"{home}roll/", notices)
    context = {
        "markup": replace(markup, gives=played.can_give, sells=not played.copy),
        "played": played,
        "record": played.record,
        "sheet": played.sheet,
        "home": home,
        "lines": PlayLayout(played.sheet),
        "log": log_text(log.entries(played.log, is_gm)[:LATEST_ROLLS], is_gm),
        "notices": notices,
        "odds_by_level": ODDS_BY_LEVEL,
    }
    is_refused = notice and notice.kind == "refusal"
    return page(request, "play/sheet.html", "play", context, REFUSED if is_refused else 200)
