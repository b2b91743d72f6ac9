"""Sample characters, for `serve --demo`."""

import json
from typing import Any

from django.conf import settings
from django.db import transaction

from charsheet.accounts.models import User
from charsheet.characters import services
from charsheet.characters.changes import new_key
from charsheet.characters.sections import SECTIONS
from charsheet.formats import values
from charsheet.supplements.models import Entry
from rules.character import Character

USERNAME = "demo"
PASSWORD = "charsheet-demo"


@transaction.atomic
def install() -> list[tuple[str, str]]:
    """Add the samples, once. Returns the logins that work."""
    user = User.objects.filter(username__iexact=USERNAME).first()
    if user is None:
        user = User.objects.create_user(USERNAME, password=PASSWORD)
        samples = json.loads((settings.BUNDLED_SUPPLEMENTS / "demo.json").read_bytes())
        for sample in samples["characters"]:
            services.create(user=user, character=_character(sample))
    # Someone's own account of that name is left alone.
    return [(USERNAME, PASSWORD if user.check_password(PASSWORD) else "that was set for it")]


def _character(sample: dict[str, Any]) -> Character:
    build = sample["build"]
    for section in SECTIONS:
        rows = enumerate(build.get(section, []), start=1)
        build[section] = {row.pop("key", new_key()): _row(section, row, at) for at, row in rows}
    return values.load(Character, sample)


def _row(section: str, row: dict[str, Any], position: int) -> dict[str, Any]:
    source, key = row["entry"].split("/")
    entry = Entry.objects.get(supplement__slug=source, kind=section, key=key)
    copied = {"entry": values.dump(entry.value), "source": source, "edition": entry.edition}
    return {**row, **copied, "position": position}
