"""Bringing a database up to this release."""

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor


class HostingError(Exception):
    """Its message is for the host."""


class Schema:
    def __init__(self, connection: BaseDatabaseWrapper) -> None:
        self.executor = MigrationExecutor(connection)
        loader = self.executor.loader
        self.applied, self.latest = set(loader.applied_migrations), loader.graph.leaf_nodes()
        self.is_newer = bool(self.applied - set(loader.disk_migrations))

    @property
    def is_a_site(self) -> bool:
        return any(app == "characters" for app, _ in self.applied)

    @property
    def is_behind(self) -> bool:
        return bool(self.executor.migration_plan(self.latest))

    def migrate(self) -> None:
        self.executor.migrate(self.latest)
