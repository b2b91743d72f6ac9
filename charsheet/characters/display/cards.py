"""Which parts of the builder an edit leaves as they are. The reply then leaves them out."""

from collections.abc import Callable

from django.utils.translation import get_language

from charsheet.accounts.requests import UserRequest
from charsheet.characters.services.actions import Changed
from rules.review import is_as_approved
from rules.sheet import Sheet

# By card: all that it shows.
_CARDS: dict[str, Callable[[Sheet], object]] = {
    # The rest of the heading is in the frame.
    "heading": is_as_approved,
    "condition": lambda s: (
        s.character.play.damage,
        [x for x in s.attributes.values() if x.current],
    ),
    "attributes": lambda s: (s.attributes, s.physique, s.points.categories["attributes"]),
    "attacks": lambda s: (s.attacks, s.places),
    "wishes": lambda s: s if s.character.wishes else None,
    "traits": lambda s: (s.traits, s.situations),
    "items": lambda s: (s.items, s.physique, s.character.play.money),
}


def shown_revision(request: UserRequest, revision: int) -> str:
    """Names a sheet as one reader is shown it."""
    return f"{revision}-{get_language()}-{request.user.units}"


def sheet_on_page(request: UserRequest, changed: Changed) -> Sheet | None:
    """What the page shows, if that is known and has the same profile and rows as the new sheet."""
    before, after = changed.before, changed.sheet
    current = request.headers.get("Shown-Revision") == shown_revision(
        request, changed.revision_before
    )
    return before if current and after is not before and _frame(before) == _frame(after) else None


def unchanged_cards(on_page: Sheet | None, sheet: Sheet) -> set[str]:
    return {id for id, shown in _CARDS.items() if on_page and shown(on_page) == shown(sheet)}


def _frame(sheet: Sheet) -> object:
    troubled = {problem.subject for problem in sheet.problems}
    character = sheet.character
    return character.profile, character.in_play, sheet.rows.keys(), troubled
