"""The list of campaigns, a campaign's own page, and its settings."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from charsheet import access, wording
from charsheet.accounts.requests import UserRequest
from charsheet.campaigns.forms import CampaignForm, NotesForm, UnarmedForm
from charsheet.campaigns.models import Campaign
from charsheet.party.display.invitation import invitation
from charsheet.party.services import campaigns, members
from charsheet.ui.forms import first_error, post_data, refusals_as_errors
from charsheet.ui.record_forms import bind_changes
from charsheet.ui.responses import REFUSED, Notice, dialog, go_to, is_htmx, page
from rules.core.refusals import Refusal


@require_safe
def index(request: UserRequest) -> HttpResponse:
    playing = Q(campaign__characters__npc=False, campaign__characters__archived=False)
    memberships = (
        request.user.memberships.select_related("campaign")
        .annotate(size=Count("campaign__characters", filter=playing))
        .order_by("-pk")
    )
    return render(request, "party/index.html", {"memberships": memberships})


@require_safe
def show(request: UserRequest, pk: int) -> HttpResponse:
    return campaign_page(request, pk)


def campaign_page(request: UserRequest, pk: int, notice: Notice | None = None) -> HttpResponse:
    user, campaign = request.user, campaigns.as_member(request.user, pk)
    present = campaign.characters.ordinary().filter(archived=False).select_related("owner")

    def those(allowed: Q) -> set[int]:
        return set(present.filter(allowed).values_list("pk", flat=True))

    seen = present.filter(access.characters_to_glimpse(user)).by_name()
    context: dict[str, Any] = {
        "campaign": campaign,
        "home": campaign.get_absolute_url(),
        "is_gm": campaigns.is_gm(user, pk),
        "party": [record for record in seen if not record.npc],
        "npcs": [record for record in seen if record.npc],
        "viewable": those(access.characters_to_view(user)),
        "editable": those(access.characters_to_edit(user)),
        "archived": campaign.characters.filter(access.characters_to_edit(user), archived=True),
        "members": campaign.memberships.select_related("user").order_by("-is_gm", "pk"),
        "notices": {notice.anchor: [notice]} if notice else {},
    }
    if context["is_gm"] and campaign.invitation:
        context["invitation"] = invitation(request, campaign.invitation)
    return page(request, "party/campaign.html", "campaign", context, REFUSED if notice else 200)


def start(request: UserRequest) -> HttpResponse:
    form = CampaignForm(
        post_data(request), Campaign(), campaigns.shareable_supplements(request.user, None)
    )
    if form.is_valid():
        return go_to(
            request, campaigns.start(user=request.user, **form.changes()).get_absolute_url()
        )
    return dialog(request, "party/settings.html", {"form": form, "title": _("New campaign")})


def edit(request: UserRequest, pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    shareable = campaigns.shareable_supplements(request.user, pk)
    return _settings_dialog(
        request, campaign, lambda data: CampaignForm(data, campaign, shareable), _("Settings")
    )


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
    return campaign_page(request, pk) if is_htmx(request) else redirect("party:campaign", pk)


def edit_unarmed(request: UserRequest, pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    return _settings_dialog(
        request, campaign, lambda data: UnarmedForm(data, campaign), _("Unarmed attacks")
    )


@require_POST
def write_notes(request: UserRequest, pk: int) -> HttpResponse:
    campaign, form = campaigns.as_gm(request.user, pk), NotesForm(request.POST)
    if not form.is_valid():
        return campaign_page(request, pk, Notice("notes", first_error(form)))
    try:
        campaigns.write_notes(user=request.user, pk=pk, **form.cleaned_data)
    except Refusal as refusal:
        return campaign_page(request, pk, Notice("notes", wording.explain(refusal)))
    return campaign_page(request, pk) if is_htmx(request) else redirect(campaign)


def delete(request: UserRequest, pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    if request.method != "POST":
        warning = _("Its notes and settings go for good. Every character goes back to its owner.")
        context = {"question": _("Delete the campaign?"), "warning": warning, "verb": _("Delete")}
        return dialog(
            request, "party/confirm.html", {**context, "home": campaign.get_absolute_url()}
        )
    members.delete_campaign(user=request.user, pk=pk)
    messages.success(request, _("The campaign is deleted."))
    return go_to(request, reverse("party:index"))


def _settings_dialog(
    request: UserRequest,
    campaign: Campaign,
    make_form: Callable[[QueryDict | None], CampaignForm | UnarmedForm],
    title: str,
) -> HttpResponse:
    home, read = campaign.get_absolute_url(), campaigns.read_settings(campaign)
    form = bind_changes(request, make_form)
    if form.is_valid():
        with refusals_as_errors(form):
            changes = form.changes()
            campaigns.update_settings(user=request.user, pk=campaign.pk, read=read, **changes)
            return go_to(request, home)
    return dialog(request, "party/settings.html", {"form": form, "title": title, "home": home})
