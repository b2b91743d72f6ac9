"""What names one state of a character, a campaign or a supplement."""

import secrets


def new_revision() -> int:
    """Random, so that one names one state for good, even after a rollback or a restore."""
    return secrets.randbits(62)
