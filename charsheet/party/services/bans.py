"""Banning and requiring entries in a campaign."""

from dataclasses import replace
from typing import cast

from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.core.errors import get_or_raise
from charsheet.core.idempotency import atomic
from charsheet.formats import values
from charsheet.party.services import campaigns
from charsheet.supplements.models import Entry
from rules.character import ROW_TYPES, Section
from rules.character.bans import Bans, NamedEntry
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import fold


def name_entry(entry: Entry) -> NamedEntry:
    section = cast(Section, entry.kind)
    return NamedEntry(section, entry.value.title, entry.supplement.slug, entry.key)


@atomic()
def ban(*, user: User, pk: int, entry_pk: int) -> None:
    campaign = campaigns.lock(campaigns.as_gm(user, pk))
    rules, named = campaign.rules, _offered_entry(campaign, entry_pk)
    bans = replace(rules.bans, entries=(*_without(rules.bans.entries, named.key), named))
    _save(user, campaign, bans, rules.required)


@atomic()
def ban_tag(*, user: User, pk: int, tag: str) -> None:
    campaign = campaigns.lock(campaigns.as_gm(user, pk))
    rules = campaign.rules
    if not fold(tag):
        raise Refusal("tag_missing")
    others = (each for each in rules.bans.tags if fold(each) != fold(tag))
    _save(user, campaign, replace(rules.bans, tags=(*others, tag)), rules.required)


@atomic()
def require(*, user: User, pk: int, entry_pk: int) -> None:
    campaign = campaigns.lock(campaigns.as_gm(user, pk))
    rules, named = campaign.rules, _offered_entry(campaign, entry_pk)
    if named.section == "items":
        raise Refusal("gear_not_required")
    _save(user, campaign, rules.bans, (*_without(rules.required, named.key), named))


@atomic()
def lift(*, user: User, pk: int, key: str = "", tag: str = "") -> None:
    """Stop banning or requiring the entry of that key, or banning that tag."""
    campaign = campaigns.lock(campaigns.as_gm(user, pk))
    rules = campaign.rules
    tags = tuple(each for each in rules.bans.tags if fold(each) != fold(tag))
    bans = Bans(_without(rules.bans.entries, key), tags)
    _save(user, campaign, bans, _without(rules.required, key))


def _offered_entry(campaign: Campaign, entry_pk: int) -> NamedEntry:
    offered = Entry.objects.filter(supplement__campaigns=campaign, kind__in=ROW_TYPES)
    return name_entry(get_or_raise(offered, pk=entry_pk))


def _without(entries: tuple[NamedEntry, ...], key: str) -> tuple[NamedEntry, ...]:
    return tuple(each for each in entries if each.key != key)


def _save(user: User, campaign: Campaign, bans: Bans, required: tuple[NamedEntry, ...]) -> None:
    """Save both lists, unless one is too long or no character could keep to them."""
    if max(map(len, (bans.entries, bans.tags, required))) > limits.LIST_LENGTH:
        raise Refusal("too_many_bans", limit=limits.LIST_LENGTH)
    rules = replace(campaign.rules, bans=bans, required=required)
    was_contradicted = _contradictions(campaign, campaign.rules.bans, campaign.rules.required)
    if new := _contradictions(campaign, bans, required) - was_contradicted:
        raise Refusal("required_is_banned", name=new.pop().name)
    campaigns.change(user=user, pk=campaign.pk, settings=values.dump(rules))


def _contradictions(
    campaign: Campaign, bans: Bans, required: tuple[NamedEntry, ...]
) -> set[NamedEntry]:
    """Return the required entries that the bans cover."""
    ids = [each.id for each in required]
    found = Entry.objects.filter(supplement__campaigns=campaign, kind__in=ROW_TYPES, key__in=ids)
    named = ((name_entry(each), each.value) for each in found.select_related("supplement"))
    return {x for x, entry in named if x in required and bans.cover(x.section, x.source, entry)}
