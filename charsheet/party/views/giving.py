"""Giving from a sheet, and the party's stash."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.characters import store
from charsheet.characters.display.history_text import change_text
from charsheet.characters.display.undo_text import undo_notice
from charsheet.characters.models import Kind
from charsheet.characters.services.actions import Changed
from charsheet.characters.views.sheet import open_to_edit, respond_with_undo, sheet_context
from charsheet.core.ids import read_id
from charsheet.party.forms.giving import GiftForm, ParcelForm
from charsheet.party.services import campaigns, giving
from charsheet.party.views.live import live_page
from charsheet.supplements.display.entry_facts import facts
from charsheet.ui.forms import first_error, post_data, refusals_as_errors
from charsheet.ui.responses import REFUSED, dialog, is_htmx, page
from rules.character import Character
from rules.core.refusals import Refusal
from rules.sheet import compute
from rules.sheet.items import rounds_of

HISTORY_LENGTH = 20


def give(
    request: UserRequest,
    pk: int,
    key: str = "",
    done: Callable[[UserRequest, Changed], HttpResponse] = respond_with_undo,
) -> HttpResponse:
    """Give the item `key`, or money if there is no key, to another character or to the stash.

    `done` renders the page that it was given from.
    """
    record, sheet = open_to_edit(request, pk)
    if record.campaign is None:
        raise Http404
    line = sheet.items.get(key)
    if key and not line:
        raise Refusal("row_gone")
    others = giving.recipients(record.campaign).exclude(pk=pk).by_name()
    form = GiftForm(post_data(request), key, line.count if line else sheet.spendable_money, others)
    if form.is_valid():
        with refusals_as_errors(form):
            given = giving.give(user=request.user, pk=pk, to=form.recipient, taking=form.taking())
            return done(request, given)
    context = {**sheet_context(record, sheet), "form": form, "line": line}
    return dialog(request, "party/give.html", context)


@live_page
@require_safe
def stash(request: UserRequest, pk: int) -> HttpResponse:
    return _stash_page(request, pk)


@require_POST
def claim(request: UserRequest, pk: int, key: str = "") -> HttpResponse:
    """Move the item `key`, or money if there is no key, from the stash to a character."""
    campaigns.as_member(request.user, pk)
    data = request.POST.copy()
    if "all" in data:
        data.pop("count", None)
    form, taker = ParcelForm(data, key, Decimal(0)), read_id(data.get("character", ""))
    if not form.is_valid() or not taker:
        reason = first_error(form) if form.errors else _("Choose who takes it.")
        return _stash_page(request, pk, Refusal("mistyped", reason=reason))
    user, taking = request.user, form.taking()
    return _try_action(
        request,
        pk,
        lambda: giving.claim(user=user, pk=pk, character_pk=taker, taking=taking),
    )


@require_POST
def split(request: UserRequest, pk: int) -> HttpResponse:
    """Share the stash's money among the party."""
    return _try_action(request, pk, lambda: giving.split_money(user=request.user, pk=pk))


@require_POST
def discard(request: UserRequest, pk: int, key: str) -> HttpResponse:
    return _try_action(request, pk, lambda: giving.discard(user=request.user, pk=pk, key=key))


@require_POST
def undo(request: UserRequest, pk: int, action_pk: int) -> HttpResponse:
    options: dict[str, Any] = {"action_pk": action_pk, "for_the_rest": "rest" in request.GET}
    return _try_action(
        request, pk, partial(giving.undo_action, user=request.user, pk=pk, **options)
    )


def _try_action(request: UserRequest, pk: int, do: Callable[[], None]) -> HttpResponse:
    """Call `do` and respond with the stash page, showing the refusal if there is one."""
    try:
        do()
    except Refusal as refusal:
        return _stash_page(request, pk, refusal)
    return _stash_page(request, pk) if is_htmx(request) else redirect("party:stash", pk)


def _stash_page(request: UserRequest, pk: int, refusal: Refusal | None = None) -> HttpResponse:
    user, campaign = request.user, campaigns.as_member(request.user, pk)
    record = store.records(Q(campaign=campaign, kind=Kind.STASH)).first()
    sheet = store.load_sheets([record])[record.pk] if record else compute(Character())
    sharers = giving.recipients(campaign)
    takers = sorted(
        sharers.filter(access.characters_to_edit(user)).by_name(),
        key=lambda each: each.owner_id != user.pk,
    )
    wanted = (request.POST or request.GET).get("character")
    latest = []
    if record:
        changes = record.changes.select_related("action__author", "action__undone_by")
        latest = list(changes.order_by("-pk")[:HISTORY_LENGTH])
    home = f"{campaign.get_absolute_url()}stash/"
    context = {
        "campaign": campaign,
        "home": home,
        "is_gm": campaigns.is_gm(user, pk),
        "money": sheet.character.play.money,
        "sharers": len(giving.living(sharers)),
        "lines": [
            (line, facts(line.item, user.units), rounds_of(line, {}))
            for line in sheet.items.values()
        ],
        "takers": takers,
        "taker": next(
            (each for each in takers if str(each.pk) == wanted), next(iter(takers), None)
        ),
        "history": [(change.action, change_text(change)) for change in latest],
        "undoable": set(
            giving.undoable_actions(user, pk)
            .filter(changes__in=latest)
            .values_list("pk", flat=True)
        ),
        "notices": {"": [undo_notice(refusal, "", f"{request.path}?rest=1")]} if refusal else None,
    }
    return page(request, "party/stash.html", "stash", context, REFUSED if refusal else 200)
