"""A sample campaign, for `serve --demo`."""

import json
from typing import Any

from django.conf import settings
from django.db import transaction

from charsheet import access
from charsheet.accounts import demo_logins
from charsheet.accounts.models import User
from charsheet.characters import store
from charsheet.characters.services.actions import new_key
from charsheet.formats import values
from charsheet.party.services import awards, campaigns, members, reviews
from charsheet.supplements.models import Entry, Supplement
from rules.character import ROW_TYPES, Character

GM, PLAYER = "demo", "demo-player"
PASSWORD = demo_logins.PUBLIC_PASSWORD


@transaction.atomic
def install() -> list[tuple[str, str]]:
    """Add the sample users and campaign, once, and let those users log in.

    Returns each username with its password. Someone's own account of that name is left alone.
    """
    demo_logins.allow()
    users = User.objects.filter(folded_name__in=[GM, PLAYER]).order_by("username")
    if not users.exists():
        gm, player = (
            User.objects.create_user(name, password=PASSWORD, is_demo=True) for name in (GM, PLAYER)
        )
        _create_campaign(
            gm, player, json.loads((settings.BUNDLED_SUPPLEMENTS / "demo.json").read_bytes())
        )
    return [(user.username, PASSWORD if user.is_demo else "that was set for it") for user in users]


def _create_campaign(gm: User, player: User, samples: dict[str, Any]) -> None:
    """Create the sample campaign and its characters, and submit or approve those that say so."""
    bundled = Supplement.objects.exclude(digest="")
    campaign = campaigns.start(user=gm, supplements=bundled, **samples["campaign"])
    members.join(user=player, invitation=campaign.invitation)
    for sample in samples["characters"]:
        state = sample.pop("review")
        record = members.create_character(
            user=gm if state in ("npc", "draft") else player,
            pk=campaign.pk,
            character=_load_character(sample),
            npc=state == "npc",
        )
        if state == "submitted":
            reviews.submit(user=player, pk=record.pk)
        elif state == "approved":
            _, sheet = store.open_sheet(access.characters_to_review(gm), record.pk)
            reviews.approve(user=gm, pk=record.pk, seen=reviews.build_fingerprint(sheet))
            awards.award(user=gm, pk=campaign.pk, characters=[record.pk], **samples["award"])


def _load_character(sample: dict[str, Any]) -> Character:
    build = sample["build"]
    for section in ROW_TYPES:
        rows = enumerate(build.get(section, []), start=1)
        build[section] = {
            row.pop("key", new_key()): _expand_row(section, row, at) for at, row in rows
        }
    return values.load(Character, sample)


def _expand_row(section: str, row: dict[str, Any], position: int) -> dict[str, Any]:
    """Replace a sample row's "supplement/key" reference with a copy of that entry."""
    source, key = row["entry"].split("/")
    entry = Entry.objects.get(supplement__slug=source, kind=section, key=key)
    copied = {"entry": values.dump(entry.value), "source": source, "edition": entry.edition}
    return {**row, **copied, "position": position}
