"""The one way to change characters: lock them, ask `rules`, save and record, all or nothing."""

import secrets
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters import models, store
from charsheet.characters.services import undo_checks
from charsheet.characters.services.catalogues import is_as_listed
from charsheet.characters.store import cache, diff, history, rows
from charsheet.core.errors import NotFound
from charsheet.core.idempotency import atomic
from rules.campaign import approval, money, validation
from rules.character import Character
from rules.core.refusals import Refusal
from rules.edits import wishes
from rules.sheet import Sheet
from rules.sheet.differences import Difference, differences

Edit = Callable[[Sheet], Character]
# From the sheets that an action touches to their new characters, both by id.
Effect = Callable[[Mapping[int, Sheet]], Mapping[int, Character]]


class Changed(NamedTuple):
    record: models.Character
    rights: access.Rights
    sheet: Sheet
    before: Sheet
    revision_before: int
    # Its entry in the history. None if it came out as it was.
    change: models.Change | None


@dataclass(frozen=True)
class Applied:
    changed: Mapping[int, Changed]
    # None if nothing came out different.
    action: models.Action | None


def new_key() -> str:
    return secrets.token_hex(6)


def change(*, user: User, pk: int, edit: Edit) -> Changed:
    """The usual action: one edit, to one character as it is now."""
    return apply(user=user, pks=[pk], effect=each({pk: edit})).changed[pk]


def each(edits: Mapping[int, Edit]) -> Effect:
    """The effect of an edit for each character, where none depends on another's sheet."""

    def effect(sheets: Mapping[int, Sheet]) -> dict[int, Character]:
        edited = {}
        for pk, edit in edits.items():
            with _naming(sheets[pk], among=sheets):
                edited[pk] = edit(sheets[pk])
        return edited

    return effect


def trade(
    *,
    user: User,
    pks: Collection[int],
    effect: Effect,
    notes: Mapping[int, Difference],
    policy: access.Policy = access.player_or_gm,
) -> Applied:
    """A sale, a gift or an award: an action that does its own accounts."""
    return apply(user=user, pks=pks, effect=effect, policy=policy, notes=notes, is_paid=True)


@atomic()
def apply(
    *,
    user: User,
    pks: Collection[int],
    effect: Effect,
    policy: access.Policy = access.player_or_gm,
    undoes: models.Action | None = None,
    in_fight: bool = False,
    notes: Mapping[int, Difference] | None = None,
    is_paid: bool = False,
    by_campaign: bool = False,
) -> Applied:
    """Apply one action to any number of characters. A Refusal leaves them all untouched.

    `notes` head each one's entry in its history. Unless it `is_paid`, gear is charged for.
    What follows from joining, leaving or a campaign's settings is `by_campaign`. That is never
    refused or undone: whatever is then wrong with a sheet shows as a problem.
    """
    records, roles, notes = store.lock(pks), access.roles_of(user), notes or {}
    rights = {record.pk: access.Rights.over(record, user, roles) for record in records}
    if len(records) != len(pks) or not all(map(policy, rights.values())):
        raise NotFound
    sheets = store.load_sheets(records)
    edited = effect(sheets)

    changed = {}
    for record in records:
        before, revision, character = sheets[record.pk], record.revision, edited[record.pk]
        by_gm = roles.get(undoes.campaign if undoes else record.campaign_id, False)
        with _naming(before, among=sheets):
            if undoes:
                undo_checks.check(undoes, record, before, character, by_gm)
            elif not (is_paid or by_campaign):
                character = _charged(before, character, by_gm)
            after, patch = diff.sheet_after(before, _settled(before, character))
            if not by_campaign:
                _check(record, before, after, by_gm)
        if patch:
            rows.save(record, before.character, after.character)
            cache.remember(record, after)
        note = notes.get(record.pk)
        listed = [*filter(None, [note]), *differences(before, after)]
        entry = (
            history.change_of(record, patch, listed) if patch or (note and by_campaign) else None
        )
        if entry and before.terms.keeps_accounts:
            entry.worth_gained = str(money.worth_gained(before.character, after.character))
        changed[record.pk] = Changed(record, rights[record.pk], after, before, revision, entry)
    changes = [each.change for each in changed.values() if each.change]
    if not changes:
        return Applied(changed, None)

    campaign = records[0].campaign
    is_transfer = any(note.section == "transfer" for note in notes.values())
    action = models.Action(
        author=user,
        campaign=undoes.campaign if undoes else records[0].campaign_id,
        undoes=undoes,
        in_fight=in_fight,
        changes_campaign=by_campaign,
        accounted=bool(campaign and campaign.rules.starting_money is not None),
        parties=undoes.parties if undoes else len(changes) * is_transfer,
    )
    return Applied(changed, history.record(action, changes))


def try_out(
    user: User, record: models.Character, before: Sheet, edit: Edit
) -> tuple[Sheet, Refusal | None]:
    """The sheet that `change` would give, and what would refuse it. Nothing is saved."""
    after, by_gm = before, access.rights_over(user, record).is_gm
    try:
        after, _ = diff.sheet_after(before, _settled(before, _charged(before, edit(before), by_gm)))
        _check(record, before, after, by_gm)
    except Refusal as refusal:
        return after, refusal
    return after, None


def _charged(before: Sheet, edited: Character, by_gm: bool) -> Character:
    is_listed = partial(is_as_listed, among=before.terms.supplements or ())
    paid = money.charge_for_gear(before, edited, is_listed, by_gm)
    return approval.update_approvals(before, paid, is_listed, by_gm)


def _settled(before: Sheet, edited: Character) -> Character:
    return (
        edited if edited.build is before.character.build else wishes.drop_fulfilled_wishes(edited)
    )


def _check(record: models.Character, before: Sheet, after: Sheet, by_gm: bool) -> None:
    if record.archived:
        raise Refusal("archived")
    if after is not before:
        validation.check(before, after, by_gm=by_gm)


@contextmanager
def _naming(sheet: Sheet, among: Collection[int]) -> Iterator[None]:
    """Says whose sheet a Refusal is about, if there are several."""
    try:
        yield
    except Refusal as refusal:
        if len(among) == 1:
            raise
        name = sheet.character.profile.name
        raise Refusal("for_character", name=name, reason=refusal) from refusal
