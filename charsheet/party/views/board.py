"""The GM's party board, and awarding points, money and gear."""

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.display.review_status import review_state
from charsheet.characters.models import Characters
from charsheet.party.display.board import render_column
from charsheet.party.forms.awards import PartyAwardForm
from charsheet.party.services import awards, campaigns
from charsheet.party.views.live import live_page
from charsheet.supplements.models import Supplement
from charsheet.supplements.store.search import search
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import dialog, go_to, page
from charsheet.ui.stencils import render_stencil
from charsheet.wording.numbers import text
from rules.core.text import fold
from rules.sheet import Sheet
from rules.sheet.skill_matrix import MatrixRow, skill_matrix
from rules.skills import SkillRow

UNTRAINED_ROWS = 8


@live_page
@require_safe
def board(request: UserRequest, pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    records = _party(campaign).select_related("owner").by_name()
    sheets = store.load_sheets(records)
    matrix = _skill_rows(campaign, list(sheets.values()), request.GET.get("q", ""))
    context = {
        "campaign": campaign,
        "home": campaign.get_absolute_url(),
        "columns": [
            {
                "record": record,
                "cells": render_column(record, sheets[record.pk], request.user.units),
                "review": review_state(record, sheets[record.pk]),
            }
            for record in records
        ],
        "matrix": [(text(row.name), _render_cells(row)) for row in matrix],
    }
    return page(request, "party/board.html", "board", context)


def award(request: UserRequest, pk: int) -> HttpResponse:
    campaign = campaigns.as_gm(request.user, pk)
    offered = Supplement.objects.filter(
        access.supplements_to_build_from(request.user.pk, pk, npc=True)
    )
    typed = (request.POST or request.GET).get("item", "")
    in_order = campaign.sort_supplements(offered.distinct())
    form = PartyAwardForm(post_data(request), _party(campaign), in_order, typed)
    if form.is_valid():
        with refusals_as_errors(form):
            awards.award(user=request.user, pk=pk, **form.award_kwargs())
            messages.success(request, _("It is awarded."))
            shown_on = "board/" if form.cleaned_data["characters"] else "stash/"
            return go_to(request, campaign.get_absolute_url() + shown_on)
    context = {"form": form, "home": campaign.get_absolute_url()}
    if request.headers.get("HX-Trigger") == "item-search":
        return page(request, "party/award.html", "found", context)
    return dialog(request, "party/award.html", context)


def _party(campaign: Campaign) -> Characters:
    return store.records(Q(campaign=campaign, npc=False, archived=False))


def _skill_rows(campaign: Campaign, sheets: list[Sheet], typed: str) -> list[MatrixRow]:
    """Return the rows of the party's skill matrix that match the search, sorted by name."""
    words = fold(typed).split()
    # A search also finds the skills that nobody has learned.
    found = search(campaign.supplements.all(), ["skills"], typed)[:UNTRAINED_ROWS] if words else ()
    matrix = skill_matrix(
        sheets,
        [SkillRow.first(entry.value) for entry in found if not entry.value.needs_specialization],
    )
    matching = (
        row for row in matrix if all(word in " ".join(row.name.spellings) for word in words)
    )
    return sorted(matching, key=lambda row: fold(text(row.name)))


def _render_cells(row: MatrixRow) -> SafeString:
    language = get_language()
    return SafeString(
        "".join(render_stencil("party/cell.html", language, cell=cell) for cell in row.cells)
    )
