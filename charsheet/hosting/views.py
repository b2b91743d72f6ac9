"""The health check, and the download of a user's own data."""

import logging
from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import FileResponse, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from charsheet.accounts.models import User
from charsheet.accounts.requests import UserRequest
from charsheet.hosting.own_data import build_archive
from charsheet.ui.responses import file_stem

logger = logging.getLogger(__name__)


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        User.objects.exists()
    except DatabaseError:
        logger.exception("The database doesn't answer")
        status = HTTPStatus.SERVICE_UNAVAILABLE
        return HttpResponse("no database\n", content_type="text/plain", status=status)
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
def download_own_data(request: UserRequest) -> FileResponse:
    name = f"charsheet {file_stem(request.user.username)}.zip"
    return FileResponse(build_archive(request.user), as_attachment=True, filename=name)
