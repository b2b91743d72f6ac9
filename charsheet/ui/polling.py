"""An open page asks every few seconds whether the revision that it shows is still current."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from charsheet.ui.queries import Prepared

View = Callable[..., HttpResponse]


def polled(rows: QuerySet[Any], *fields: str) -> Callable[[View], View]:
    """Mark a view whose page shows the revision of the row `pk`, or one in its other `fields`."""
    revisions = Prepared(lambda pk: rows.filter(pk=pk).values_list("revision", *fields))

    def mark(view: View) -> View:
        marked = partial(view)
        marked.revisions = revisions  # type: ignore[attr-defined]
        return marked

    return mark


class PollMiddleware(MiddlewareMixin):
    """Answers 204 to a page that is up to date, without so much as loading its user.

    A revision can't be guessed, so only someone who was let in before gets that answer.
    """

    def process_view(
        self, request: HttpRequest, view: View, args: object, route: dict[str, Any]
    ) -> HttpResponse | None:
        seen, revisions = request.GET.get("seen"), getattr(view, "revisions", None)
        if not seen or not revisions or request.method != "GET":
            return None
        current = [str(each) for row in revisions(route["pk"]) for each in row if each]
        return HttpResponse(status=HTTPStatus.NO_CONTENT) if seen in current else None
