"""Refusing to write what was worked out from a record that has changed since it was read."""

from rules.core.refusals import Refusal


def check_unchanged(read: object, locked: object) -> None:
    """Refuse unless a record, now that it is locked, is as it was read."""
    if read != locked:
        raise Refusal("changed_while_saving")
