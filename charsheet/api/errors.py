"""Errors as JSON: the code of the pages' refusal, and its message in the caller's language."""

from http import HTTPStatus
from typing import Any

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from ninja import Schema
from ninja.errors import AuthenticationError, AuthorizationError, HttpError, ValidationError

from charsheet import wording
from charsheet.core.errors import LoginEnded, NotFound
from charsheet.core.locks import is_busy
from rules.core.refusals import Refusal

# Any other refusal is a 422.
STATUSES = {
    "not_json": HTTPStatus.BAD_REQUEST,
    "no_token": HTTPStatus.UNAUTHORIZED,
    "read_only_token": HTTPStatus.FORBIDDEN,
    "not_found": HTTPStatus.NOT_FOUND,
    "already_done": HTTPStatus.CONFLICT,
    "site_busy": HTTPStatus.SERVICE_UNAVAILABLE,
}
HEADERS = {"no_token": {"WWW-Authenticate": "Bearer"}, "site_busy": {"Retry-After": "2"}}
HANDLED = (Refusal, NotFound, LoginEnded, HttpError, ValidationError, DatabaseError)


class Error(Schema):
    code: str
    message: str


def or_error(schema: Any) -> dict[int, Any]:
    """Return an operation's responses by status: its `schema`, and the errors."""
    statuses = (*STATUSES.values(), HTTPStatus.UNPROCESSABLE_ENTITY)
    return {200: schema} | {status.value: Error for status in statuses}


def respond_to_error(request: HttpRequest, error: Any) -> JsonResponse:
    refusal = _as_refusal(error)
    return JsonResponse(
        {"code": refusal.code, "message": wording.explain(refusal)},
        status=STATUSES.get(refusal.code, HTTPStatus.UNPROCESSABLE_ENTITY),
        headers=HEADERS.get(refusal.code),
    )


def _as_refusal(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case NotFound():
            return Refusal("not_found")
        case AuthenticationError() | LoginEnded():
            return Refusal("no_token")
        case AuthorizationError():
            return Refusal("read_only_token")
        case HttpError():
            return Refusal("not_json")
        case ValidationError(errors=[first, *_]):
            # The path starts with where it was sent, and for a body, the view's argument.
            steps = first["loc"][2 if first["loc"][0] == "body" else 1 :] or first["loc"][:1]
            return Refusal("mistyped", reason=f"{'.'.join(map(str, steps))}: {first['msg']}")
    if is_busy(error):
        return Refusal("site_busy")
    raise error
