"""The health check."""

from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from charsheet.hosting.health import find_trouble


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    trouble = find_trouble()
    status = HTTPStatus.SERVICE_UNAVAILABLE if trouble else HTTPStatus.OK
    return HttpResponse(f"{trouble or 'ok'}\n", content_type="text/plain", status=status)
