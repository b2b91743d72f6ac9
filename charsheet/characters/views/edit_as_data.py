"""Editing a row's entry as JSON, for what the forms can't express."""

from functools import partial

from django.http import HttpResponse
from django.utils.translation import gettext as _

from charsheet.accounts.requests import UserRequest
from charsheet.characters.forms.edit_as_data import DataForm, write_json
from charsheet.characters.forms.sections import Section
from charsheet.characters.services.record_edits import update_row
from charsheet.characters.views.rows import row_or_404
from charsheet.characters.views.sheet import open_to_edit, save_edit, sheet_context
from charsheet.formats import values
from charsheet.formats.decoding import read_json
from charsheet.ui.forms import refusals_as_errors
from charsheet.ui.record_forms import bind_changes
from charsheet.ui.responses import dialog


def edit(request: UserRequest, pk: int, section: Section, key: str) -> HttpResponse:
    record, sheet = open_to_edit(request, pk)
    row = row_or_404(sheet, section, key)
    written = write_json(values.dump(row.entry))
    form = bind_changes(request, partial(DataForm, initial={"json": written}))
    if form.is_valid():
        with refusals_as_errors(form, "json"):
            edited = values.load(type(row.entry), read_json(form.cleaned_data["json"]))
            return save_edit(request, pk, update_row(section.name, key, row, {"entry": edited}))
    context = {**sheet_context(record, sheet), "form": form, "title": _("Edit as data")}
    return dialog(request, "supplements/edit.html", context)
