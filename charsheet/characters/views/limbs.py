from functools import partial

from django.http import HttpResponse

from charsheet.accounts.requests import UserRequest
from charsheet.characters.forms import LimbsForm
from charsheet.characters.views.sheet import editable, save, sheet_context
from charsheet.ui.forms import posted, refusals_shown_on
from charsheet.ui.responses import dialog
from rules.edits.items import set_limbs


def edit(request: UserRequest, pk: int) -> HttpResponse:
    record, sheet = editable(request, pk)
    form = LimbsForm(posted(request), sheet.character.build.ruleset, request.user.units)
    if form.is_valid():
        with refusals_shown_on(form):
            return save(request, pk, partial(set_limbs, **form.cleaned_data))
    context = {**sheet_context(record, sheet), "form": form}
    return dialog(request, "characters/dialogs/limbs.html", context)
