"""Searching the catalogues for something to add."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.characters.forms.sections import Section
from charsheet.characters.services.catalogues import offered
from charsheet.characters.views.sheet import editable, sheet_context
from charsheet.supplements.models import Entry
from charsheet.supplements.store.search import best
from charsheet.ui import line_text
from charsheet.ui.numbers import number, text, weight
from charsheet.ui.responses import dialog, is_htmx
from charsheet.ui.stencils import stamp
from charsheet.ui.templatetags.ui import label
from rules.equipment import Item
from rules.sheet.previews import Preview, previews
from rules.traits import Trait

# With nothing typed the list is for browsing.
BROWSED, SEARCHED = 60, 12
DESCRIPTION_LENGTH = 120


@require_safe
def pick(request: UserRequest, pk: int, section: Section) -> HttpResponse:
    record, sheet = editable(request, pk)
    typed, purpose = request.GET.get("q", "").strip(), "wish=1" if "wish" in request.GET else ""
    most = SEARCHED if typed else BROWSED
    found = best(offered(record), section.name, typed, most + 1)
    context = sheet_context(record, sheet)
    adds, shown = f"{context['home']}pick/{section.name}/", found[:most]
    seen = previews(sheet, section.name, [entry.value for entry in shown])
    context |= {
        "section": section,
        "typed": typed,
        "purpose": purpose,
        "results": [
            _result(entry, preview, f"{adds}{entry.pk}/?{purpose}", request.user.units)
            for entry, preview in zip(shown, seen, strict=True)
        ],
        "more": len(found) > most,
    }
    if is_htmx(request):
        return render(request, "characters/dialogs/pick.html#results", context)
    return dialog(request, "characters/dialogs/pick.html", context)


def _result(entry: Entry, preview: Preview, url: str, units: str) -> SafeString:
    value, supplement = entry.value, entry.supplement
    if isinstance(value, Trait):
        facts = [line_text.trait_cost(value)]
    elif isinstance(value, Item):
        heft, price = value.weight and weight(value.weight, units), value.price
        facts = [str(each) for each in (value.damage, heft, price and f"${number(price)}") if each]
    else:
        facts = [text(preview.attribute), label(value.difficulty)]
    description = text(value.description)
    if len(description) > DESCRIPTION_LENGTH:
        description = Truncator(description).chars(DESCRIPTION_LENGTH)
    return stamp(
        "characters/rows/result.html",
        get_language(),
        url=url,
        asks=preview.asks,
        on_sheet=preview.on_sheet,
        title=text(value.title),
        facts=" · ".join(facts),
        source="" if supplement.slug == "core" else text(supplement.name),
        description=description,
        untrained="" if preview.untrained is None else str(preview.untrained),
        first_level="" if preview.first_level is None else str(preview.first_level),
    )
