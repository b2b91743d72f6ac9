"""The live cards of a party, on the Party and Table tabs."""

from collections.abc import Hashable, Mapping
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache
from django.db.models import Q
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.campaigns.models import Campaign
from charsheet.characters import store
from charsheet.characters.display.layout import Layout
from charsheet.characters.display.review_status import review_state
from charsheet.characters.models import Character
from charsheet.ui.csrf import NO_TOKEN, with_token
from charsheet.ui.responses import Notice
from rules.combat.rolls import checks
from rules.sheet import Sheet

CACHED_CARDS = 1024
# Enough to sort the cards, and to tell which are cached.
_IN_A_KEY = ("name", "revision", "npc", "archived", "campaign", "owner__username")

_cards: LRUCache[Hashable, str] = LRUCache(CACHED_CARDS)
_lock = Lock()


class Reader(NamedTuple):
    """What the user may do with the character of a card."""

    sees_sheet: bool
    edits: bool
    is_gm: bool


def party_cards(request: UserRequest, campaign: Campaign, is_gm: bool) -> list[SafeString]:
    """Render a card for each of the party. Only those that have changed need their sheets."""
    user, party = request.user, campaign.characters.party()
    listed = party.select_related("owner").only(*_IN_A_KEY).by_name()
    roles: access.Roles = {campaign.pk: is_gm}
    own = {each.pk for each in listed if access.Rights.over(each, user, roles).editable}
    seen = set(own)
    if len(own) < len(listed):
        seen.update(party.filter(access.characters_to_view(user)).values_list("pk", flat=True))
    readers = {each.pk: Reader(each.pk in seen, each.pk in own, is_gm) for each in listed}
    with _lock:
        cards = {each.pk: _cards.get(_key(each, readers[each.pk])) for each in listed}
    if missing := [pk for pk, html in cards.items() if not html]:
        records = store.records(Q(campaign=campaign, pk__in=missing)).select_related("owner")
        sheets = store.load_sheets([each for each in records if each.pk in seen])
        for record in records:
            html = cards[record.pk] = _render(record, sheets.get(record.pk), readers[record.pk], {})
            with _lock:
                _cards[_key(record, readers[record.pk])] = html
    token = get_token(request)
    return [with_token(html, token) for html in cards.values() if html]


def edited_card(
    request: UserRequest, record: Character, sheet: Sheet, is_gm: bool, notice: Notice | None
) -> SafeString:
    """Render the card of a character that the user has just edited, with any refusal."""
    notices = {notice.anchor: [notice]} if notice else {}
    html = _render(record, sheet, Reader(sees_sheet=True, edits=True, is_gm=is_gm), notices)
    return with_token(html, get_token(request))


def _key(record: Character, reader: Reader) -> Hashable:
    return record.pk, record.revision, record.owner.username, reader, get_language()


def _render(
    record: Character, sheet: Sheet | None, reader: Reader, notices: Mapping[str, list[Notice]]
) -> str:
    assert record.campaign
    context: dict[str, Any] = {
        "record": record,
        "reader": reader,
        "url": record.get_absolute_url(),
        "home": f"{record.campaign.get_absolute_url()}characters/{record.pk}/",
        "csrf_token": NO_TOKEN,
        "notices": notices,
    }
    if sheet:
        context |= _facts(sheet) | {"review": review_state(record, sheet) if reader.edits else ""}
    html = render_to_string("party/card.html", context)
    return "\n".join(filter(None, map(str.strip, html.split("\n"))))


def _facts(sheet: Sheet) -> dict[str, Any]:
    """Return what a GM must have at hand of a sheet."""
    lines = Layout(sheet)
    best = [("dodge", ""), *((kind, line.key) for kind, line, _ in lines.defenses)]
    to_roll = [x for x in lines.active_traits if x.row.control]
    others = [x for x in lines.active_traits if not x.row.control]
    return {
        "sheet": sheet,
        "lines": lines,
        "is_dead": "dead" in sheet.character.play.conditions,
        # As they would be rolled now, after posture and stun.
        "defenses": [(kind, checks.defense_check(sheet, kind, key).level) for kind, key in best],
        "torso": sheet.places.get("torso"),
        "senses": [sheet.attributes[id] for id in ("per", "will") if id in sheet.attributes],
        "to_roll": to_roll,
        "advantages": [x for x in others if x.category not in ("disadvantages", "quirks")],
        "disadvantages": [x for x in others if x.category == "disadvantages"],
    }
