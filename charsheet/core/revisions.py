"""Revisions: numbers that identify one state of a character, a campaign or a supplement."""

import secrets


def new_revision() -> int:
    """Return a random revision, so that none is reused, even after a rollback or a restore."""
    return secrets.randbits(62)
