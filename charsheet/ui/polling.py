"""An open page asks every few seconds whether the revision that it shows is still current."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, TypeVar, cast

from django.db import connection
from django.db.models import Model
from django.http import HttpRequest, HttpResponse

View = TypeVar("View", bound=Callable[..., HttpResponse])


def polled(model: type[Model]) -> Callable[[View], View]:
    """Answer 204 while the row `pk` of `model` has the revision that the page has `seen`.

    A revision can't be guessed, so only someone who was let in before gets that answer.
    """
    # Plain SQL, since building a queryset would take longer than all the rest of a poll.
    query = f"SELECT revision FROM {model._meta.db_table} WHERE id = %s"

    def decorate(view: View) -> View:
        @wraps(view)
        def poll(request: HttpRequest, pk: int, **route: Any) -> HttpResponse:
            if (seen := request.GET.get("seen")) and request.method == "GET" and pk < 2**63:
                with connection.cursor() as cursor:
                    cursor.execute(query, [pk])
                    if [seen] == [str(revision) for (revision,) in cursor]:
                        return HttpResponse(status=HTTPStatus.NO_CONTENT)
            return view(request, pk, **route)

        return cast(View, poll)

    return decorate
