"""The one way to change characters: lock them, ask `rules`, save and record, all or nothing."""

import secrets
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters import models, store
from charsheet.characters.services.action_kinds import Acceptance, ActionKind, SheetEdit, Target
from charsheet.characters.store import cache, diff, history, proposals, rows
from charsheet.characters.store.campaign_terms import with_originals
from charsheet.core.errors import NotFound
from charsheet.core.idempotency import atomic
from charsheet.formats import patches
from rules.campaign import money
from rules.character import Character
from rules.core.refusals import Refusal
from rules.edits import effects
from rules.edits.wishes import drop_fulfilled_wishes
from rules.sheet import Sheet, compute
from rules.sheet.differences import differences

Edit = Callable[[Sheet], Character]
# From the sheets that an action touches to their new characters, both by id.
Effect = Callable[[Mapping[int, Sheet]], Mapping[int, Character]]
SHEET_EDIT = SheetEdit()


class Changed(NamedTuple):
    """What an action did to one character."""

    record: models.Character
    rights: access.Rights
    sheet: Sheet
    before: Sheet
    revision_before: int
    # Its entry in the history. None if it came out as it was.
    change: models.Change | None
    # Set if it was only proposed, and the character is as it was.
    proposal: models.Proposal | None = None


@dataclass(frozen=True)
class Applied:
    """What an action did, by the id of each character."""

    changed: Mapping[int, Changed]
    # None if nothing came out different.
    action: models.Action | None


def new_key() -> str:
    """Return a key for a new row."""
    return secrets.token_hex(6)


def unchanged(sheet: Sheet) -> Character:
    """Edit nothing, for an action that changes only the character's own row."""
    return sheet.character


def change(*, user: User, pk: int, edit: Edit, kind: ActionKind = SHEET_EDIT) -> Changed:
    """Apply one edit to one character, as it is now."""
    return apply_edits(user=user, edits={pk: edit}, kind=kind).changed[pk]


def apply_edits(*, user: User, edits: Mapping[int, Edit], kind: ActionKind = SHEET_EDIT) -> Applied:
    """Apply an edit to each of several characters, as one action."""

    def effect(sheets: Mapping[int, Sheet]) -> dict[int, Character]:
        edited = {}
        for pk, edit in edits.items():
            with _naming_in_refusals(sheets[pk], among=sheets):
                edited[pk] = edit(sheets[pk])
        return edited

    return apply(user=user, pks=edits, effect=effect, kind=kind)


@atomic()
def apply(*, user: User, pks: Collection[int], effect: Effect, kind: ActionKind) -> Applied:
    """Lock any number of characters, and apply one action to them."""
    records = store.lock(pks)
    if len(records) != len(pks):
        raise NotFound
    return apply_to_locked(user=user, records=records, effect=effect, kind=kind)


def apply_to_locked(
    *, user: User, records: Sequence[models.Character], effect: Effect, kind: ActionKind
) -> Applied:
    """Apply one action to characters that the caller's transaction has locked."""
    roles = access.roles_of(user)
    rights = {record.pk: access.Rights.over(record, user, roles) for record in records}
    if not all(map(kind.permits, rights.values())):
        raise NotFound
    sheets = store.load_sheets(records)
    edited, changed = dict(effect(sheets)), {}
    kept_up = _spells_left(sheets, edited)
    if kept_up:
        edited = {pk: effects.end_with_spells(each, kept_up) for pk, each in edited.items()}
    for record in records:
        target = Target(record, sheets[record.pk], rights[record.pk])
        with _naming_in_refusals(target.sheet, among=sheets):
            after, patch = _work_out(kind, target, edited[record.pk])
            is_proposed = _check(kind, target, after)
        if is_proposed:
            changed[record.pk] = _propose(target, edited[record.pk])
        else:
            changed[record.pk] = _save(kind, target, after, patch)
    changes = [each.change for each in changed.values() if each.change]
    if changes and kept_up:
        changes += _end_effects_on_others(records, kept_up)
    if not changes:
        return Applied(changed, None)
    campaign = records[0].campaign
    starting_money = campaign.rules.starting_money if campaign else None
    action = models.Action(
        author=user,
        campaign=records[0].campaign_id,
        accounted=starting_money is not None,
        starting_money=starting_money,
        in_play=all(record.in_play or record.npc for record in records),
        **kind.action_fields(len(changes)),
    )
    return Applied(changed, history.record(action, changes))


def try_out(
    user: User, record: models.Character, before: Sheet, edit: Edit, kind: ActionKind = SHEET_EDIT
) -> tuple[Sheet, Refusal | None]:
    """Return the sheet that `change` would give or propose, and what would refuse it.

    Nothing is saved.
    """
    target, after = Target(record, before, access.rights_over(user, record)), before
    try:
        after, _ = _work_out(kind, target, edit(before))
        _check(kind, target, after)
    except Refusal as refusal:
        return after, refusal
    return after, None


def try_out_sheet(
    user: User, record: models.Character, before: Sheet, edited: Sheet
) -> tuple[Sheet, Refusal | None]:
    """Do as `try_out` does, for an edit whose sheet is already worked out.

    Its rows are not stored and read back, which for hundreds of them is most of the work.
    """
    target = Target(record, before, access.rights_over(user, record))
    try:
        settled = SHEET_EDIT.settle(target, edited.character)
        terms = with_originals(before.terms, settled)
        if (settled, terms) != (edited.character, edited.terms):
            edited = compute(settled, terms, edited)
        _check(SHEET_EDIT, target, edited)
    except Refusal as refusal:
        return edited, refusal
    return edited, None


def _spells_left(
    sheets: Mapping[int, Sheet], edited: Mapping[int, Character]
) -> dict[int, Collection[str]]:
    """Return the spells still kept up by each character who has stopped keeping one up."""
    left = {pk: edited[pk].play.kept_up.keys() for pk in sheets}
    return {pk: x for pk, x in left.items() if sheets[pk].character.play.kept_up.keys() - x}


def _end_effects_on_others(
    casters: Sequence[models.Character], kept_up: Mapping[int, Collection[str]]
) -> list[models.Change]:
    """End the effects of spells that have ended, on the rest of the casters' campaign."""
    campaigns = {each.campaign_id for each in casters} - {None}
    others = models.Character.objects.filter(campaign__in=campaigns, play__has_key="effects")
    pks = others.exclude(pk__in=[each.pk for each in casters]).values_list("pk", flat=True)
    records, changes = store.lock(list(pks)), []
    sheets = store.load_sheets(records)
    for record in records:
        before = sheets[record.pk]
        after, patch = diff.sheet_after(before, effects.end_with_spells(before.character, kept_up))
        if patch:
            rows.save(record, before.character, after.character)
            cache.remember(record, after)
            changes.append(history.change_of(record, patch, differences(before, after)))
    return changes


def _check(kind: ActionKind, target: Target, after: Sheet) -> bool:
    """Raise the Refusal of a change that isn't allowed. Return whether it must be proposed."""
    is_change = after is not target.sheet
    if not (is_change and target.is_bound and kind.needs_approval(target, after.character)):
        kind.check(target, after)
        return False
    if not kind.can_be_proposed:
        raise Refusal("needs_approval")
    Acceptance().check(target, after)
    return True


def _propose(target: Target, edited: Character) -> Changed:
    """Store an edit as a proposal, unpaid, since it is charged for when it is accepted."""
    record, before, revision = target.record, target.sheet, target.record.revision
    proposal = proposals.save(record, before, edited)
    return Changed(record, target.rights, before, before, revision, None, proposal)


def _work_out(
    kind: ActionKind, target: Target, edited: Character
) -> tuple[Sheet, list[patches.Edit]]:
    """Return the sheet that an edited character comes to, and the patch to it."""
    settled = kind.settle(target, edited)
    if settled.build is not target.sheet.character.build:
        settled = drop_fulfilled_wishes(settled)
    return diff.sheet_after(target.sheet, settled)


def _save(kind: ActionKind, target: Target, after: Sheet, patch: list[patches.Edit]) -> Changed:
    """Store what came out different, and make its entry for the history."""
    record, before, revision = target.record, target.sheet, target.record.revision
    fields, heading = kind.record_fields(target), kind.headings.get(record.pk)
    if patch or fields:
        rows.save(record, before.character, after.character, **fields)
        cache.remember(record, after)
    entry = None
    if patch or (heading and kind.is_always_recorded):
        entry = history.change_of(
            record, patch, [*filter(None, [heading]), *differences(before, after)]
        )
        if before.terms.keeps_accounts:
            entry.worth_gained = str(money.worth_gained(before.character, after.character))
    return Changed(record, target.rights, after, before, revision, entry)


@contextmanager
def _naming_in_refusals(sheet: Sheet, among: Collection[int]) -> Iterator[None]:
    """Say whose sheet a Refusal is about, if there are several."""
    try:
        yield
    except Refusal as refusal:
        if len(among) == 1:
            raise
        name = sheet.character.profile.name
        raise Refusal("for_character", name=name, reason=refusal) from refusal
