"""The dialogs of a Quick Contest, and of a challenge to one."""

from functools import partial

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.campaigns.models import Campaign
from charsheet.formats import values
from charsheet.party.services import campaigns
from charsheet.play.forms.contests import AN_NPC, ChallengeAnswerForm, ContestForm
from charsheet.play.models import Challenge
from charsheet.play.services import challenges, contests
from charsheet.play.views.rolls import cannot_roll, roll_dialog, table_url
from charsheet.ui.forms import refusals_as_errors
from charsheet.ui.responses import dialog, is_htmx
from charsheet.wording.numbers import text
from rules.combat.rolls import lone_rolls
from rules.combat.state.events import Event
from rules.core.refusals import Refusal


def contest(request: UserRequest, pk: int) -> HttpResponse:
    """Roll a Quick Contest, or send a challenge if the user can't see the rival's sheet."""
    campaign, user = campaigns.as_member(request.user, pk), request.user
    rivals, is_gm = contests.rivals_for(user, campaign), campaigns.is_gm(user, pk)
    home = table_url(campaign)
    if not any(each.own for each in rivals) or (is_gm and len(rivals) < 2):
        return cannot_roll(request, _("It takes a character of yours, and somebody to beat."), home)
    form = ContestForm(request, rivals, contests.hidden_rivals(user, campaign), is_gm)
    if form.is_a_challenge and form.is_valid():
        with refusals_as_errors(form):
            challenges.send(
                user=user,
                campaign=campaign,
                challenger=int(form.first),
                rival=None if form.second == AN_NPC else int(form.second),
                note=form.chosen["second_note"],
                roll=lone_rolls.roll_attempt(*form.attempts),
                casting=form.casters[0].casting if form.casters else None,
                real_dice=form.real_dice,
            )
            words = _("Your dice stay hidden until it is answered. The log will tell who wins.")
            return _confirm(request, _("Challenge sent"), words, home)
    write = partial(contests.settle, user=user, campaign=campaign, casters=form.casters)
    return roll_dialog(request, "play/contest.html", form, campaign, home, write)


def answer(request: UserRequest, pk: int, challenge_pk: int) -> HttpResponse:
    campaign, user = campaigns.as_member(request.user, pk), request.user
    challenge = _get_challenge(campaign, challenge_pk, access.challenges_to_answer(user))
    own = (each for each in contests.rivals_for(user, campaign) if each.own)
    rivals = [x for x in own if (x.key == str(challenge.rival_id) if challenge.rival else x.npc)]
    home = table_url(campaign)
    if not rivals:
        return cannot_roll(request, _("Add an NPC to the campaign first."), home)
    form = ChallengeAnswerForm(request, rivals, campaigns.is_gm(user, pk))
    write = partial(challenges.answer, user=user, challenge=challenge, casters=form.casters)
    context = {"challenge": challenge, "against": text(values.load(Event, challenge.roll).what)}
    return roll_dialog(request, "play/challenge.html", form, campaign, home, write, context)


@require_POST
def call_off(request: UserRequest, pk: int, challenge_pk: int) -> HttpResponse:
    campaign = campaigns.as_member(request.user, pk)
    challenge = _get_challenge(campaign, challenge_pk, access.challenges_to_call_off(request.user))
    challenges.call_off(user=request.user, challenge=challenge)
    return _confirm(request, _("Quick Contest"), _("It is called off."), table_url(campaign))


def _get_challenge(campaign: Campaign, pk: int, allowed: Q) -> Challenge:
    if not campaign.challenges.filter(pk=pk).exists():
        raise Refusal("challenge_gone")
    return get_object_or_404(challenges.pending(allowed), campaign=campaign, pk=pk)


def _confirm(request: UserRequest, title: str, words: str, home: str) -> HttpResponse:
    if not is_htmx(request):
        return redirect(home)
    context = {"title": title, "words": words, "home": home}
    return dialog(request, "layouts/message.html", context, succeeded=True)
