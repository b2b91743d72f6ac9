"""Downloads: a supplement as JSON or a spreadsheet, and a sample spreadsheet to fill in."""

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
from charsheet.ui.responses import download
from charsheet.wording.numbers import text
from rules.catalogue.supplements import Supplement
from rules.core.text import NO_TEXT
from rules.gear import Item

_WRITERS = {"csv": write_csv, "xlsx": write_xlsx}
_EXAMPLES = (
    *("long-spear", "dagger", "assault-rifle", "gambeson", "buckler", "arrows", "rope-10-m"),
    *("axe-mace", "pocket-ember", "absolute-direction", "night-vision"),
    *("healing-potion", "poisoned"),
)


@require_safe
def export(request: UserRequest, slug: str, extension: str) -> FileResponse:
    supplement = store.load(get_object_or_404(editing.readable(request.user), slug=slug))
    name = text(supplement.name)
    if extension == "json":
        return download(write_supplement(supplement), name, extension)
    return _download_table(supplement, name, extension)


@require_safe
def sample_table(request: UserRequest, extension: str) -> FileResponse:
    """Download a spreadsheet with examples, which have no ids so that they can be typed over."""
    bundled = read_bundled()
    examples = [x for each in bundled for x in each.entries if x.id in _EXAMPLES]
    used = [each.material for each in examples if isinstance(each, Item)]
    materials = {x.name: x for each in bundled for x in each.materials if x.name in used}
    supplement = Supplement(name=NO_TEXT, materials=(*materials.values(),)).with_entries(examples)
    return _download_table(supplement, _("Supplement"), extension, linked=False)


def _download_table(
    supplement: Supplement, name: str, extension: str, linked: bool = True
) -> FileResponse:
    if extension not in _WRITERS:
        raise Http404
    return download(_WRITERS[extension](supplement, get_language(), linked), name, extension)
