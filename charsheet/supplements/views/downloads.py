from django.http import FileResponse, Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.formats.supplement_file import write_supplement
from charsheet.formats.tables.export import write_csv, write_xlsx
from charsheet.supplements import store
from charsheet.supplements.services import editing
from charsheet.supplements.services.bundled import read_bundled
from charsheet.ui.numbers import text
from charsheet.ui.responses import download
from rules.equipment import Item
from rules.supplements import Supplement

_WRITERS = {"csv": write_csv, "xlsx": write_xlsx}
_EXAMPLES = ("long-spear", "dagger", "assault-rifle")


@require_safe
def export(request: UserRequest, slug: str, extension: str) -> FileResponse:
    supplement = store.load(get_object_or_404(editing.readable(request.user), slug=slug))
    name = text(supplement.name)
    if extension == "json":
        return download(write_supplement(supplement), name, extension)
    return _table(_weapons(supplement), name, extension)


@require_safe
def template(request: UserRequest, extension: str) -> FileResponse:
    examples = [item for each in read_bundled() for item in _weapons(each) if item.id in _EXAMPLES]
    return _table(examples, _("Weapons"), extension)


def _weapons(supplement: Supplement) -> list[Item]:
    return [supplement.complete(item) for item in supplement.items if item.kind == "weapon"]


def _table(weapons: list[Item], name: str, extension: str) -> FileResponse:
    if extension not in _WRITERS:
        raise Http404
    return download(_WRITERS[extension](weapons, get_language()), name, extension)
