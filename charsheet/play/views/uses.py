"""The dialog that uses an item on somebody."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from charsheet import wording
from charsheet.accounts.requests import UserRequest
from charsheet.core.ids import read_id
from charsheet.play.display.log_text import log_text
from charsheet.play.forms.uses import UseForm
from charsheet.play.services import log, uses
from charsheet.play.services.played_character import open_played
from charsheet.play.views.rolls import send_to_fight
from charsheet.ui.forms import refusals_as_errors
from charsheet.ui.responses import dialog, is_htmx, page
from rules.core.refusals import Refusal

TEMPLATE = "play/use.html"


def use_item(request: UserRequest, key: str, **where: Any) -> HttpResponse:
    """Ask whom an item is for and use it. Then show what it did: its row may be gone by now."""
    played = open_played(request.user, **where)
    context: dict[str, Any] = {"home": played.url}
    if done := log.own_entry(request.user, played.log, read_id(request.GET.get("used", ""))):
        context["log"] = log_text(done, played.rights.is_gm)
        return dialog(request, TEMPLATE, context)
    try:
        uses.check_may_use(played)
        form = context["form"] = UseForm(request, played, key)
    except Refusal as refusal:
        told = {"title": _("Can't be used"), "words": wording.explain(refusal), **context}
        to_fight = send_to_fight(request, played, maneuver="ready", option=f"use:{key}")
        return to_fight or dialog(request, "layouts/message.html", told)
    if is_htmx(request) and request.GET:
        return page(request, TEMPLATE, "live", context)
    if form.is_valid():
        with refusals_as_errors(form):
            options = {"secret": form.in_secret, "real_dice": form.real_dice}
            entry = uses.use_item(played, key, form.aim, **options)
            result_url = f"{request.path}?used={entry.pk}"
            if not is_htmx(request):
                return redirect(result_url)
            context["log"] = log_text([entry], played.rights.is_gm)
            response = dialog(request, TEMPLATE, context, succeeded=True)
            # If this reply is lost, the request's repeat is led there.
            response["Content-Location"] = result_url
            return response
    return dialog(request, TEMPLATE, context)
