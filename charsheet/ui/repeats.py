"""Answering a request that is sent again, without doing it again.

`queue.js` gives each request a key of its own. A plain form's `{% once %}` leaves the key empty,
and the form's CSRF token, which differs on every page, then tells one request from the next.
"""

import time
from hashlib import sha256
from http import HTTPStatus

from django.contrib import messages
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from charsheet.core import idempotency
from charsheet.core.models import Receipt
from charsheet.ui.middleware import Handler
from charsheet.ui.responses import go_to, is_htmx

# Time for a twin that has only just committed to note where its answer led.
TWIN_SECONDS = 0.3


def count_requests_once(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST" or not request.user.is_authenticated:
            return get_response(request)
        # What waited on one user's page must not be done by the next to log in on that device.
        if request.headers.get("Page-User") not in (None, "", str(request.user.pk)):
            return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
        with idempotency.use_login(Session.objects.filter(pk=request.session.session_key)):
            has_key = "request_key" in request.POST
            return _answer_once(request, get_response) if has_key else get_response(request)

    return middleware


def report_redirects(get_response: Handler) -> Handler:
    """Middleware that gives a redirect as a 204, to a plain form that `plain-forms.js` sent.

    A script can't read where a redirect leads without loading that page, and using up its messages.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if "Plain-Form" in request.headers and "Location" in response:
            response.status_code = HTTPStatus.NO_CONTENT
        return response

    return middleware


def _answer_once(request: HttpRequest, get_response: Handler) -> HttpResponseBase:
    key = key_of(request)
    receipt = Receipt.objects.filter(key=key.digest)
    if not receipt.exists():
        with idempotency.use_key(key):
            response = get_response(request)
        # htmx follows a plain redirect by itself, to a fragment and not to a page.
        location = response.headers.get("HX-Redirect" if is_htmx(request) else "Location")
        location = location or response.headers.get("Content-Location")
        if key.is_stored and location:
            receipt.update(location=location)
        # What refused it may be the effect of its own twin.
        if key.is_stored or response.status_code < HTTPStatus.BAD_REQUEST or not receipt:
            return response
    return _answer_repeat(request, receipt.get())


def key_of(request: HttpRequest) -> idempotency.RequestKey:
    files = [(file.name, file.size) for field in request.FILES.lists() for file in field[1]]
    sent = request.POST.get("request_key") or (list(request.POST.lists()), files)
    whole = repr((request.user.pk, request.get_full_path(), sent))
    return idempotency.RequestKey(sha256(whole.encode()).hexdigest())


def _answer_repeat(request: HttpRequest, receipt: Receipt) -> HttpResponseBase:
    """Lead where the first answer led, or else to the sender's page as it is now."""
    if not receipt.location and not is_htmx(request):
        time.sleep(TWIN_SECONDS)
        receipt.refresh_from_db()
    if receipt.location:
        return go_to(request, receipt.location)
    if not is_htmx(request):
        messages.success(request, _("That was already done, and counts once."))
    page = request.headers.get("HX-Current-URL") or request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(page, {request.get_host()})
    return HttpResponseRedirect(page if is_ours else "/", status=HTTPStatus.SEE_OTHER)
