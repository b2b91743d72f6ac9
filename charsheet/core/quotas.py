"""How many of a thing one user or one campaign may have. Far above real use."""

from typing import Any

from rules.core.refusals import Refusal

CHARACTERS_OF_A_USER = 2_000
CAMPAIGNS_OF_A_USER = 200
SUPPLEMENTS_OF_A_USER = 200
TOKENS_OF_A_USER = 50
MEMBERS_OF_A_CAMPAIGN = 200
CHARACTERS_OF_A_CAMPAIGN = 500
ENCOUNTERS_OF_A_CAMPAIGN = 2_000
ENTRIES_OF_A_JOURNAL = 5_000
PICTURES_OF_A_JOURNAL = 500
PROPOSALS_OF_A_CHARACTER = 50
PORTRAITS_OF_A_CHARACTER = 200


def check(rows: Any, most: int) -> None:
    """Refuse to add one more to `rows` if there are already `most`."""
    if rows.count() >= most:
        raise Refusal("quota_reached", limit=most)
