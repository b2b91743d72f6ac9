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
from charsheet.party.display.audit import (
    outside_gains,
    overridden_choices,
    own_rules,
    review_lines,
    unusual_entries,
)
from charsheet.party.display.proposals import proposal_cards
from charsheet.party.forms.reviews import COMMENT_LENGTH, CommentsForm
from charsheet.party.services import reviews
from charsheet.party.views.proposals import decide_proposal
from charsheet.ui.forms import post_data
from charsheet.ui.responses import REFUSED, Notice, page
from charsheet.wording.numbers import text
from rules.campaign.review import changes_since
from rules.core.limits import KEY_LENGTH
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
    """Show the GM what changed since approval, and on POST carry out their decision.

    One form holds the comments and every button, so that no press loses what was typed.
    """
    record, sheet = _open_to_review(request, pk)
    refused = ""
    if request.method == "POST":
        try:
            if done := _apply_decision(request, pk):
                messages.success(request, done % {"name": record.name})
                return redirect("party:board", record.campaign_id)
        except Refusal as refusal:
            refused = wording.explain(refusal)
        record, sheet = _open_to_review(request, pk)

    approved = sheet.terms.approved
    differences = changes_since(approved, sheet)
    changed = {each.key for each in differences}
    others = {
        key: line for key, line in {**sheet.attributes, **sheet.rows}.items() if key not in changed
    }
    form = CommentsForm(post_data(request), [*changed, *others])
    # The lines that the GM had before them, to point out those that are new.
    earlier = request.POST.getlist("line")
    context = {
        **sheet_context(record, sheet),
        "review": review_state(record, sheet),
        "seen": reviews.build_fingerprint(sheet),
        "refused": refused,
        "proposals": proposal_cards(
            request.user, list(record.current_proposals.filter(declined=False))
        ),
        "earlier": [
            (each, _ticked_as_fixed(request).get(each.pk, reviews.looks_fixed(each, sheet)))
            for each in record.current_comments.select_related("author")
        ],
        "overall": form["on-"],
        "differences": [
            (
                line,
                line.key and form[f"on-{line.key}"],
                bool(earlier) and line.digest not in earlier,
            )
            for line in review_lines(differences, approved, sheet, request.user.units)
        ],
        "total": sum(each.points for each in differences),
        "others": [(text(line.name), form[f"on-{key}"]) for key, line in others.items()],
        "others_commented": any(form[f"on-{key}"].value() for key in others),
        "problems": [(problem, sheet.waives(problem)) for problem in sheet.all_problems],
        "unwaived": " ".join(problem.id for problem in sheet.problems),
        "findings": [
            *outside_gains(sheet),
            *own_rules(sheet),
            *overridden_choices(sheet),
            *unusual_entries(sheet, request.user),
        ],
    }
    return page(request, "party/review.html", "review", context, REFUSED if refused else 200)


def _open_to_review(request: UserRequest, pk: int) -> tuple[Character, Sheet]:
    return store.open_sheet(access.characters_to_review(request.user) & reviews.IN_A_PARTY, pk)


def _ticked_as_fixed(request: UserRequest) -> dict[int, bool]:
    """Return whether each earlier comment that the page listed is ticked as fixed, by its pk."""
    listed = (pk for pk in request.POST.getlist("earlier") if pk.isdecimal())
    return {int(pk[:18]): pk in request.POST.getlist("fixed") for pk in listed}


def _apply_decision(request: UserRequest, pk: int) -> str:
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
    keys = [name[3:] for name in data if name.startswith("on-") and len(name) <= 3 + KEY_LENGTH]
    form = CommentsForm(data, keys)
    if not form.is_valid():
        raise Refusal("field_too_long", field=_("Comment"), limit=COMMENT_LENGTH)
    if "approve" in data:
        reviews.approve(user=user, pk=pk, seen=seen, comments=form.comments())
        return _("%(name)s is approved.")
    reviews.send_back(user=user, pk=pk, comments=form.comments(), fixed=_ticked_as_fixed(request))
    return _("%(name)s is returned with your comments.")
