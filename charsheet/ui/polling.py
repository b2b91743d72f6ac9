"""An open page asks every few seconds whether the revision that it shows is still current."""

from collections.abc import Callable, Sequence
from functools import partial
from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import Resolver404, resolve

from charsheet.core.prepared_queries import Prepared
from charsheet.ui.middleware import Handler

View = Callable[..., HttpResponse]


def polled(rows: QuerySet[Any], *fields: str) -> Callable[[View], View]:
    """Mark a view whose page shows the revision of the row `pk`, or one in its other `fields`."""
    return polled_with(Prepared(lambda pk: rows.filter(pk=pk).values_list("revision", *fields)))


def polled_with(revisions: Callable[[int], Sequence[tuple[Any, ...]]]) -> Callable[[View], View]:
    """Mark a view as polled. `revisions` gives rows of the current ones, for the route's `pk`."""

    def mark(view: View) -> View:
        marked = partial(view)
        marked.revisions = revisions  # type: ignore[attr-defined]
        return marked

    return mark


def answer_idle_polls(get_response: Handler) -> Handler:
    """Answer 204 to a page that is up to date, before any other middleware has done its work.

    A revision can't be guessed, so only someone who was let in before gets that answer.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        seen = request.method == "GET" and request.GET.get("seen")
        if seen and seen in _current_revisions(request.path_info):
            return HttpResponse(status=HTTPStatus.NO_CONTENT, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware


def _current_revisions(path: str) -> list[str]:
    try:
        route = resolve(path)
    except Resolver404:
        return []
    revisions = getattr(route.func, "revisions", None)
    rows = revisions(route.kwargs["pk"]) if revisions else []
    return [str(each) for row in rows for each in row if each]
