"""Bringing a database up to this release."""

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from charsheet.hosting.id_counters import find_ids_still_held, raise_counters, read_counters


class HostingError(Exception):
    """A problem with running the site, with a message for the person who hosts it."""


class Schema:
    """A database's migration state, compared with this release's migrations."""

    def __init__(self, connection: BaseDatabaseWrapper) -> None:
        self.executor = MigrationExecutor(connection)
        loader = self.executor.loader
        self.applied, self.latest = set(loader.applied_migrations), loader.graph.leaf_nodes()
        self.is_newer = bool(self.applied - set(loader.disk_migrations))

    @property
    def is_a_site(self) -> bool:
        """Whether Charsheet's tables have been created in it."""
        return any(app == "characters" for app, _ in self.applied)

    @property
    def is_behind(self) -> bool:
        return bool(self.executor.migration_plan(self.latest))

    @property
    def is_current(self) -> bool:
        return not (self.is_newer or self.is_behind)

    def migrate(self) -> None:
        """Apply this release's migrations, and see that no id will be given out again."""
        database = self.executor.connection
        # SQLite alters a table by copying its rows, and so forgets the ids of deleted ones.
        counters = read_counters(database)
        self.executor.migrate(self.latest)
        raise_counters(database, counters | find_ids_still_held(database))
