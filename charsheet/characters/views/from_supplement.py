"""Adding an entry to a character from its supplement's page, without leaving it."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from charsheet import access
from charsheet.accounts.requests import UserRequest
from charsheet.characters import store
from charsheet.characters.forms.catalogue import PurchaseForm
from charsheet.characters.forms.roster import CharacterChoiceForm
from charsheet.characters.forms.sections import SECTIONS
from charsheet.characters.models import Kind
from charsheet.characters.services import actions
from charsheet.characters.services.adding import add_rows, with_payment
from charsheet.characters.services.searching import new_row
from charsheet.supplements.models import Entry
from charsheet.supplements.services.editing import readable
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import dialog


def add(request: UserRequest, entry_pk: int) -> HttpResponse:
    user = request.user
    entry = get_object_or_404(Entry, supplement__in=readable(user), kind__in=SECTIONS, pk=entry_pk)
    allowed = access.characters_to_edit(user) & access.characters_offered(user, entry.supplement)
    records = (
        store.records(allowed)
        .filter(archived=False)
        .exclude(kind=Kind.CREATURE, npc=True)
        .order_by("npc", "-changed_at")
    )
    row, added_to = new_row(entry), None
    form = CharacterChoiceForm(post_data(request), records)
    row_form = SECTIONS[entry.kind].row_form(post_data(request), row)
    purchase = PurchaseForm(post_data(request), row)
    if all([form.is_valid(), row_form.is_valid(), purchase.is_valid()]):
        with refusals_as_errors(form):
            chosen = purchase.with_quantity(replace(row, **row_form.changes(row.entry)))
            edit = with_payment(add_rows({actions.new_key(): chosen}), "pay" in request.POST)
            pk = form.cleaned_data["character"].pk
            added_to = actions.change(user=user, pk=pk, edit=edit)
    context = {
        "entry": entry.value,
        "home": entry.supplement.get_absolute_url(),
        "form": form,
        "row_form": row_form,
        "purchase": purchase,
        "anyone": records.exists(),
        "added_to": added_to and added_to.record,
        "proposed": added_to and added_to.proposal,
    }
    return dialog(request, "characters/dialogs/add_to.html", context, succeeded=bool(added_to))
