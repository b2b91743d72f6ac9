"""Making and changing supplements."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Concat

from charsheet import access
from charsheet.accounts.models import User
from charsheet.core import quotas
from charsheet.core.conflicts import check_unchanged
from charsheet.core.errors import get_or_raise
from charsheet.core.idempotency import atomic
from charsheet.formats.ids import id_for
from charsheet.supplements import store
from charsheet.supplements.models import Supplement
from rules.catalogue import supplements
from rules.catalogue.references import apply_renames
from rules.catalogue.templates.template import Template
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.entries import Entry
from rules.weapons.qualities import Material


def readable(user: User) -> QuerySet[Supplement]:
    return Supplement.objects.filter(access.supplements_to_view(user))


def editable(user: User) -> QuerySet[Supplement]:
    return Supplement.objects.filter(access.supplements_to_edit(user))


def campaigns_without(user: User, record: Supplement) -> list[Any]:
    """Return the user's GM memberships of the campaigns that don't allow a supplement yet."""
    running = user.memberships.filter(is_gm=True).select_related("campaign")
    return list(running.exclude(campaign__supplements=record))


def lock_editable(user: User, slug: str) -> Supplement:
    """Fetch and lock a supplement that the user may edit, or raise NotFound."""
    return get_or_raise(editable(user).select_for_update(), slug=slug)


def lock_unchanged(record: Supplement) -> None:
    """Lock a supplement, and refuse if it has changed since `record` was read.

    Call it before writing what was worked out while the supplement was not locked.
    """
    now = get_or_raise(Supplement.objects.select_for_update(), pk=record.pk)
    if now.revision != record.revision:
        raise Refusal("supplement_changed")


def create(*, owner: User | None, supplement: supplements.Supplement) -> Supplement:
    return create_from_rows(owner, store.Rows.of(supplement))


@atomic()
def create_from_rows(owner: User | None, rows: store.Rows) -> Supplement:
    """Store a new supplement under a random slug, within its owner's quota."""
    if owner:
        if not access.may_settle_in(owner, None):
            raise Refusal("needs_account")
        quotas.check(owner.supplements, quotas.SUPPLEMENTS_OF_A_USER)
    record = Supplement(owner=owner, slug=secrets.token_hex(6))
    store.add_rows(record, rows)
    return record


def copy(*, user: User, slug: str) -> Supplement:
    """Give the user their own copy of a supplement that they may read."""
    original = store.load(get_or_raise(readable(user), slug=slug))
    name = Text.format("{} ({})", original.name, Text("copy", "copia"))
    return create(owner=user, supplement=replace(original, name=name))


def change_outline(
    *,
    user: User,
    slug: str,
    read: supplements.Supplement | None = None,
    renames: Sequence[tuple[Material, Material]] = (),
    **changes: Any,
) -> None:
    """Change a supplement's name, materials or properties, and update the entries that use them.

    `read` is the outline that the changes were worked out from, if they depend on it.
    """

    def edit(before: supplements.Supplement) -> supplements.Supplement:
        if read:
            check_unchanged(read, replace(before, **dict.fromkeys(supplements.LISTS, ())))  # type: ignore[arg-type]
        followed = apply_renames(replace(before, **changes), renames)
        return before.with_entries(followed.entries).with_changes(**changes)

    _edit_supplement(user, slug, edit)


def change_entry(
    *, user: User, slug: str, kind: str, old: Entry, new: Entry, materials: Sequence[Material] = ()
) -> None:
    """Save a new entry, or an edited one provided that it is still as `old` has it.

    If it was renamed, update the entries that refer to it. `materials` are those that it
    brings into the supplement.
    """

    def edit(before: supplements.Supplement) -> supplements.Supplement:
        stored = [before.with_definitions(x) for x in getattr(before, kind) if x.id == old.id]
        check_unchanged([old] if old.id else [], stored)
        lacking = (each for each in materials if not before.material(each.name))
        outline, adopted = replace(before, materials=(*before.materials, *lacking)).adopt(new)
        taken = {each.id for each in getattr(before, kind)}
        adopted = replace(adopted, id=new.id or id_for(new.name.read("en"), taken))
        return apply_renames(outline.with_entries([adopted]), [(old, adopted)] if old.id else [])

    if materials or (old.id and old.name != new.name):
        _edit_supplement(user, slug, edit)
        return
    with atomic():
        record = lock_editable(user, slug)
        if old.id:
            stored = get_or_raise(record.entries, kind=kind, key=old.id).stored
            check_unchanged(old, record.outline.with_definitions(stored))
        save_entry(user=user, slug=slug, kind=kind, entry=new)


def _edit_supplement(
    user: User, slug: str, edit: Callable[[supplements.Supplement], supplements.Supplement]
) -> None:
    """Apply `edit` to a whole supplement, and only then lock it and write what differs."""
    record = get_or_raise(editable(user), slug=slug)
    before = store.load(record)
    rows = store.Rows.of_changes(before, edit(before))
    with atomic():
        lock_unchanged(record)
        store.add_rows(record, rows)


@atomic()
def save_entry(*, user: User, slug: str, kind: str, entry: Entry) -> str:
    """Add an entry, or replace the one with its id, and return that id."""
    record = lock_editable(user, slug)
    if not entry.id:
        taken = set(record.entries.filter(kind=kind).values_list("key", flat=True))
        entry = replace(entry, id=id_for(entry.name.read("en"), taken))
    outline, entry = record.outline.adopt(entry)
    listed: dict[str, Any] = {kind: (entry,)}
    store.add_rows(record, store.Rows.of(replace(outline, **listed)))
    return entry.id


@atomic()
def change_template(
    *, user: User, slug: str, read: Template, edit: Callable[[Template], Template]
) -> None:
    """Replace a stored template with `edit` of it, provided that it is still as it was `read`."""
    stored = get_or_raise(lock_editable(user, slug).entries, kind="templates", key=read.id).stored
    check_unchanged(read, stored)
    save_entry(user=user, slug=slug, kind="templates", entry=edit(stored))


@atomic()
def delete_entry(*, user: User, slug: str, pk: int) -> None:
    record = lock_editable(user, slug)
    get_or_raise(record.entries, pk=pk).delete()
    store.announce_change(record)


@atomic()
def delete(*, user: User, slug: str) -> None:
    """Delete a supplement, and note its slug on the campaigns that allowed it."""
    record = lock_editable(user, slug)
    with_this_one = Concat("deleted_supplements", Value(f" {slug}"), output_field=TextField())
    record.campaigns.update(deleted_supplements=with_this_one)
    # What their characters may draw on is part of each one's sheet.
    for campaign in record.campaigns.order_by("pk"):
        campaign.characters.update_with_revision()
    store.announce_change(record)
    record.delete()
