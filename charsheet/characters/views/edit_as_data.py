"""Editing a row's entry as JSON, for what the forms can't express."""

import json
from functools import partial

from django.http import HttpResponse
from django.utils.translation import gettext as _

from charsheet.accounts.requests import UserRequest
from charsheet.characters.forms.rows import DataForm
from charsheet.characters.forms.sections import Section
from charsheet.characters.views.rows import row_or_404
from charsheet.characters.views.sheet import open_to_edit, save_edit, sheet_context
from charsheet.formats import values
from charsheet.formats.decoding import read_json
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import dialog
from rules.edits import rows


def edit(request: UserRequest, pk: int, section: Section, key: str) -> HttpResponse:
    record, sheet = open_to_edit(request, pk)
    entry = row_or_404(sheet, section, key).entry
    written = json.dumps(values.dump(entry), ensure_ascii=False, indent=2)
    form = DataForm(post_data(request), initial={"json": written})
    if form.is_valid():
        with refusals_as_errors(form, "json"):
            edited = values.load(type(entry), read_json(form.cleaned_data["json"]))
            return save_edit(
                request, pk, partial(rows.update, section=section.name, key=key, entry=edited)
            )
    context = {**sheet_context(record, sheet), "form": form, "title": _("Edit as data")}
    return dialog(request, "supplements/edit.html", context)
