"""Views that add to a character's wish list, and remove from it."""

from functools import partial

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from charsheet.accounts.requests import UserRequest
from charsheet.characters.views.sheet import try_edit, try_with_undo
from rules.edits import wishes


@require_POST
def wish_for_level(request: UserRequest, pk: int, section: str, key: str) -> HttpResponse:
    """Put the next level of an attribute, skill or trait on the wish list."""
    return try_edit(request, pk, partial(wishes.wish_for_step, section=section, key=key), key)


@require_POST
def forget(request: UserRequest, pk: int, key: str) -> HttpResponse:
    return try_with_undo(request, pk, partial(wishes.forget, key=key), f"wish-{key}")
