"""A user taking their data, and deleting their account."""

from django.http import FileResponse
from django.views.decorators.http import require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.hosting.own_data import build_archive
from charsheet.ui.responses import file_stem


@require_safe
def download_own_data(request: UserRequest) -> FileResponse:
    name = f"charsheet {file_stem(request.user.username)}.zip"
    return FileResponse(build_archive(request.user), as_attachment=True, filename=name)
