"""Characters keep their figures. One with changes that would now be proposals waits for its GM."""

import json
from decimal import Decimal
from hashlib import sha256
from typing import Any

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import F, OuterRef, Subquery


def carry_over(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    database = editor.connection.alias
    characters = apps.get_model("characters", "Character").objects.using(database)
    own_campaign = characters.filter(pk=OuterRef("character")).values("campaign")
    comments = apps.get_model("characters", "Comment").objects.using(database)
    comments.update(campaign=Subquery(own_campaign))

    party = characters.filter(campaign__isnull=False, npc=False)
    items = apps.get_model("characters", "Item").objects.using(database)
    awarded = items.filter(character__in=party.filter(approved=None), approval="not_needed")
    awarded.update(given=F("quantity"))

    for pk in list(party.filter(in_play=True).exclude(approved=None).values_list("pk", flat=True)):
        record = characters.get(pk=pk)
        slugs = set(record.campaign.supplements.values_list("slug", flat=True))
        approved = record.approved.build
        gear = [x.pk for x in record.items.all() if _is_unapproved_gear(x, approved, slugs)]
        items.filter(pk__in=gear).update(approval="awaited")
        if (
            gear
            or record.held_money
            or record.ruleset != approved.get("ruleset", {})
            or any(_has_unapproved_rows(record, x, approved, slugs) for x in ("skills", "traits"))
        ):
            characters.filter(pk=pk).update(review="submitted")


def _is_as_copied(row: dict[str, Any], slugs: set[str]) -> bool:
    """A row's edition is the hash of its entry, as an allowed supplement had it."""
    digest = sha256(json.dumps(row["entry"], sort_keys=True).encode()).hexdigest()[:16]
    return row.get("source") in slugs and row.get("edition") == digest


def _is_unapproved_gear(item: Any, approved: dict[str, Any], slugs: set[str]) -> bool:
    if item.approval:
        return bool(item.approval == "awaited")
    was = approved.get("items", {}).get(item.key)
    is_same = (
        was and was["entry"] == item.entry and item.quantity <= Decimal(was.get("quantity", 1))
    )
    return not is_same and not _is_as_copied(vars(item), slugs)


def _has_unapproved_rows(
    record: Any, section: str, approved: dict[str, Any], slugs: set[str]
) -> bool:
    old = approved.get(section, {})
    new = {row["key"]: row for row in getattr(record, section).values()}
    for key in {*old, *new}:
        was, now = old.get(key), new.get(key)
        if was and now and was.get("enabled", True) != now.get("enabled", True):
            return True
        is_same = was and now and was["entry"] == now["entry"]
        if not is_same and not _is_as_copied(now or was, slugs):
            return True
    return False


class Migration(migrations.Migration):
    dependencies = [("characters", "0012_proposals")]

    operations = [migrations.RunPython(carry_over, migrations.RunPython.noop)]
