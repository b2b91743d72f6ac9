"""The health check, and the download of a user's own data."""

from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.hosting.health import find_trouble
from charsheet.hosting.own_data import build_archive
from charsheet.ui.responses import file_stem


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    trouble = find_trouble()
    status = HTTPStatus.SERVICE_UNAVAILABLE if trouble else HTTPStatus.OK
    return HttpResponse(f"{trouble or 'ok'}\n", content_type="text/plain", status=status)


@require_safe
def download_own_data(request: UserRequest) -> FileResponse:
    name = f"charsheet {file_stem(request.user.username)}.zip"
    return FileResponse(build_archive(request.user), as_attachment=True, filename=name)
