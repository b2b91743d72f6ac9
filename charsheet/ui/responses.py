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
    kind: Literal["refusal", "notice", "comment", "proposal"] = "refusal"
    # The label and the URL of a button that goes with it, such as Undo.
    button: tuple[str, str] | None = None


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def page(
    request: HttpRequest, template: str, part: str, context: Mapping[str, Any], status: int = 200
) -> HttpResponse:
    """Render the page, or for htmx its partial `part`, to morph into the element of that id."""
    if not is_htmx(request):
        return render(request, template, context, status=status)
    response = render(request, f"{template}#{part}", context, status=status)
    response["HX-Reswap"] = "morph"
    return retarget(response, f"#{part}")


def dialog(
    request: HttpRequest, template: str, context: Mapping[str, Any], succeeded: bool = False
) -> HttpResponse:
    """Render a dialog, or without htmx a page of its own. A POST gets 422 unless it `succeeded`."""
    status = REFUSED if request.method == "POST" and not succeeded else HTTPStatus.OK
    layout = "layouts/dialog.html" if is_htmx(request) else "layouts/dialog_page.html"
    response = render(request, template, {**context, "layout": layout}, status=status)
    return reswap(retarget(response, "#dialog-body"), "innerHTML")


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Redirect the whole page, even from an htmx request."""
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def download(content: bytes, name: str, extension: str) -> FileResponse:
    name = f"{file_stem(name)}.{extension}"
    return FileResponse(BytesIO(content), as_attachment=True, filename=name)


def file_stem(name: str) -> str:
    """Return a name made safe for a file, without an extension."""
    return " ".join(re.findall(r"[\w()'-]+", name))[:80] or "charsheet"
