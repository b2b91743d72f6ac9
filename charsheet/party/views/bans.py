"""The page where a GM bans and requires entries."""

from django.http import HttpResponse
from django.shortcuts import redirect

from charsheet import wording
from charsheet.accounts.requests import UserRequest
from charsheet.characters.services import browsing
from charsheet.characters.services.searching import Catalogue
from charsheet.party.forms.bans import BansForm
from charsheet.party.services import bans, campaigns
from charsheet.supplements.store.search import fetch_first
from charsheet.ui.forms import first_error
from charsheet.ui.responses import REFUSED, is_htmx, page
from charsheet.wording.review_subjects import SECTIONS
from rules.core.refusals import Refusal

MOST_FOUND = 15


def edit(request: UserRequest, pk: int) -> HttpResponse:
    """Search the campaign's supplements, and on POST ban, require or lift what was pressed."""
    campaign, refused = campaigns.as_gm(request.user, pk), ""
    if request.method == "POST":
        refused = _apply_button(request, pk)
        if not refused and not is_htmx(request):
            return redirect(request.get_full_path())
        campaign = campaigns.as_gm(request.user, pk)
    catalogue, rules = Catalogue(campaign.allowed), campaign.rules
    typed = request.GET.get("q", "").strip()
    matches = catalogue.search(browsing.KINDS, typed)
    found = fetch_first(matches, catalogue.supplements, MOST_FOUND) if typed else []
    required = {each.key for each in rules.required}
    context = {
        "campaign": campaign,
        "is_gm": True,
        "home": request.path,
        "here": request.get_full_path(),
        "typed": typed,
        "refused": refused,
        "found": [
            {
                "entry": each,
                "section": SECTIONS[each.kind],
                "is_banned": rules.bans.cover(each.kind, each.supplement.slug, each.value),
                "is_required": bans.name_entry(each).key in required,
            }
            for each in found
        ],
        "tags": browsing.filter_choices(catalogue, "")["tags"],
    }
    return page(request, "party/edit_bans.html", "bans", context, REFUSED if refused else 200)


def _apply_button(request: UserRequest, pk: int) -> str:
    """Do what the pressed button says, and return why it was refused, or else ""."""
    form, user = BansForm(request.POST), request.user
    if not form.is_valid():
        return first_error(form)
    data = form.cleaned_data
    try:
        if data["ban"]:
            bans.ban(user=user, pk=pk, entry_pk=data["ban"])
        elif data["require"]:
            bans.require(user=user, pk=pk, entry_pk=data["require"])
        elif data["lift"] or data["lift_tag"]:
            bans.lift(user=user, pk=pk, key=data["lift"], tag=data["lift_tag"])
        else:
            bans.ban_tag(user=user, pk=pk, tag=data["tag"])
    except Refusal as refusal:
        return wording.explain(refusal)
    return ""
