"""Template context for every page: the user's units, and the site's limits."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from rules.core import limits


def preferences_and_limits(request: HttpRequest) -> dict[str, Any]:
    user = getattr(request, "user", None)
    return {"units": getattr(user, "units", "metric"), "limits": limits, **upload_limits()}


def upload_limits() -> dict[str, int]:
    return {
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "most_megabytes": settings.UPLOAD_MEGABYTES,
    }
