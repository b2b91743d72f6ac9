"""A GM's decision on a proposal, and its player's withdrawal."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from charsheet import wording
from charsheet.accounts.requests import UserRequest
from charsheet.characters.views.sheet import TOP, notify, open_to_edit, respond_saved
from charsheet.core.ids import read_id
from charsheet.party.forms.reviews import COMMENT_LENGTH
from charsheet.party.services import proposals
from charsheet.ui.responses import Notice
from rules.core.refusals import Refusal


def decide_proposal(request: UserRequest, pk: int) -> str:
    """Accept or decline the proposal whose button was pressed, and return what to tell the GM."""
    proposal_pk = read_id(request.POST.get("accept") or request.POST.get("decline", ""))
    if "accept" in request.POST:
        proposals.accept(user=request.user, pk=pk, proposal_pk=proposal_pk)
        return _("The proposal is accepted.")
    comment = request.POST.get(f"reason-{proposal_pk}", "").replace("\0", "").strip()
    if len(comment) > COMMENT_LENGTH:
        raise Refusal("field_too_long", field=_("Comment"), limit=COMMENT_LENGTH)
    proposals.decline(user=request.user, pk=pk, proposal_pk=proposal_pk, comment=comment)
    return _("The proposal is declined.")


@require_POST
def decide(request: UserRequest, pk: int) -> HttpResponse:
    """Decide from the home page, and go back to it."""
    try:
        messages.success(request, decide_proposal(request, pk))
    except Refusal as refusal:
        messages.warning(request, wording.explain(refusal))
    return redirect("home")


@require_POST
def withdraw(request: UserRequest, pk: int, proposal_pk: int) -> HttpResponse:
    try:
        proposals.withdraw(user=request.user, pk=pk, proposal_pk=proposal_pk)
    except Refusal as refusal:
        return notify(request, pk, Notice(TOP, wording.explain(refusal)))
    return respond_saved(request, *open_to_edit(request, pk))
