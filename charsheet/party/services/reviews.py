"""Submitting, approving and returning a character."""

import json
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial

from django.db.models import Case, Exists, OuterRef, Q, When

from charsheet import access, wording
from charsheet.accounts.models import User
from charsheet.characters import store
from charsheet.characters.models import Character, Characters, Comment, Proposal, Review, Version
from charsheet.characters.services.action_kinds import Award, CampaignChange
from charsheet.characters.services.actions import change
from charsheet.core.idempotency import atomic
from charsheet.formats import values
from charsheet.wording.numbers import text
from charsheet.wording.review_subjects import SUBJECTS, problem_anchor
from rules.campaign import validation
from rules.campaign.approval import approve_belongings, refuse_held_money
from rules.campaign.review import changes_since, without_packing
from rules.character import Build
from rules.core.figures import plain_number
from rules.core.refusals import Refusal
from rules.core.text import fingerprint
from rules.edits import character as edits
from rules.sheet import Sheet
from rules.sheet.differences import Difference

# No line has this fingerprint, so the remarks of an approval don't outlast the next review.
NOTHING_TO_FIX = "approved"
IN_A_PARTY = Q(npc=False, campaign__isnull=False)


def build_fingerprint(sheet: Sheet) -> str:
    """Return a fingerprint of what a GM reviews, to tell whether it changed meanwhile."""
    build = values.dump(without_packing(sheet.character.build))
    return fingerprint(
        json.dumps([build, plain_number(sheet.character.ledger.held_money)], sort_keys=True)
    )


def party_of(user: User, campaign_pk: int | None) -> Characters:
    """Return the characters of a campaign that the user reviews."""
    reviewed = store.records(access.characters_to_review(user) & IN_A_PARTY)
    return reviewed.filter(campaign=campaign_pk, archived=False)


def queue(user: User, campaign_pk: int | None) -> Characters:
    """Return those that wait for a GM: the submitted ones, and then those with proposals."""
    is_submitted = Q(review=Review.SUBMITTED)
    proposed = Proposal.objects.filter(
        character=OuterRef("pk"), campaign=campaign_pk, declined=False
    )
    waiting = party_of(user, campaign_pk).filter(is_submitted | Exists(proposed))
    return waiting.order_by(Case(When(is_submitted, then=0), default=1), "changed_at", "pk")


@atomic()
def submit(*, user: User, pk: int) -> None:
    _, sheet = lock_sheet(access.characters_to_edit(user), pk)
    validation.check_finished(sheet)
    Character.objects.filter(pk=pk).update_with_revision(review=Review.SUBMITTED)


@atomic()
def approve(
    *,
    user: User,
    pk: int,
    seen: str,
    comments: Mapping[str, str] | None = None,
    read: Collection[int] = (),
) -> None:
    """Record the build that the GM has `seen` as approved, and put the character in play.

    That clears its comments, so any that another GM wants fixed must be among those `read`.
    """
    record, sheet = _lock_if_unchanged(user, pk, seen)
    if record.current_comments.exclude(Q(author=user) | Q(seen=NOTHING_TO_FIX) | Q(pk__in=read)):
        raise Refusal("changed_meanwhile")
    if approve_belongings(sheet) != sheet.character:
        kind = CampaignChange(headings={pk: Difference("state", "accepted")})
        sheet = change(user=user, pk=pk, edit=approve_belongings, kind=kind).sheet
    version = save_version(record, user, sheet.character.build, sheet.points.costs)
    record.current_comments.delete()
    _save_comments(record, sheet, user, comments or {}, to_fix=False)
    Character.objects.filter(pk=pk).update_with_revision(review="", approved=version)
    # Checked only now, since approving frees the points that were withheld.
    approved = change(user=user, pk=pk, edit=partial(edits.set_in_play, in_play=True))
    validation.check_finished(approved.sheet)


def save_version(record: Character, user: User, build: Build, costs: Mapping[str, int]) -> Version:
    """Return the version of a build that a GM approves: the last one, if that is the same."""
    stored = values.dump(build)
    if record.approved and record.approved.build == stored:
        return record.approved
    return record.versions.create(
        campaign=record.campaign_id or 0,
        build=stored,
        costs=costs,
        spent=sum(costs.values()),
        approved_by=user,
    )


@atomic()
def refuse_money(*, user: User, pk: int, seen: str) -> None:
    """Take away the money that a character brought from outside the campaign."""
    _lock_if_unchanged(user, pk, seen)
    kind = Award(headings={pk: Difference("state", "money_refused")})
    change(user=user, pk=pk, edit=refuse_held_money, kind=kind)


@atomic()
def send_back(
    *, user: User, pk: int, comments: Mapping[str, str], fixed: Mapping[int, bool] | None = None
) -> None:
    """Return a character to its player with comments.

    `comments` go by the key of their line. The one under "" is about the whole character. An
    earlier comment stays, unless it looks fixed or the GM says, by its id, that it is.
    """
    record, sheet = lock_sheet(access.characters_to_review(user), pk)
    for comment in record.current_comments:
        if (fixed or {}).get(comment.pk, looks_fixed(comment, sheet)):
            comment.delete()
    _save_comments(record, sheet, user, comments, to_fix=True)
    if not record.current_comments.exists():
        raise Refusal("comment_missing")
    Character.objects.filter(pk=pk).update_with_revision(review=Review.RETURNED)


@atomic()
def waive(*, user: User, pk: int, seen: str, problems: list[str], waived: bool) -> None:
    """Waive some of a character's problems, or stop waiving them."""
    _lock_if_unchanged(user, pk, seen)
    change(user=user, pk=pk, edit=partial(edits.set_waivers, ids=problems, waived=waived))


def _lock_if_unchanged(user: User, pk: int, seen: str) -> tuple[Character, Sheet]:
    """Lock a character for review. Refuse if its build's fingerprint is no longer `seen`."""
    record, sheet = lock_sheet(access.characters_to_review(user), pk)
    if seen != build_fingerprint(sheet):
        raise Refusal("changed_meanwhile")
    return record, sheet


def lock_sheet(allowed: Q, pk: int) -> tuple[Character, Sheet]:
    store.lock([pk])
    record, sheet = store.open_sheet(allowed & IN_A_PARTY, pk)
    if record.archived:
        raise Refusal("archived")
    return record, sheet.without_effects


def looks_fixed(comment: Comment, sheet: Sheet) -> bool:
    """Whether a comment's line has changed since. Only the GM can tell for the whole character."""
    return comment.seen not in ("", _line_fingerprint(sheet, comment.anchor))


def _save_comments(
    record: Character, sheet: Sheet, user: User, comments: Mapping[str, str], to_fix: bool
) -> None:
    names = _subjects(sheet) if comments else {}
    for anchor, words in comments.items():
        record.current_comments.filter(anchor=anchor, words=words).delete()
        record.comments.create(
            campaign=record.campaign,
            anchor=anchor,
            words=words,
            author=user,
            subject=names.get(anchor, "") if anchor else "",
            seen=_line_fingerprint(sheet, anchor) if to_fix else NOTHING_TO_FIX,
        )


def _subjects(sheet: Sheet) -> dict[str, str]:
    """Name all that a comment can be about, by its key."""
    lines = {**sheet.character.build.templates, **sheet.attributes, **sheet.rows}
    return {
        **{key: str(name) for key, name in SUBJECTS.items()},
        **{problem_anchor(each, sheet): wording.explain(each) for each in sheet.all_problems},
        **{each.key: text(each.name) for each in changes_since(sheet.terms.approved, sheet)},
        **{key: text(line.name) for key, line in lines.items()},
    }


def _line_fingerprint(sheet: Sheet, key: str) -> str:
    # Where it is packed is no answer to a comment.
    line = sheet.rows.get(key)
    row = line and values.dump(replace(line.row, parent="", position=0))
    chosen = row or plain_number(sheet.character.build.adjustments.get(key, 0))
    return fingerprint(json.dumps(chosen, sort_keys=True)) if key else ""
