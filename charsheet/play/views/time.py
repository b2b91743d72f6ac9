"""The dialog for passing time and resting: a GM's, or that of a character outside a campaign."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpResponse

from charsheet import wording
from charsheet.accounts.requests import UserRequest
from charsheet.party.services import campaigns
from charsheet.play.display.effects import outcomes
from charsheet.play.forms.time import TimeForm
from charsheet.play.services import time
from charsheet.play.services.company import Company, campaign_company, company_around
from charsheet.play.services.played_character import open_played
from charsheet.play.views import sheet
from charsheet.play.views.rolls import table_url
from charsheet.play.views.table import back_to_table
from charsheet.ui.forms import refusals_as_errors
from charsheet.ui.responses import dialog, is_htmx, page
from rules.core.refusals import Refusal


def at_table(request: UserRequest, pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    company = campaign_company(request.user, campaign)
    return _dialog(request, company, table_url(campaign), lambda: back_to_table(request, campaign))


def on_play_view(request: UserRequest, pk: int) -> HttpResponse:
    played = open_played(request.user, pk)
    if played.record.campaign_id:
        raise Http404
    company, url = company_around(played), f"{played.url}#health"
    return _dialog(
        request, company, played.url, lambda: sheet.answer(request, {"pk": pk}, None, url)
    )


def _dialog(
    request: UserRequest, company: Company, home: str, done: Callable[[], HttpResponse]
) -> HttpResponse:
    form = TimeForm(request, company)
    if form.is_valid():
        with refusals_as_errors(form):
            time.pass_time(company, form.keys, form.passage, form.seed)
            return done()
    context = {"form": form, "home": home, **_preview(company, form)}
    if is_htmx(request) and "time-sent" in request.GET:
        return page(request, "play/time.html", "forecast-of-time", context)
    return dialog(request, "play/time.html", context, succeeded=not form.is_bound)


def _preview(company: Company, form: TimeForm) -> dict[str, Any]:
    if not form.is_clear or form.errors:
        return {}
    sheets = time.sheets_of(company, form.keys)
    try:
        passed = time.foresee(sheets, form.passage, form.seed)
    except Refusal as refusal:
        return {"obstacle": wording.explain(refusal)}
    return {
        "passed": passed,
        "outcomes": outcomes(sheets, form.passage, passed),
        "dying": ", ".join(company.members[str(pk)].name for pk in passed.died),
    }
