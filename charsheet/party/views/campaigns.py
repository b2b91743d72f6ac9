"""The list of campaigns, and a campaign's settings and notes."""

from copy import copy
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from charsheet import wording
from charsheet.accounts.requests import UserRequest
from charsheet.campaigns.forms import CampaignForm, NotesForm, UnarmedForm
from charsheet.campaigns.models import Campaign
from charsheet.party.display.campaign_cards import campaign_cards
from charsheet.party.services import campaigns, giving, members
from charsheet.ui.forms import first_error, post_data, refusals_as_errors
from charsheet.ui.links import build_link
from charsheet.ui.record_forms import bind_changes
from charsheet.ui.responses import REFUSED, Notice, dialog, go_to, is_htmx, page
from rules.core.refusals import Refusal


@require_safe
def index(request: UserRequest) -> HttpResponse:
    return render(request, "party/index.html", {"campaigns": campaign_cards(request.user)})


def start(request: UserRequest) -> HttpResponse:
    form = CampaignForm(
        post_data(request), Campaign(), campaigns.shareable_supplements(request.user, None)
    )
    if form.is_valid():
        return go_to(
            request, campaigns.start(user=request.user, **form.changes()).get_absolute_url()
        )
    context = {"form": form, "title": _("New campaign")}
    return dialog(request, "party/settings.html", context)


def edit(request: UserRequest, pk: int) -> HttpResponse:
    """Show the Settings tab to any member, and save its form for a GM."""
    if request.method != "POST":
        return settings_page(request, pk)
    campaign = campaigns.as_gm(request.user, pk)
    read = campaigns.read_settings(campaign)
    form = _bind_settings(request, campaign)
    if _save_settings(request, pk, read, form):
        return go_to(request, settings_url(pk))
    return settings_page(request, pk, refused=form)


def settings_page(
    request: UserRequest, pk: int, notice: Notice | None = None, refused: CampaignForm | None = None
) -> HttpResponse:
    """Render the Settings tab, with a `notice` or with the form that was `refused`."""
    campaign, is_gm = campaigns.as_member(request.user, pk), campaigns.is_gm(request.user, pk)
    context: dict[str, Any] = {
        "campaign": campaign,
        "home": campaign.get_absolute_url(),
        "is_gm": is_gm,
        "members": campaign.memberships.select_related("user").order_by("-is_gm", "pk"),
        "notices": {notice.anchor: [notice]} if notice else {},
    }
    if is_gm:
        # What another control of the page posted is none of this form's business.
        reading = copy(request)
        reading.method = "GET"
        context["form"] = refused or _bind_settings(reading, campaign)
        code = campaign.invitation
        context["invitation"] = code and build_link(request, reverse("party:join", args=[code]))
    status = REFUSED if notice or refused else HTTPStatus.OK
    return page(request, "party/settings_tab.html", "settings", context, status)


def settings_url(pk: int) -> str:
    return reverse("party:settings", args=[pk])


@require_POST
def allow_supplement(request: UserRequest, pk: int, slug: str) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    supplement = campaigns.allow_supplement(user=request.user, pk=pk, slug=slug)
    messages.success(
        request, _("The players of %(name)s can now use it.") % {"name": campaign.name}
    )
    return redirect(supplement)


@require_POST
def put_first(request: UserRequest, pk: int, slug: str) -> HttpResponse:
    """Move a supplement to the front of the campaign's order."""
    campaigns.put_first(user=request.user, pk=pk, slug=slug)
    return settings_page(request, pk) if is_htmx(request) else redirect(settings_url(pk))


def edit_unarmed(request: UserRequest, pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    read, home = campaigns.read_settings(campaign), settings_url(pk)
    form = bind_changes(request, lambda data: UnarmedForm(data, campaign))
    if _save_settings(request, pk, read, form):
        return go_to(request, home)
    context = {"form": form, "title": _("Unarmed attacks"), "home": home}
    return dialog(request, "party/settings.html", context)


@require_POST
def write_notes(request: UserRequest, pk: int) -> HttpResponse:
    """Save the GM's notes, which are on the Table tab."""
    campaigns.as_gm(request.user, pk)
    form = NotesForm(request.POST)
    refused = "" if form.is_valid() else first_error(form)
    if not refused:
        try:
            campaigns.write_notes(user=request.user, pk=pk, **form.cleaned_data)
        except Refusal as refusal:
            refused = wording.explain(refusal)
    campaign = campaigns.as_gm(request.user, pk)
    if not (refused or is_htmx(request)):
        return redirect(f"{campaign.get_absolute_url()}table/")
    context = {
        "campaign": campaign,
        "home": campaign.get_absolute_url(),
        "notices": {"notes": [Notice("notes", refused)]} if refused else {},
    }
    status = REFUSED if refused else HTTPStatus.OK
    return page(request, "party/notes.html", "at-notes", context, status)


def delete(request: UserRequest, pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    if request.method != "POST":
        warning = _("Its notes and settings go for good. Every character goes back to its owner.")
        if heir := giving.heir_of_stash(campaign):
            left = _("What is left in the stash goes to %(name)s, as a character of theirs.")
            warning = f"{warning} {left % {'name': heir.username}}"
        context = {"question": _("Delete the campaign?"), "warning": warning, "verb": _("Delete")}
        return dialog(request, "party/confirm.html", {**context, "home": settings_url(pk)})
    members.delete_campaign(user=request.user, pk=pk)
    messages.success(request, _("The campaign is deleted."))
    return go_to(request, reverse("party:index"))


def _bind_settings(request: UserRequest, campaign: Campaign) -> CampaignForm:
    shareable = campaigns.shareable_supplements(request.user, campaign.pk)
    return bind_changes(request, lambda data: CampaignForm(data, campaign, shareable))


def _save_settings(
    request: UserRequest, pk: int, read: tuple[object, ...], form: CampaignForm | UnarmedForm
) -> bool:
    """Save a valid form over the settings that were `read`, and return whether that was done."""
    if form.is_valid():
        with refusals_as_errors(form):
            campaigns.update_settings(user=request.user, pk=pk, read=read, **form.changes())
            return True
    return False
