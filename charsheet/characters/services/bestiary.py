"""A GM's creatures, and the bundled ones."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, partial

from django.conf import settings
from django.db.models import Q
from django.utils.translation import get_language

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.models import Character, Characters, Kind
from charsheet.characters.services import roster
from charsheet.core.errors import NotFound, get_or_raise
from charsheet.core.idempotency import atomic
from charsheet.formats import creatures
from charsheet.supplements.services.bundled import bundled_row, read_bundled
from rules.core import limits
from rules.core.text import fold, matches_search
from rules.edits.character import as_standalone, with_campaign_rules
from rules.sheet import Sheet, compute
from rules.sheet.creatures import CreatureTerms


@dataclass(frozen=True)
class Creature:
    # The id of its character, or for a bundled one its setting's and its own.
    id: str
    name: str
    tags: tuple[str, ...]
    record: Character | None = None
    # For a bundled one.
    bundled: Sheet | None = None
    setting: str = ""

    def matches(self, typed: str) -> bool:
        return matches_search(typed, self.name, *self.tags)


def own_creatures(user: User) -> Characters:
    mine = store.records(access.characters_played_by(user))
    return mine.filter(kind=Kind.CREATURE, archived=False)


def all_creatures(user: User) -> list[Creature]:
    """Return the user's own creatures, and then the bundled ones."""
    mine = (
        Creature(str(x.pk), x.name, split_tags(x.tags), x) for x in own_creatures(user).by_name()
    )
    return [*mine, *_bundled_creatures(get_language())]


def find(user: User, id: str) -> Creature:
    found = (
        each
        for each in (all_creatures(user) if id.isdecimal() else _bundled_creatures(get_language()))
        if each.id == id
    )
    if not (creature := next(found, None)):
        raise NotFound
    return creature


def sheets_of(listed: Sequence[Creature]) -> list[Sheet]:
    loaded = store.load_sheets([each.record for each in listed if each.record])
    return [each.bundled or loaded[int(each.id)] for each in listed]


@cache
def _bundled_creatures(language: str) -> list[Creature]:
    found = []
    for setting in read_bundled():
        for path in settings.BUNDLED_SUPPLEMENTS.glob(f"{setting.id}/creatures.json"):
            for each in creatures.read_creatures(path.read_bytes()):
                character = creatures.build_character(
                    each, partial(bundled_row, setting.id), language
                )
                tags = tuple(tag.read(language) for tag in (setting.name, *each.tags))
                id, name = f"{setting.id}-{each.id}", character.profile.name
                sheet = compute(character, CreatureTerms())
                found.append(Creature(id, name, tags, bundled=sheet, setting=setting.id))
    return sorted(found, key=lambda each: fold(each.name))


def split_tags(typed: str) -> tuple[str, ...]:
    tags = (" ".join(each.split()) for each in typed.split(","))
    return tuple({fold(tag): tag for tag in tags if tag}.values())


def clean_tags(typed: str) -> str:
    """Return typed tags without blanks or repeats, cut to fit their column."""
    return ", ".join(split_tags(typed))[: limits.NAME_LENGTH]


@atomic()
def set_tags(*, user: User, pk: int, tags: str) -> None:
    own_creatures(user).filter(pk=get_or_raise(own_creatures(user), pk=pk).pk).update(
        tags=clean_tags(tags)
    )


def find_namesakes(user: User, name: str) -> list[tuple[Character, Sheet]]:
    """Return the user's own creatures of one name, with their sheets."""
    records = list(own_creatures(user).filter(name=name).order_by("pk"))
    sheets = store.load_sheets(records)
    return [(each, sheets[each.pk]) for each in records]


def copy_bundled(*, user: User, id: str) -> Character:
    creature = find(user, id)
    (sheet,), tags = sheets_of([creature]), clean_tags(",".join(creature.tags))
    return roster.create(user=user, character=sheet.character, kind=Kind.CREATURE, tags=tags)


def movable(user: User) -> Characters:
    """Return the user's characters that may move into the bestiary or out: those in no campaign."""
    return Character.objects.filter(access.characters_played_by(user), campaign=None)


@atomic()
def move(*, user: User, pks: Collection[int], to_bestiary: bool) -> None:
    movable(user).filter(pk__in=pks).update_with_revision(kind=Kind.CREATURE if to_bestiary else "")


@atomic()
def campaign_copy(*, user: User, campaign: Campaign, creature: Creature) -> Character:
    """Find or create a campaign's own copy of a creature, for its encounters.

    No later change to the bestiary can then take it out of a fight.
    """
    (sheet,) = sheets_of([creature])
    wanted = roster.as_stored(with_campaign_rules(as_standalone(sheet), campaign.rules))
    earlier = store.records(
        Q(campaign=campaign, kind=Kind.CREATURE, name=creature.name, archived=False)
    )
    records = list(earlier)
    sheets = store.load_sheets(records)
    if same := next((each for each in records if sheets[each.pk].character == wanted), None):
        return same
    copy = roster.create(
        user=user, character=wanted, campaign=campaign, npc=True, kind=Kind.CREATURE
    )
    if creature.record:
        roster.copy_portrait(creature.record, copy)
    return copy
