"""Asking the party for a roll, and answering."""

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from charsheet.access.rolls import sees_called_results
from charsheet.accounts.requests import UserRequest
from charsheet.characters import store
from charsheet.core.ids import read_id
from charsheet.party.services import campaigns
from charsheet.play.display.log_text import log_text
from charsheet.play.forms.dice import DiceRoller
from charsheet.play.forms.party_rolls import CalledRollForm, RollCallForm
from charsheet.play.services import contests, roll_calls
from charsheet.play.views.rolls import cannot_roll, table_url
from charsheet.play.views.table import back_to_table
from charsheet.ui.forms import refusals_as_errors
from charsheet.ui.responses import dialog, is_htmx, page


def ask(request: UserRequest, pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    sheets, home = contests.party_sheets(campaign), table_url(campaign)
    if not sheets:
        return cannot_roll(request, _("The party has no characters yet."), home)
    form = RollCallForm(request, campaign, sheets)
    context = {"form": form, "home": home}
    if is_htmx(request) and request.GET:
        return page(request, "play/ask_for_roll.html", "live", context)
    if form.is_valid():
        with refusals_as_errors(form):
            roll_calls.ask(
                user=request.user,
                pk=pk,
                demand=form.demand,
                characters=[record.pk for record in form.checks],
                secret=form.in_secret,
            )
            return back_to_table(request, campaign)
    return dialog(request, "play/ask_for_roll.html", context, succeeded=not form.is_bound)


def answer(request: UserRequest, pk: int, called_roll_pk: int) -> HttpResponse:
    """Make one called roll from any page, and show how it went. A GET asks for real dice."""
    user, which = request.user, Q(pk=called_roll_pk)
    campaign = campaigns.as_member(user, pk)
    (called,) = roll_calls.to_make(user, campaign, which)
    sheet = store.load_sheets([called.character])[called.character_id]
    form = CalledRollForm(request, roll_calls.check_of(called, sheet))
    context = {"form": form, "called": called, "home": table_url(campaign)}
    if form.is_valid():
        with refusals_as_errors(form):
            typed = form.roller if form.real_dice else None
            rolled = roll_calls.roll(user=user, pk=pk, which=which, dice=DiceRoller(), typed=typed)
            if not is_htmx(request):
                return redirect(table_url(campaign))
            is_gm = campaigns.is_gm(user, pk)
            log = log_text(rolled, is_gm) if sees_called_results(called.call.secret, is_gm) else []
            done = {**context, "log": log, "is_rolled": True}
            return dialog(request, "play/called_roll.html", done, succeeded=True)
    return dialog(request, "play/called_roll.html", context)


@require_POST
def roll_from_table(request: UserRequest, pk: int, roll_call_pk: int) -> HttpResponse:
    """Make the call's roll for one `character`, or else all that the user may still make."""
    campaign, which = campaigns.as_member(request.user, pk), Q(call=roll_call_pk)
    if character := request.POST.get("character"):
        which &= Q(character=read_id(character))
    roll_calls.roll(user=request.user, pk=pk, which=which, dice=DiceRoller())
    return back_to_table(request, campaign)


@require_POST
def close(request: UserRequest, pk: int, roll_call_pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    roll_calls.close(user=request.user, pk=pk, call_pk=roll_call_pk)
    return back_to_table(request, campaign)
