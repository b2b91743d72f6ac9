"""The builder: showing a sheet, and answering an edit with the sheet as it then is."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from charsheet import access, wording
from charsheet.accounts.requests import UserRequest
from charsheet.characters import models, store
from charsheet.characters.display.builder import CardRenderer
from charsheet.characters.display.history_text import change_text
from charsheet.characters.display.layout import Layout
from charsheet.characters.display.proposals import proposal_notices
from charsheet.characters.display.review_status import comments_by_anchor
from charsheet.characters.display.rows import RowMarkup
from charsheet.characters.services.actions import Changed, Edit, change
from charsheet.characters.views.edit_routes import EditRoute, changed_fields
from charsheet.ui.polling import polled
from charsheet.ui.responses import REFUSED, Notice, is_htmx, page
from rules.character import Character
from rules.core.refusals import Refusal
from rules.sheet import Sheet

TOP = "top"


@polled(models.Character.objects.all())
@require_safe
def show(request: UserRequest, pk: int) -> HttpResponse:
    return _render(request, *open_to_view(request, pk))


@require_POST
def apply_edit(request: UserRequest, pk: int, route: EditRoute, **row: str) -> HttpResponse:
    """Apply the edit that a stepper, field or button posted, and respond with the sheet."""
    anchor = route.anchor.format(**row)
    try:
        changed = change(user=request.user, pk=pk, edit=route.read(request.POST, **row))
    except Refusal as refusal:
        return notify(request, pk, refusal_notice(refusal, anchor))
    return respond_saved(request, changed.record, changed.sheet, anchor, changed)


@require_POST
def apply_typed(request: UserRequest, pk: int, section: str) -> HttpResponse:
    """Apply what was typed in a list's form, which only a page without JavaScript sends whole."""
    edits, anchor = [], TOP
    try:
        for anchor, route, data in changed_fields(section, request.POST):
            edits.append(route.read(data, key=anchor))
    except Refusal as refusal:
        return notify(request, pk, refusal_notice(refusal, anchor))
    return try_edit(request, pk, partial(_edit_in_turn, edits=edits), anchor)


def _edit_in_turn(sheet: Sheet, edits: Iterable[Edit]) -> Character:
    for edit in edits:
        sheet = sheet.after(edit(sheet))
    return sheet.character


def try_edit(request: UserRequest, pk: int, edit: Edit, anchor: str) -> HttpResponse:
    """Save the edit and respond with the sheet, showing any refusal beside `anchor`."""
    try:
        return save_edit(request, pk, edit, anchor)
    except Refusal as refusal:
        return notify(request, pk, refusal_notice(refusal, anchor))


def try_with_undo(request: UserRequest, pk: int, edit: Edit, anchor: str) -> HttpResponse:
    """Save the edit and respond with an offer to undo it, or with its refusal beside `anchor`."""
    try:
        changed = change(user=request.user, pk=pk, edit=edit)
    except Refusal as refusal:
        return notify(request, pk, refusal_notice(refusal, anchor))
    return respond_with_undo(request, changed)


def respond_with_undo(request: UserRequest, changed: Changed) -> HttpResponse:
    """Respond with the sheet and a notice of what changed, which under htmx has an Undo button."""
    if not changed.change:
        return respond_saved(request, changed.record, changed.sheet)
    what, home = "; ".join(change_text(changed.change)), changed.record.get_absolute_url()
    if not is_htmx(request):
        messages.success(request, what)
        return redirect(home)
    undo = _("Undo"), f"{home}undo/?action={changed.change.action_id}"
    notice = Notice(TOP, what, "notice", undo)
    return _render(request, changed.record, changed.sheet, notice)


def refusal_notice(refusal: Refusal, anchor: str) -> Notice:
    """Word a refusal as a notice: at `anchor`, or at the top for a lost row or archived sheet."""
    where = TOP if refusal.code in ("row_gone", "archived") else anchor
    return Notice(where, wording.explain(refusal))


def save_edit(request: UserRequest, pk: int, edit: Edit, anchor: str = TOP) -> HttpResponse:
    """Save the edit and respond with the sheet. A Refusal is raised, for a dialog to show."""
    changed = change(user=request.user, pk=pk, edit=edit)
    return respond_saved(request, changed.record, changed.sheet, anchor)


def respond_saved(
    request: UserRequest,
    record: models.Character,
    sheet: Sheet,
    anchor: str = TOP,
    changed: Changed | None = None,
) -> HttpResponse:
    """Respond to a saved edit: with the sheet for htmx, or else with a redirect to `anchor`."""
    if is_htmx(request):
        return _render(request, record, sheet, changed=changed)
    return redirect(f"{record.get_absolute_url()}#at-{anchor}")


def announce(request: UserRequest, changed: Changed, words: str) -> None:
    """Tell the user on their next page what an edit did, or else that it was only proposed."""
    messages.success(request, _("It is proposed to the GM.") if changed.proposal else words)


def notify(request: UserRequest, pk: int, notice: Notice) -> HttpResponse:
    """Respond with the sheet and a notice on it."""
    return _render(request, *open_to_edit(request, pk), notice)


def open_to_view(request: UserRequest, pk: int) -> tuple[models.Character, Sheet]:
    """Return the record and sheet of a character that the user may view, or else answer 404."""
    return _open_own(request, pk) or store.open_sheet(access.characters_to_view(request.user), pk)


def open_to_edit(request: UserRequest, pk: int) -> tuple[models.Character, Sheet]:
    """Return the record and sheet of a character that the user may edit, or else answer 404."""
    return _open_own(request, pk) or store.open_sheet(access.characters_to_edit(request.user), pk)


def _open_own(request: UserRequest, pk: int) -> tuple[models.Character, Sheet] | None:
    """Return the record and sheet if the user plays it: the usual case, and the simplest query."""
    found = list(store.records(access.characters_played_by(request.user)).filter(pk=pk))
    return (found[0], store.load_sheets(found)[pk]) if found else None


def sheet_context(record: models.Character, sheet: Sheet) -> dict[str, Any]:
    return {
        "record": record,
        "sheet": sheet,
        "lines": Layout(sheet),
        "home": record.get_absolute_url(),
        "editable": not record.archived,
    }


def _render(
    request: UserRequest,
    record: models.Character,
    sheet: Sheet,
    notice: Notice | None = None,
    changed: Changed | None = None,
) -> HttpResponse:
    """Render the builder. After `changed`, skip the cards and rows that the page already has."""
    rights = changed.rights if changed else access.rights_over(request.user, record)
    notices = comments_by_anchor(record, sheet) if rights.is_player_or_gm else {}
    for proposal in proposal_notices(record, sheet, rights) if rights.is_player_or_gm else ():
        notices.setdefault(proposal.anchor, []).append(proposal)
    loose = {"": notices.pop("", [])}
    unsaved = {}
    if notice:
        notices.setdefault(notice.anchor, []).append(notice)
        unsaved = {notice.anchor: request.POST.get(notice.anchor, "")}

    home = record.get_absolute_url()
    rolls = f"{home}play/roll/" if rights.editable else ""
    markup = RowMarkup.of(request, sheet, "characters", home, rolls, notices)
    opened = _opened_rows(request) | ({notice.anchor} & sheet.items.keys() if notice else set())
    markup = replace(markup, gives=record.campaign_id is not None, opened=opened)
    on_page = _sheet_on_page(request, record, sheet, changed)
    context = {
        "record": record,
        "home": home,
        "editable": rights.editable,
        # A page with a notice on it must be drawn whole next time, to be rid of it.
        "shown_revision": "" if notice else _shown_revision(request, record.revision),
        "loose_notices": loose,
        "cards": CardRenderer(request.user.pk, record, rights, markup, unsaved).renderers(
            sheet, on_page
        ),
    }
    status = REFUSED if notice and notice.kind == "refusal" else 200
    return page(request, "characters/sheet.html", "sheet", context, status)


def _opened_rows(request: UserRequest) -> frozenset[str]:
    """Return the keys of the items that the page has open, or asks to open."""
    return frozenset([*request.headers.get("Open-Rows", "").split(), *request.GET.getlist("open")])


def _sheet_on_page(
    request: UserRequest, record: models.Character, sheet: Sheet, changed: Changed | None
) -> Sheet | None:
    """Return the sheet that the page says that it shows, if the reply can build on it."""
    shown = request.headers.get("Shown-Revision")
    if "open" in request.GET and shown == _shown_revision(request, record.revision):
        return sheet
    # An edit that changed nothing may have been typed another way, as "07" for 7.
    if changed and changed.sheet is not changed.before:
        return (
            changed.before if shown == _shown_revision(request, changed.revision_before) else None
        )
    return None


def _shown_revision(request: UserRequest, revision: int) -> str:
    """Return a token for a revision as this reader sees it, in their language and units."""
    return f"{revision}-{get_language()}-{request.user.units}"
