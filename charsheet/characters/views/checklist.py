"""The checklist shown before starting play or submitting, with a fix for each piece of advice."""

from collections.abc import Sequence

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.characters.display.checklist import advice_lines, comment_lines, problem_lines
from charsheet.characters.display.history_text import change_text
from charsheet.characters.display.review_status import review_state
from charsheet.characters.services import actions
from charsheet.characters.services.searching import Catalogue
from charsheet.characters.views.sheet import open_to_edit, sheet_context
from charsheet.ui.responses import dialog, is_htmx
from rules.character import Character
from rules.core.refusals import Refusal
from rules.edits import checklist
from rules.sheet import Sheet


@require_safe
def show(request: UserRequest, pk: int) -> HttpResponse:
    return _dialog(request, pk)


@require_POST
def follow_advice(request: UserRequest, pk: int, advice_id: str) -> HttpResponse:
    """Apply the fix for one piece of advice or one problem, and show the checklist again."""
    record, shown = open_to_edit(request, pk)
    catalogue = Catalogue.of(request.user, record, shown)

    def edit(sheet: Sheet) -> Character:
        if fix := checklist.Fix.with_id(advice_id):
            return checklist.fix(sheet, fix, catalogue.rows_for)
        advice = checklist.find(sheet, advice_id)
        return checklist.follow(sheet, advice, actions.new_key(), catalogue.missing_row(advice))

    try:
        changed = actions.change(user=request.user, pk=pk, edit=edit)
    except Refusal as refusal:
        # Advice that is gone was already taken.
        return _dialog(request, pk, None if refusal.code == "row_gone" else refusal)
    if not is_htmx(request):
        return redirect("characters:checklist", pk)
    if changed.proposal:
        return _dialog(request, pk, done=[_("It is proposed to the GM.")])
    return _dialog(request, pk, done=change_text(changed.change) if changed.change else ())


def _dialog(
    request: UserRequest, pk: int, refusal: Refusal | None = None, done: Sequence[str] = ()
) -> HttpResponse:
    """Render the checklist. `done` says what the last fix changed."""
    record, sheet = open_to_edit(request, pk)
    rights, review = access.rights_over(request.user, record), review_state(record, sheet)
    catalogue, home = Catalogue.of(request.user, record, sheet), record.get_absolute_url()
    context = {
        **sheet_context(record, sheet),
        "advice": advice_lines(sheet, catalogue, home),
        "problems": problem_lines(sheet, catalogue, home),
        "comments": comment_lines(record, sheet, home),
        "done": "; ".join(done),
        "refusal": refusal,
        "submits": bool(review) and not rights.is_gm,
        "starts": rights.sets_budget and not review and not sheet.character.in_play,
    }
    return dialog(request, "characters/dialogs/checklist.html", context, succeeded=not refusal)
