"""An open page asks every few seconds whether the revision that it shows is still current."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, TypeVar, cast

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

View = TypeVar("View", bound=Callable[..., HttpResponse])


def polled(rows: QuerySet[Any], *fields: str) -> Callable[[View], View]:
    """Answer 204 while the row `pk` has, in one of `fields`, the revision that the page has `seen`.

    A revision can't be guessed, so only someone who was let in before gets that answer.
    """
    revisions = rows.values_list("revision", *fields)

    def decorate(view: View) -> View:
        @wraps(view)
        def poll(request: HttpRequest, pk: int, **route: Any) -> HttpResponse:
            seen = request.GET.get("seen")
            if seen and any(seen in map(str, filter(None, row)) for row in revisions.filter(pk=pk)):
                return HttpResponse(status=HTTPStatus.NO_CONTENT)
            return view(request, pk, **route)

        return cast(View, poll)

    return decorate
