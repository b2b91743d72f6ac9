"""Making, copying, archiving and deleting characters, and giving them portraits."""

from dataclasses import replace
from functools import partial
from hashlib import sha256

from django.utils.translation import gettext as _

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters import models, store
from charsheet.characters.services.action_kinds import Archiving
from charsheet.characters.services.actions import change, unchanged
from charsheet.characters.store import rows
from charsheet.core import quotas
from charsheet.core.errors import get_or_raise
from charsheet.core.idempotency import atomic
from charsheet.formats import values
from charsheet.formats.portraits import read_portrait
from rules.character import Character, with_build
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.edits.character import as_standalone, detach_copy, set_profile
from rules.edits.wishes import drop_fulfilled_wishes
from rules.sheet.differences import Difference


@atomic()
def create(
    *,
    user: User,
    character: Character,
    campaign: Campaign | None = None,
    npc: bool = False,
    kind: str = "",
    tags: str = "",
) -> models.Character:
    if not access.may_settle_in(user, campaign.pk if campaign else None):
        raise Refusal("needs_account")
    quotas.check(user.characters, quotas.CHARACTERS_OF_A_USER)
    if campaign:
        Campaign.objects.filter(pk=campaign.pk).update_with_revision()
        quotas.check(campaign.characters, quotas.CHARACTERS_OF_A_CAMPAIGN)
    record = models.Character(owner=user, campaign=campaign, npc=npc, kind=kind, tags=tags)
    rows.save(record, Character(), as_stored(character))
    return record


def as_stored(character: Character) -> Character:
    """Return a new character as it would be loaded: with no campaign, and no fulfilled wishes.

    It is dumped and read back, since what could not be loaded again must never be stored.
    """
    character = drop_fulfilled_wishes(detach_copy(with_build(character, character.build)))
    return values.load(Character, values.dump(character))


@atomic()
def duplicate(*, user: User, pk: int, same_name: bool = False) -> models.Character:
    original, sheet = store.open_sheet(access.characters_to_manage(user), pk)
    character = as_standalone(sheet)
    name = _("%(name)s (copy)") % {"name": original.name[: limits.NAME_LENGTH - 10]}
    profile = replace(character.profile, name=original.name if same_name else name)
    copy = create(
        user=user,
        character=replace(character, profile=profile),
        # A player's copy is theirs to experiment with, outside the campaign.
        campaign=original.campaign if original.npc else None,
        npc=original.npc,
        kind="" if original.npc else original.kind,
        tags=original.tags,
    )
    copy_portrait(original, copy)
    return copy


def copy_portrait(original: models.Character, copy: models.Character) -> None:
    for portrait in original.portraits.filter(digest=original.portrait):
        copy.portraits.create(digest=portrait.digest, image=portrait.image)


def set_archived(*, user: User, pk: int, archived: bool) -> models.Character:
    if (record := get_managed(user, pk)).archived == archived:
        return record
    heading = Difference("state", "archived" if archived else "unarchived")
    kind = Archiving(archived=archived, headings={pk: heading})
    return change(user=user, pk=pk, edit=unchanged, kind=kind).record


@atomic()
def delete(*, user: User, pk: int) -> None:
    """Delete a character, and the actions that changed nobody else."""
    record = get_managed(user, pk)
    models.Character.objects.filter(pk=pk).update_with_revision()
    others = models.Change.objects.exclude(character=record)
    models.Action.objects.filter(changes__character=record).exclude(changes__in=others).delete()
    record.delete()


def rename_in_handovers(username: str, name: Text) -> None:
    """Put another name in the history entries that say a character passed to that user."""
    handovers = models.Change.objects.filter(
        differences__0__section="owner", differences__0__name__en=username
    )
    for each in handovers:
        each.differences[0]["name"] = values.dump(name)
        each.save(update_fields=["differences"])


def set_portrait(*, user: User, pk: int, content: bytes) -> None:
    image = read_portrait(content)
    with atomic():
        edit = partial(set_profile, portrait=digest_of(image))
        store_portrait(change(user=user, pk=pk, edit=edit).record, image)


def store_portrait(record: models.Character, image: bytes) -> None:
    """Store an image among a character's portraits, without making it the current one."""
    digest = digest_of(image)
    quotas.check(record.portraits.exclude(digest=digest), quotas.PORTRAITS_OF_A_CHARACTER)
    record.portraits.get_or_create(digest=digest, defaults={"image": image})


def digest_of(image: bytes) -> str:
    return sha256(image).hexdigest()[:32]


def get_managed(user: User, pk: int) -> models.Character:
    """Return a character that the user may duplicate, archive or delete, or raise NotFound."""
    return get_or_raise(models.Character, access.characters_to_manage(user), pk=pk)
