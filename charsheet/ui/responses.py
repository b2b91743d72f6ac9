"""How a view answers htmx, and the same request from a browser without JavaScript.

The server names the element that a fragment replaces; the page doesn't choose.
"""

import re
from collections.abc import Mapping
from http import HTTPStatus
from io import BytesIO
from typing import Any, Literal, NamedTuple

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect, reswap, retarget

REFUSED = HTTPStatus.UNPROCESSABLE_ENTITY


class Notice(NamedTuple):
    """A message, and the row or control that it stands beside."""

    anchor: str
    message: str
    kind: Literal["refusal", "notice", "comment"] = "refusal"
    # The URL that takes back what it tells of.
    undo: str = ""


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def page(
    request: HttpRequest, template: str, part: str, context: Mapping[str, Any], status: int = 200
) -> HttpResponse:
    """The whole page, or for htmx its partial `part`, to be morphed into the element of that id."""
    if not is_htmx(request):
        return render(request, template, context, status=status)
    response = render(request, f"{template}#{part}", context, status=status)
    response["HX-Reswap"] = "morph"
    return retarget(response, f"#{part}")


def dialog(
    request: HttpRequest, template: str, context: Mapping[str, Any], succeeded: bool = False
) -> HttpResponse:
    """A dialog over the page, or a page of its own. A POST usually gets one back by failing."""
    status = REFUSED if request.method == "POST" and not succeeded else HTTPStatus.OK
    layout = "layouts/dialog.html" if is_htmx(request) else "layouts/dialog_page.html"
    response = render(request, template, {**context, "layout": layout}, status=status)
    return reswap(retarget(response, "#dialog-body"), "innerHTML")


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def download(content: bytes, name: str, extension: str) -> FileResponse:
    name = f"{file_stem(name)}.{extension}"
    return FileResponse(BytesIO(content), as_attachment=True, filename=name)


def file_stem(name: str) -> str:
    return " ".join(re.findall(r"[\w()'-]+", name))[:80] or "charsheet"
