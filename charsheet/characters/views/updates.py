"""Offering to update a sheet's rows whose catalogue entries have changed."""

from functools import partial

from django import forms
from django.http import HttpResponse

from charsheet.accounts.requests import UserRequest
from charsheet.characters.services import catalogues
from charsheet.characters.views.sheet import editable, save, sheet_context
from charsheet.supplements.display.entry_facts import changes
from charsheet.supplements.models import Entry
from charsheet.ui.forms import posted, refusals_shown_on
from charsheet.ui.responses import dialog
from rules.edits.updates import as_chosen


def offer(request: UserRequest, pk: int) -> HttpResponse:
    """List the rows whose entries have changed, and on POST update the ticked ones."""
    record, sheet = editable(request, pk)
    pending = catalogues.Copies.on(record, sheet.character).updates
    entries = Entry.objects.select_related("supplement").in_bulk([u.entry_pk for u in pending])
    updates = [(update, entries[update.entry_pk]) for update in pending]
    form = forms.Form(posted(request))
    if form.is_valid():
        ticked = [each for each in updates if each[0].key in request.POST.getlist("rows")]
        with refusals_shown_on(form):
            return save(request, pk, partial(catalogues.taking, updates=ticked))
    listed = []
    for update, entry in updates:
        row = sheet.rows[update.key].row
        listed.append(
            (update.key, row, changes(row.entry, as_chosen(entry.value, row), request.user.units))
        )
    context = {**sheet_context(record, sheet), "form": form, "listed": listed}
    return dialog(request, "characters/dialogs/updates.html", context)
