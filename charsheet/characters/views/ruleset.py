"""Editing a sheet's own attributes, body and rules, or loading them from GCS files."""

from functools import partial

from django.http import HttpResponse
from django.utils.translation import gettext as _

from charsheet.accounts.requests import UserRequest
from charsheet.characters.forms.files import RulesFilesForm
from charsheet.characters.forms.ruleset import RulesetForm
from charsheet.characters.services.actions import change
from charsheet.characters.services.files import set_rules_from_files
from charsheet.characters.services.record_edits import update_ruleset
from charsheet.characters.views.sheet import announce, open_to_edit, save_edit, sheet_context
from charsheet.supplements.forms.vocabulary import Vocabulary
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.record_forms import bind_changes
from charsheet.ui.responses import dialog, go_to


def edit(request: UserRequest, pk: int) -> HttpResponse:
    record, sheet = open_to_edit(request, pk)
    ruleset = sheet.character.build.ruleset
    vocabulary = Vocabulary(request.user.units, [], ruleset)
    form = bind_changes(request, partial(RulesetForm, vocabulary=vocabulary))
    if form.is_valid():
        with refusals_as_errors(form):
            return save_edit(request, pk, update_ruleset(ruleset, form.changes()))
    context = {
        **sheet_context(record, sheet),
        "form": form,
        "title": _("Body and custom attributes"),
    }
    return dialog(request, "supplements/edit.html", context)


def load(request: UserRequest, pk: int) -> HttpResponse:
    context = sheet_context(*open_to_edit(request, pk))
    form = RulesFilesForm(post_data(request), request.FILES or None)
    if form.is_valid():
        with refusals_as_errors(form, "file"):
            edit = partial(set_rules_from_files, original=form.original, **form.changes)
            changed = change(user=request.user, pk=pk, edit=edit)
            announce(request, changed, " ".join([_("The file is loaded."), *form.warnings]))
            return go_to(request, context["home"])
    return dialog(request, "characters/dialogs/rules_files.html", {**context, "form": form})
