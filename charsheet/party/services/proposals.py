"""Accepting, declining and withdrawing a player's proposals."""

from functools import partial

from django.db.models import F, Q, QuerySet

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters.models import Character, Proposal
from charsheet.characters.services import actions
from charsheet.characters.services.action_kinds import Acceptance
from charsheet.characters.store import diff
from charsheet.core.idempotency import atomic
from charsheet.party.services.reviews import lock_sheet, save_version
from rules import character as game
from rules.campaign.proposals import as_accepted
from rules.core.refusals import Refusal
from rules.sheet import Sheet
from rules.sheet.differences import Difference


def of_characters(allowed: Q) -> QuerySet[Proposal]:
    """Return the proposals of those characters, in the campaigns where they are now."""
    characters = Character.objects.filter(allowed, archived=False)
    found = Proposal.objects.filter(character__in=characters, campaign=F("character__campaign"))
    return found.select_related("character__campaign").order_by("pk")


def try_out(user: User, proposal: Proposal, sheet: Sheet) -> tuple[Sheet, Refusal | None]:
    """Return the sheet that accepting a proposal would give, and what would refuse it."""
    edit, kind = _acceptance(proposal)
    return actions.try_out(user, proposal.character, sheet, edit, kind)


@atomic()
def accept(*, user: User, pk: int, proposal_pk: int) -> None:
    """Apply a proposal, checked as of now, and count what it changes as approved."""
    record, _ = lock_sheet(access.characters_to_review(user), pk)
    proposal = _get_waiting(record, proposal_pk)
    edit, kind = _acceptance(proposal)
    changed = actions.change(user=user, pk=pk, edit=edit, kind=kind)
    proposal.delete()
    terms, version = as_accepted(changed.before, changed.sheet).terms, record.approved
    if terms.approved and terms.approved_costs is not None:
        version = save_version(record, user, terms.approved, terms.approved_costs)
    Character.objects.filter(pk=pk).update_with_revision(approved=version)


@atomic()
def decline(*, user: User, pk: int, proposal_pk: int, comment: str) -> None:
    record, _ = lock_sheet(access.characters_to_review(user), pk)
    proposal = _get_waiting(record, proposal_pk)
    proposal.declined, proposal.comment = True, comment
    proposal.save(update_fields=["declined", "comment"])
    Character.objects.filter(pk=pk).update_with_revision()


@atomic()
def withdraw(*, user: User, pk: int, proposal_pk: int) -> None:
    """Delete a proposal, whether it is waiting or was declined."""
    record, _ = lock_sheet(access.characters_to_edit(user), pk)
    deleted, _ = record.current_proposals.filter(pk=proposal_pk).delete()
    if not deleted:
        raise Refusal("proposal_gone")
    Character.objects.filter(pk=pk).update_with_revision()


def _get_waiting(record: Character, pk: int) -> Proposal:
    proposal = record.current_proposals.filter(pk=pk, declined=False).first()
    if proposal is None:
        raise Refusal("proposal_gone")
    return proposal


def _acceptance(proposal: Proposal) -> tuple[actions.Edit, Acceptance]:
    heading = {proposal.character_id: Difference("state", "proposal")}
    kind = Acceptance(from_elsewhere=proposal.from_elsewhere, headings=heading)
    return partial(_apply_patch, proposal=proposal), kind


def _apply_patch(sheet: Sheet, proposal: Proposal) -> game.Character:
    try:
        return diff.apply_patch(sheet, proposal.patch)
    except Refusal as refusal:
        raise Refusal("proposal_outdated") from refusal
