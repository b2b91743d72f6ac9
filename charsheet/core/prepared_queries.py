"""For the few queries that run on every click, where building one costs more than running it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.db import connection
from django.db.models import QuerySet

LARGEST_ID = 2**63 - 1


class Prepared:
    """A `values_list` of plain columns, filtered by one id, and compiled once."""

    def __init__(self, build: Callable[[int], QuerySet[Any, Any]]) -> None:
        self.build = build

    def __call__(self, id: int) -> list[tuple[Any, ...]]:
        if id > LARGEST_ID:
            return []
        with connection.cursor() as cursor:
            cursor.execute(self._sql, [id])
            return list(cursor.fetchall())

    @cached_property
    def _sql(self) -> str:
        sql, parameters = self.build(1).query.sql_with_params()
        assert parameters == (1,)
        return sql
