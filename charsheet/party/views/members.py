"""Views for members and characters joining and leaving a campaign."""

from contextlib import suppress

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from charsheet import access, wording
from charsheet.accounts import signup_links
from charsheet.accounts.requests import UserRequest
from charsheet.characters import models
from charsheet.characters.views.new_character import new_character
from charsheet.core.errors import NotFound
from charsheet.core.ids import read_id
from charsheet.party.services import campaigns, members
from charsheet.party.views.campaigns import settings_page, settings_url
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import Notice, dialog, go_to
from rules.character import Character
from rules.core.refusals import Refusal


@login_not_required
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    if request.method == "POST" and request.user.is_authenticated:
        with suppress(NotFound):
            return redirect(members.join(user=request.user, invitation=invitation))
    return invitation_page(request, invitation)


def invitation_page(
    request: HttpRequest, invitation: str, status: int = 200, **context: object
) -> HttpResponse:
    try:
        campaign = members.get_by_invitation(invitation)
    except NotFound:
        return render(request, "party/join.html", status=404)
    home = reverse("party:join", args=[invitation])
    sign_up = signup_links.sign_up_link(signup_links.CAMPAIGN_LINK_LIFETIME, home)
    context |= {"campaign": campaign, "home": home, "sign_up": sign_up}
    return render(request, "party/join.html", context, status=status)


@require_POST
def set_invitation(request: UserRequest, pk: int) -> HttpResponse:
    members.set_invitation(user=request.user, pk=pk, open="open" in request.POST)
    return redirect(settings_url(pk))


def set_gm(request: UserRequest, pk: int, member_pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    member = get_object_or_404(campaign.memberships, pk=member_pk)
    if request.method != "POST":
        return dialog(request, "party/role.html", {"member": member})
    try:
        members.set_gm(user=request.user, pk=pk, member_pk=member_pk, is_gm="gm" in request.POST)
    except Refusal as refusal:
        return settings_page(request, pk, Notice("members", wording.explain(refusal)))
    return go_to(request, settings_url(pk))


def remove(request: UserRequest, pk: int, member_pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    member = get_object_or_404(campaign.memberships.exclude(user=request.user), pk=member_pk)
    if request.method == "POST":
        members.remove_member(user=request.user, pk=pk, member_pk=member_pk)
        return go_to(request, settings_url(pk))
    question = _("Remove %(name)s?") % {"name": member.user.username}
    warning = _("They keep their characters. The invitation link still works until you revoke it.")
    context = {"question": question, "warning": warning, "verb": _("Remove")}
    return dialog(request, "party/confirm.html", context)


def leave(request: UserRequest, pk: int) -> HttpResponse:
    campaigns.as_member(request.user, pk)
    form = forms.Form(post_data(request))
    if form.is_valid():
        with refusals_as_errors(form):
            members.leave(user=request.user, pk=pk)
            return go_to(request, reverse("party:index"))
    warning = _("You keep your characters, with the points that they have earned.")
    context = {"question": _("Leave the campaign?"), "warning": warning, "verb": _("Leave")}
    return dialog(request, "party/confirm.html", {**context, "form": form})


def add_character(request: UserRequest, pk: int, npc: bool) -> HttpResponse:
    """Bring an existing character into the campaign, or create a new one in it."""
    campaign = (campaigns.as_gm if npc else campaigns.as_member)(request.user, pk)
    if brought := read_id(request.POST.get("character", "")):
        record = members.bring_character(user=request.user, pk=pk, character_pk=brought, npc=npc)
        return go_to(request, record.get_absolute_url())

    def make(character: Character) -> models.Character:
        return members.create_character(user=request.user, pk=pk, character=character, npc=npc)

    free = members.free_characters(request.user).by_name()
    return new_character(request, "party/add_character.html", make, campaign, npc, free=free)


def withdraw(request: UserRequest, pk: int, character_pk: int) -> HttpResponse:
    """Take a character out of the campaign, after confirmation."""
    campaign = campaigns.as_member(request.user, pk)
    allowed = campaign.characters.ordinary().filter(access.characters_to_edit(request.user))
    record = get_object_or_404(allowed, pk=character_pk)
    if request.method == "POST":
        members.withdraw_character(user=request.user, pk=pk, character_pk=character_pk)
        return go_to(request, campaign.get_absolute_url())
    question = _("Take %(name)s out of the campaign?") % {"name": record.name}
    warning = _("The character goes back to its owner, and can be brought in again.")
    context = {"question": question, "warning": warning, "verb": _("Take out")}
    return dialog(request, "party/confirm.html", context)
