"""Keeping a database from giving out an id twice.

Awards, versions, actions and fights hold the ids of campaigns and characters that may be deleted.
A new row with such an id would inherit them.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Max

from charsheet.campaigns.models import Campaign
from charsheet.characters.models import Action, Award, Character, Version
from charsheet.play.models import Encounter, Move

_POSTGRESQL_COUNTERS = """
    SELECT owner.relname, coalesce(pg_sequence_last_value(counter.oid), 0)
    FROM pg_class counter
    JOIN pg_depend link ON link.objid = counter.oid AND link.deptype IN ('a', 'i')
    JOIN pg_class owner ON owner.oid = link.refobjid
    WHERE counter.relkind = 'S' AND pg_table_is_visible(owner.oid)
"""


def read_counters(database: BaseDatabaseWrapper) -> Counter[str]:
    """Return the last id that each table gave out. `a | b` takes the higher of two for each."""
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute(_POSTGRESQL_COUNTERS)
        elif database.introspection.table_names(cursor):
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
        else:
            return Counter()
        return Counter(dict(cursor.fetchall()))


def raise_counters(database: BaseDatabaseWrapper, last_ids: Mapping[str, int]) -> None:
    """Have each table go on from above the id that is given for it. No counter is lowered."""
    counters, tables = read_counters(database), database.introspection.table_names()
    with database.cursor() as cursor:
        for table, last in last_ids.items():
            if table not in tables or last <= counters[table]:
                continue
            if database.vendor == "postgresql":
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
            elif table in counters:
                cursor.execute("UPDATE sqlite_sequence SET seq = %s WHERE name = %s", [last, table])
            else:
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])


def find_ids_still_held(database: BaseDatabaseWrapper) -> Counter[str]:
    """Return the highest ids that are held without a foreign key, by the table that gave them.

    Earlier releases lost their counters in a backup, restore or upgrade, and left only these.
    """
    campaigns = (
        model.objects.using(database.alias).aggregate(last=Max("campaign"))["last"] or 0
        for model in (Award, Version, Action)
    )
    return Counter(
        {
            Campaign._meta.db_table: max(campaigns),
            Character._meta.db_table: max(_combatant_ids(database.alias), default=0),
        }
    )


def _combatant_ids(alias: str) -> Iterator[int]:
    """Yield the id of each character in a fight, or that undoing a move would put back in one."""
    for model, field in ((Encounter, "fight"), (Move, "fight_before")):
        lineups = model._base_manager.using(alias).values_list(f"{field}__combatants", flat=True)
        for lineup in lineups.iterator():
            yield from (combatant["character"] for combatant in lineup or ())
