"""Any figure, opened to show the parts that it was summed from."""

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.characters.views.sheet import rights, sheet_context, viewable
from charsheet.supplements.describing import facts
from charsheet.ui.responses import dialog
from rules.edits.items import containers_for


@require_safe
def line(request: UserRequest, pk: int, section: str, key: str) -> HttpResponse:
    record, sheet = viewable(request, pk)
    lines = getattr(sheet, section)
    if key not in lines:
        raise Http404
    context = {
        **sheet_context(record, sheet),
        **rights(request, record),
        "line": lines[key],
        "section": section,
    }
    if section == "items":
        context["facts"] = facts(lines[key].item, request.user.units)
        context["containers"] = containers_for(sheet, key).values()
    return dialog(request, f"characters/details/{section}.html", context)


@require_safe
def figure(request: UserRequest, pk: int, name: str) -> HttpResponse:
    return dialog(request, f"characters/details/{name}.html", sheet_context(*viewable(request, pk)))
