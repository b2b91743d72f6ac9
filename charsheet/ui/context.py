from typing import Any

from django.http import HttpRequest

from rules import limits


def preferences_and_limits(request: HttpRequest) -> dict[str, Any]:
    user = getattr(request, "user", None)
    return {"units": getattr(user, "units", "metric"), "limits": limits}
