"""A share link: its owner's dialog, and what anyone who has it sees."""

from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.characters.services.roster import get_managed
from charsheet.formats import portraits
from charsheet.sharing.display import summarize
from charsheet.sharing.services import links
from charsheet.sharing.views.sheets import current_portrait, outsiders_context
from charsheet.ui.links import build_link
from charsheet.ui.responses import dialog, is_htmx, page


def manage(request: UserRequest, pk: int) -> HttpResponse:
    record = get_managed(request.user, pk)
    if request.method == "POST":
        (links.end_link if "end" in request.POST else links.share)(user=request.user, pk=pk)
        return redirect("sharing:share", pk)
    shared = links.working().filter(character=record).first()
    link = shared and build_link(request, shared.get_absolute_url())
    context = {"record": record, "link": link, "home": record.get_absolute_url()}
    return dialog(request, "sharing/dialogs/share.html", context)


@login_not_required
@require_safe
def show(request: HttpRequest, share_token: str) -> HttpResponse:
    """Show the sheet. Each poll finds the link again, so that an open page ends with it."""
    link = links.working().filter(token=share_token).first()
    if link is None:
        status = HTTPStatus.OK if is_htmx(request) else HTTPStatus.NOT_FOUND
        return page(request, "sharing/link_ended.html", "shared", {}, status)
    if request.GET.get("seen") == str(link.character.revision):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    units = getattr(request.user, "units", link.maker.units)
    context = outsiders_context(request, link.character, link.get_absolute_url(), units)
    context["address"] = request.build_absolute_uri(link.get_absolute_url())
    context["summary"] = summarize(context["sheet"])
    return _unindexed(page(request, "sharing/shared.html", "shared", context))


@login_not_required
@require_safe
def portrait(request: HttpRequest, share_token: str) -> HttpResponse:
    return _unindexed(HttpResponse(_portrait(share_token), portraits.MEDIA_TYPE))


@login_not_required
@require_safe
def preview(request: HttpRequest, share_token: str) -> HttpResponse:
    """Serve the portrait as a JPEG, since not every chat shows WebP."""
    return _unindexed(HttpResponse(portraits.as_jpeg(_portrait(share_token)), "image/jpeg"))


def _portrait(token: str) -> bytes:
    return current_portrait(get_object_or_404(links.working(), token=token).character)


def _unindexed(response: HttpResponse) -> HttpResponse:
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response
