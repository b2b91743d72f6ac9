"""The dialogs that roll out of a fight."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from charsheet import wording
from charsheet.accounts.requests import UserRequest
from charsheet.campaigns.models import Campaign
from charsheet.characters.models import Character
from charsheet.core.ids import read_id
from charsheet.party.services import campaigns
from charsheet.play.display.log_text import log_text
from charsheet.play.forms.casting import CastForm
from charsheet.play.forms.party_rolls import PartyRollForm
from charsheet.play.forms.rolls import CheckForm, DamageForm, PlainDiceForm, RollForm
from charsheet.play.models import LogEntry
from charsheet.play.services import casting, contests, log
from charsheet.play.services.played_character import PlayedCharacter, open_played
from charsheet.play.services.roll_finder import find_rolls
from charsheet.ui.forms import refusals_as_errors
from charsheet.ui.responses import dialog, go_to, is_htmx, page
from rules.combat.moves.choices import CAST
from rules.core.refusals import Refusal


@require_safe
def find_roll(request: UserRequest, **where: Any) -> HttpResponse:
    """List what a character can roll by the typed name, or the typed dice."""
    played, typed = open_played(request.user, **where), request.GET.get("q", "").strip()
    context = {"home": played.url, "typed": typed, "found": find_rolls(played, typed)}
    if is_htmx(request):
        return render(request, "play/find_roll.html#results", context)
    return dialog(request, "play/find_roll.html", context)


def roll(request: UserRequest, kind: str, key: str = "", **where: Any) -> HttpResponse:
    """Show and make a character's roll of any `kind`: a check, damage, dice or a spell."""
    played = open_played(request.user, **where)
    if kind == "spells":
        return _cast(request, played, key)
    try:
        if kind == "damage":
            form: RollForm = DamageForm(request, played, key)
        elif kind == "dice":
            form = PlainDiceForm(request, played, key)
        else:
            form = CheckForm(request, played, kind, key)
    except Refusal as refusal:
        return cannot_roll(request, wording.explain(refusal), played.url)
    is_an_attack = kind in ("attacks", "damage") and key in played.sheet.attacks
    write = partial(casting.attack, played, key) if is_an_attack else None
    return roll_dialog(request, "play/roll.html", form, played.log, played.url, write)


def _cast(request: UserRequest, played: PlayedCharacter, key: str) -> HttpResponse:
    """Show the casting dialog, or send a caster whom the fight awaits to the encounter page."""
    try:
        casting.check_may_cast(played, key)
        form = CastForm(request, played, key)
    except Refusal as refusal:
        to_fight = send_to_fight(request, played, maneuver=CAST, spell=key)
        return to_fight or cannot_roll(request, wording.explain(refusal), played.url)
    write = partial(casting.cast, played, form.casting, form.aim)
    return roll_dialog(request, "play/cast.html", form, played.log, played.url, write)


def send_to_fight(
    request: UserRequest, played: PlayedCharacter, **chosen: str
) -> HttpResponse | None:
    """Lead one whom a fight awaits to its page, with these choices made. Otherwise return None."""
    if not (opened := played.opened) or opened.scene.fight.awaited != played.key:
        return None
    query = urlencode({f"{opened.state_token}-{name}": each for name, each in chosen.items()})
    return go_to(request, f"{opened.encounter.get_absolute_url()}?{query}")


def party_roll(request: UserRequest, pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    sheets, home = contests.party_sheets(campaign), table_url(campaign)
    if not sheets:
        return cannot_roll(request, _("The party has no characters yet."), home)
    form = PartyRollForm(request, campaign, sheets)
    return roll_dialog(request, "play/party_roll.html", form, campaign, home)


def roll_dialog(
    request: UserRequest,
    template: str,
    form: RollForm,
    to: Campaign | Character,
    home: str,
    write: Callable[..., LogEntry] | None = None,
    facts: Mapping[str, Any] | None = None,
) -> HttpResponse:
    """Show a roll's form or its live preview, and on a valid POST roll it and log it.

    `write` is for a roll that does more than go into the log.
    """
    write = write or partial(log.write, user=request.user, to=to)
    context: dict[str, Any] = {"form": form, "home": home, **(facts or {})}
    if is_htmx(request) and request.GET:
        return page(request, template, "live", context)
    rolled = log.own_roll(request.user, to, read_id(request.GET.get("rolled", "")))
    result_url = ""
    if form.is_valid():
        with refusals_as_errors(form):
            options = {"secret": form.in_secret, "real_dice": form.real_dice}
            entry = write(events=form.events(), **options)
            again = f"{request.path}?{form.choices_query()}&rolled={entry.pk}"
            result_url = again if form.can_be_repeated else home
            if not is_htmx(request):
                return redirect(result_url)
            rolled = [entry]
            form.clear_dice()
    is_gm = isinstance(to, Character) or campaigns.is_gm(request.user, to.pk)
    context["log"] = log_text(rolled, is_gm)
    response = dialog(request, template, context, succeeded=not form.is_bound)
    if result_url:
        # If this reply is lost, the request's repeat is led there.
        response["Content-Location"] = result_url
    return response


def cannot_roll(request: UserRequest, words: str, home: str) -> HttpResponse:
    """Show a dialog that says why the roll can't be made."""
    context = {"title": _("Can't be rolled"), "words": words, "home": home}
    return dialog(request, "layouts/message.html", context)


def table_url(campaign: Campaign) -> str:
    return f"{campaign.get_absolute_url()}table/"
