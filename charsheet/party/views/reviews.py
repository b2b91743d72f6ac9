"""Submitting a character for review, and the GM's review page."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from charsheet import access, wording
from charsheet.accounts.requests import UserRequest
from charsheet.characters import store
from charsheet.characters.display.review_status import review_state
from charsheet.characters.models import Character
from charsheet.characters.views.sheet import TOP, notify, open_to_edit, respond_saved, sheet_context
from charsheet.core.ids import read_id
from charsheet.party.display.proposals import proposal_cards
from charsheet.party.display.review_character import character_context
from charsheet.party.display.review_decisions import decisions_context
from charsheet.party.forms.reviews import COMMENT_LENGTH, CommentBoxes
from charsheet.party.services import reviews
from charsheet.party.views.proposals import decide_proposal
from charsheet.ui.responses import REFUSED, Notice, page
from rules.core.refusals import Refusal
from rules.sheet import Sheet


@require_POST
def submit(request: UserRequest, pk: int) -> HttpResponse:
    try:
        reviews.submit(user=request.user, pk=pk)
    except Refusal as refusal:
        return notify(request, pk, Notice(TOP, wording.explain(refusal)))
    return respond_saved(request, *open_to_edit(request, pk))


def review(request: UserRequest, pk: int) -> HttpResponse:
    """Show the GM a character and what there is to decide, and on POST carry out their decision.

    One form holds the comments and every button, so that no press loses what was typed.
    """
    record, sheet = _open_to_review(request, pk)
    boxes, refused = CommentBoxes(request.POST), ""
    if request.method == "POST":
        try:
            if done := _apply_decision(request, pk, boxes):
                messages.success(request, done % {"name": record.name})
                _tell_of_proposals(request, record)
                return _go_on(request, record)
        except Refusal as refusal:
            refused = wording.explain(refusal)
        record, sheet = _open_to_review(request, pk)

    user, ticked = request.user, _ticked_as_fixed(request)
    others = store.load_sheets(list(reviews.party_of(user, record.campaign_id).exclude(pk=pk)))
    # The changes that the GM had before them, to point out those that are new.
    shown = set(request.POST["lines"].split()) if "lines" in request.POST else None
    context = {
        **sheet_context(record, sheet),
        **character_context(sheet, list(others.values()), boxes),
        **decisions_context(sheet, user, boxes, shown),
        "overall": boxes.overall(),
        "comment_length": COMMENT_LENGTH,
        "campaign": record.campaign,
        "is_gm": True,
        "queue": list(reviews.queue(user, record.campaign_id).exclude(pk=pk)),
        "review": review_state(record, sheet),
        "seen": reviews.build_fingerprint(sheet),
        "refused": refused,
        "proposals": proposal_cards(user, list(record.current_proposals.filter(declined=False))),
        "earlier": [
            (each, ticked.get(each.pk, reviews.looks_fixed(each, sheet)))
            for each in record.current_comments.select_related("author")
        ],
    }
    return page(request, "party/review.html", "review", context, REFUSED if refused else 200)


def _tell_of_proposals(request: UserRequest, record: Character) -> None:
    """Say so if a character stays in the queue, since a verdict answers none of its proposals."""
    if record.current_proposals.filter(declined=False).exists():
        words = _("%(name)s still has proposals for you to accept or decline.")
        messages.warning(request, words % {"name": record.name})


def _go_on(request: UserRequest, record: Character) -> HttpResponse:
    """Go to the next character that waits if the button said so, or else to the campaign."""
    waiting = reviews.queue(request.user, record.campaign_id).exclude(pk=record.pk)
    goes_on = "next" in (request.POST.get("approve"), request.POST.get("return"))
    if goes_on and (following := waiting.first()):
        return redirect("party:review", following.pk)
    return redirect("party:campaign", record.campaign_id)


def _open_to_review(request: UserRequest, pk: int) -> tuple[Character, Sheet]:
    allowed = access.characters_to_review(request.user) & reviews.IN_A_PARTY
    record, sheet = store.open_sheet(allowed, pk)
    return record, sheet.without_effects


def _ticked_as_fixed(request: UserRequest) -> dict[int, bool]:
    """Return whether each earlier comment that the page listed is ticked as fixed, by its pk."""
    listed, fixed = request.POST.getlist("earlier"), request.POST.getlist("fixed")
    return {read_id(pk): pk in fixed for pk in listed}


def _apply_decision(request: UserRequest, pk: int, boxes: CommentBoxes) -> str:
    """Waive, enforce, approve or send back, by the button that was pressed.

    Return the message for the GM if the review is over, or else "".
    """
    data, user, seen = request.POST, request.user, request.POST.get("seen", "")
    if "accept" in data or "decline" in data:
        messages.success(request, decide_proposal(request, pk))
        return ""
    if "refuse_money" in data:
        reviews.refuse_money(user=user, pk=pk, seen=seen)
        return ""
    for button, waived in (("waive", True), ("enforce", False)):
        if button in data:
            reviews.waive(
                user=user, pk=pk, seen=seen, problems=data.get(button, "").split(), waived=waived
            )
            return ""
    if "approve" in data:
        read = _ticked_as_fixed(request).keys()
        reviews.approve(user=user, pk=pk, seen=seen, comments=boxes.comments(), read=read)
        return _("%(name)s is approved.")
    reviews.send_back(user=user, pk=pk, comments=boxes.comments(), fixed=_ticked_as_fixed(request))
    return _("%(name)s is returned with your comments.")
