"""Offering to update a sheet's rows whose catalogue entries have changed."""

from django import forms
from django.http import HttpResponse

from charsheet.accounts.requests import UserRequest
from charsheet.characters.services import catalogues
from charsheet.characters.services.updates import take_updates
from charsheet.characters.views.sheet import open_to_edit, respond_saved, sheet_context
from charsheet.supplements.display.entry_facts import describe_changes
from charsheet.supplements.models import Entry
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import dialog
from rules.edits.updates import with_row_choices


def offer(request: UserRequest, pk: int) -> HttpResponse:
    """List the rows whose entries have changed, and on POST update the ticked ones."""
    record, sheet = open_to_edit(request, pk)
    pending = catalogues.Copies.on(request.user.pk, record, sheet.character).updates
    entries = Entry.objects.select_related("supplement").in_bulk([u.entry_pk for u in pending])
    updates = [(update, entries[update.entry_pk]) for update in pending]
    form = forms.Form(post_data(request))
    if form.is_valid():
        ticked = [each for each in updates if each[0].key in request.POST.getlist("rows")]
        with refusals_as_errors(form):
            changed = take_updates(user=request.user, pk=pk, updates=ticked)
            return respond_saved(request, changed.record, changed.sheet)
    listed = []
    for update, entry in updates:
        row = sheet.rows[update.key].row
        listed.append(
            (
                update.key,
                row,
                describe_changes(row.entry, with_row_choices(entry.value, row), request.user.units),
            )
        )
    context = {**sheet_context(record, sheet), "form": form, "listed": listed}
    return dialog(request, "characters/dialogs/updates.html", context)
