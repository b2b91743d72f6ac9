"""The dialog that puts effects on and ends them: at the table, in a fight and on the play view."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse

from charsheet import wording
from charsheet.accounts.requests import UserRequest
from charsheet.party.services import campaigns
from charsheet.play.display.effects import effects_to_end, offered_effects
from charsheet.play.forms.effects import PutOnForm
from charsheet.play.services import effects
from charsheet.play.services.company import Company, campaign_company, company_around, fight_company
from charsheet.play.services.open_encounter import open_encounter
from charsheet.play.services.played_character import open_played
from charsheet.play.views import encounters, sheet
from charsheet.play.views.rolls import table_url
from charsheet.play.views.table import back_to_table
from charsheet.ui.forms import refusals_as_errors
from charsheet.ui.responses import dialog, is_htmx, page
from rules.core.refusals import Refusal


def at_table(request: UserRequest, pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    company = campaign_company(request.user, campaign)
    return _dialog(request, company, table_url(campaign), lambda: back_to_table(request, campaign))


def in_fight(request: UserRequest, pk: int, encounter_pk: int) -> HttpResponse:
    campaigns.as_gm(request.user, pk)
    opened = open_encounter(request.user, pk, encounter_pk)
    company, encounter = fight_company(opened), opened.encounter
    home = encounter.get_absolute_url()
    return _dialog(request, company, home, lambda: encounters.show_updated(request, encounter))


def on_play_view(request: UserRequest, **where: Any) -> HttpResponse:
    played = open_played(request.user, **where)
    company, own = company_around(played), played.key or str(played.record.pk)
    url = f"{played.url}#at-conditions"
    return _dialog(
        request, company, played.url, lambda: sheet.answer(request, where, None, url), own
    )


def _dialog(
    request: UserRequest,
    company: Company,
    home: str,
    done: Callable[[], HttpResponse],
    ticked: str = "",
) -> HttpResponse:
    """Show the dialog, or put on or end what it sent, and then answer with `done`."""
    context: dict[str, Any] = {"home": home, "company": company, "to_end": effects_to_end(company)}
    if "end" in request.POST:
        key, _, effect_key = request.POST["end"].partition(":")
        try:
            effects.end(company, key, effect_key)
            return done()
        except Refusal as refusal:
            context["refusal"] = wording.explain(refusal)
    if not company.directs:
        return dialog(request, "play/effects.html", context)

    typed = request.POST.get("find", request.GET.get("find", ""))
    offered = offered_effects(company, typed)
    is_sent = request.method == "POST" and not {"end", "search"} & request.POST.keys()
    form = PutOnForm(request.POST if is_sent else None, company, offered, ticked)
    context |= {"form": form, "offered": offered, "typed": typed}
    if is_htmx(request) and "find" in request.GET:
        return page(request, "play/effects.html", "offered", context)
    if form.is_valid():
        with refusals_as_errors(form):
            effects.put_on(company, form.keys, form.to_effect())
            return done()
    return dialog(request, "play/effects.html", context, succeeded="search" in request.POST)
