"""The service worker's script, which must be served from the top of the site to cover all of it."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe


@login_not_required
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    script = settings.ASSETS / "static/js/service-worker.js"
    return HttpResponse(script.read_bytes(), content_type="text/javascript; charset=utf-8")
