"""The builder: showing a sheet, and answering an edit with the sheet as it then is."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.characters import models, store
from charsheet.characters.display.cards import sheet_on_page, shown_revision, unchanged_cards
from charsheet.characters.display.layout import Layout
from charsheet.characters.display.review_status import comments_by_anchor, review_state
from charsheet.characters.display.rows import RowMarkup
from charsheet.characters.services.actions import Edit, change
from charsheet.characters.services.catalogues import updates_for
from charsheet.characters.views.edit_routes import EditRoute
from charsheet.ui import wording
from charsheet.ui.polling import polled
from charsheet.ui.responses import REFUSED, Notice, is_htmx, page
from rules.refusals import Refusal
from rules.sheet import Sheet
from rules.wishes import wish_lines

TOP = "top"


@polled(models.Character.objects.all())
@require_safe
def show(request: UserRequest, pk: int) -> HttpResponse:
    return _render(request, *viewable(request, pk))


@require_POST
def apply_edit(request: UserRequest, pk: int, route: EditRoute, **row: str) -> HttpResponse:
    """Serves every stepper and field."""
    anchor = route.anchor.format(**row)
    try:
        changed = change(user=request.user, pk=pk, edit=route.read(request.POST, **row))
    except Refusal as refusal:
        return notify(request, pk, refused(refusal, anchor))
    return saved(request, changed.record, changed.sheet, anchor, sheet_on_page(request, changed))


def attempt(request: UserRequest, pk: int, edit: Edit, anchor: str) -> HttpResponse:
    try:
        return save(request, pk, edit, anchor)
    except Refusal as refusal:
        return notify(request, pk, refused(refusal, anchor))


def refused(refusal: Refusal, anchor: str) -> Notice:
    where = TOP if refusal.code in ("row_gone", "archived") else anchor
    return Notice(where, wording.explain(refusal))


def save(request: UserRequest, pk: int, edit: Edit, anchor: str = TOP) -> HttpResponse:
    """Raises the Refusal, for a dialog to show."""
    changed = change(user=request.user, pk=pk, edit=edit)
    return saved(request, changed.record, changed.sheet, anchor)


def saved(
    request: UserRequest,
    record: models.Character,
    sheet: Sheet,
    anchor: str = TOP,
    on_page: Sheet | None = None,
) -> HttpResponse:
    if is_htmx(request):
        return _render(request, record, sheet, on_page=on_page)
    return redirect(f"{record.get_absolute_url()}#at-{anchor}")


def notify(request: UserRequest, pk: int, notice: Notice) -> HttpResponse:
    return _render(request, *editable(request, pk), notice)


def viewable(request: UserRequest, pk: int) -> tuple[models.Character, Sheet]:
    return _own(request, pk) or store.open_sheet(access.characters_to_view(request.user), pk)


def editable(request: UserRequest, pk: int) -> tuple[models.Character, Sheet]:
    return _own(request, pk) or store.open_sheet(access.characters_to_edit(request.user), pk)


def _own(request: UserRequest, pk: int) -> tuple[models.Character, Sheet] | None:
    """The usual case, with the simplest query."""
    found = list(store.records(access.characters_played_by(request.user)).filter(pk=pk))
    return (found[0], store.sheets(found)[pk]) if found else None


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
    on_page: Sheet | None = None,
) -> HttpResponse:
    context = {**sheet_context(record, sheet), "notice": notice, "on_page": on_page}
    unchanged = unchanged_cards(on_page, sheet)
    # Only an edit says what is on the page, and only an insider makes one.
    context |= {"insider": True} if "heading" in unchanged else _heading(request, record, sheet)
    notices = comments_by_anchor(record) if context["insider"] else {}
    # A comment on the whole character, or on a row that is gone, has no line to stand beside.
    loose = [key for key in notices if key not in sheet.rows and key not in sheet.attributes]
    context["loose_comments"] = [each.message for key in loose for each in notices.pop(key)]
    if notice:
        notices.setdefault(notice.anchor, []).append(notice)
    home, wishes = context["home"], wish_lines(sheet) if context["insider"] else []
    rolls = f"{home}play/roll/" if context["editable"] else ""
    context |= {
        "notices": notices,
        "shown_revision": shown_revision(request, record.revision),
        "wishes": wishes,
        "wished": sum(line.points for line in wishes),
        "markup": RowMarkup(request, sheet, home, notices, rolls, on_page=on_page),
        "unchanged": unchanged,
    }
    status = REFUSED if notice and notice.kind == "refusal" else 200
    return page(request, "characters/sheet.html", "sheet", context, status)


def _heading(request: UserRequest, record: models.Character, sheet: Sheet) -> dict[str, Any]:
    rights = access.rights(request.user, record)
    names = ("is_gm", "manages", "insider", "editable", "sets_budget")
    allowed = {name: getattr(rights, name) for name in names}
    return {
        **allowed,
        "review": review_state(record, sheet) if allowed["insider"] else "",
        "updates": len(updates_for(record, sheet.character)) if allowed["editable"] else 0,
    }
