"""The GM's party board, and awarding points, money and gear."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.campaigns.models import Campaign
from charsheet.party.display.board import render_board
from charsheet.party.forms.awards import PartyAwardForm
from charsheet.party.services import awards, campaigns
from charsheet.party.views.live import live_page
from charsheet.supplements.models import Supplement
from charsheet.supplements.store.search import search
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import dialog, go_to, page
from charsheet.wording.numbers import text
from rules.core.text import fold, matches_search
from rules.skills import SkillRow

UNTRAINED_ROWS = 8


@live_page
@require_safe
def board(request: UserRequest, pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    records = awards.party_of(campaign).select_related("owner").by_name()
    typed = request.GET.get("q", "")
    columns, matrix = render_board(records, request.user.units, _find_skills(campaign, typed))
    context = {
        "campaign": campaign,
        "home": campaign.get_absolute_url(),
        "columns": columns,
        "matrix": [
            (text(name), cells) for name, cells in matrix if matches_search(typed, *name.spellings)
        ],
    }
    return page(request, "party/board.html", "board", context)


def award(request: UserRequest, pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    offered = Supplement.objects.filter(
        access.supplements_to_build_from(request.user.pk, pk, npc=True)
    )
    typed = (request.POST or request.GET).get("item", "")
    in_order = campaign.sort_supplements(offered.distinct())
    form = PartyAwardForm(post_data(request), awards.party_of(campaign), in_order, typed)
    if form.is_valid():
        with refusals_as_errors(form):
            awards.award(user=request.user, pk=pk, **form.award_kwargs())
            messages.success(request, _("It is awarded."))
            shown_on = "board/" if form.cleaned_data["characters"] else "stash/"
            return go_to(request, _page_behind(request, campaign.get_absolute_url(), shown_on))
    context = {"form": form, "home": campaign.get_absolute_url()}
    if request.headers.get("HX-Trigger") == "item-search":
        return page(request, "party/award.html", "found", context)
    return dialog(request, "party/award.html", context)


def _page_behind(request: UserRequest, home: str, otherwise: str) -> str:
    """Return the Party or Table tab if the dialog was opened over it, or else `otherwise`."""
    behind = urlsplit(request.headers.get("HX-Current-URL", "")).path
    return behind if behind in (home, f"{home}table/") else home + otherwise


def _find_skills(campaign: Campaign, typed: str) -> list[SkillRow]:
    """Return the catalogue's skills that match a search, since nobody may have learned them."""
    if not fold(typed).split():
        return []
    found = search(campaign.supplements.all(), ["skills"], typed)[:UNTRAINED_ROWS]
    return [SkillRow.first(entry.value) for entry in found if not entry.value.needs_specialization]
