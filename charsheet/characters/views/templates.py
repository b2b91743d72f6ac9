"""Choosing a template, going through its choices, and saving a sheet as one."""

import json
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.characters.display.template_steps import (
    choice_context,
    outcome_context,
    summary_context,
)
from charsheet.characters.forms.templates import (
    ChoiceForm,
    DetailsForm,
    SaveAsTemplateForm,
    read_picks,
)
from charsheet.characters.services import actions, templates
from charsheet.characters.services.searching import Catalogue
from charsheet.characters.views.sheet import announce, open_to_edit, sheet_context
from charsheet.characters.views.template_drafts import Draft
from charsheet.formats import values
from charsheet.supplements.display.entry_facts import facts
from charsheet.supplements.services import editing
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import REFUSED, dialog, go_to, is_htmx, page
from charsheet.wording.numbers import text
from rules.catalogue.templates.picks import Picks, Plan
from rules.catalogue.templates.suggesting import Suggester
from rules.core.refusals import Refusal
from rules.edits.suggestions import suggest

PAGE_SIZE = 20
SUMMARY = "details"


@require_safe
def index(request: UserRequest, pk: int) -> HttpResponse:
    record, sheet = open_to_edit(request, pk)
    found = templates.search(Catalogue.of(request.user, record, sheet), request.GET.get("q", ""))
    shown = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    listed = [(entry, facts(entry.value, request.user.units)) for entry in shown]
    context = {**sheet_context(record, sheet), "page": shown, "listed": listed}
    return page(request, "characters/templates.html", "templates", context)


def apply(request: UserRequest, pk: int, entry_pk: int) -> HttpResponse:
    return _TemplateWizard(request, pk, entry_pk).respond()


class _TemplateWizard:
    """The handler of one request in applying a template.

    A POST says which step it showed, with what picks, and which of its buttons was pressed. A GET
    names a step in its address, and takes the picks from the draft.
    """

    def __init__(self, request: UserRequest, pk: int, entry_pk: int) -> None:
        self.request, self.pressed = request, request.POST.get("do", "")
        self.record, self.sheet = open_to_edit(request, pk)
        self.entry = get_object_or_404(templates.offered_to(request.user, self.record), pk=entry_pk)
        self.template = templates.template_of(self.entry)
        self.draft = Draft(request.session, pk, self.entry)

    def respond(self) -> HttpResponse:
        data, step = self.request.POST, self.request.POST.get("step", "")
        spends = self.template.archetype and not self.sheet.character.in_play
        fresh = Picks(spends_the_rest=spends)
        if self.pressed == "restart":
            return self._go_to_step(fresh, "")
        if step in self.template.choices:
            return self._submit_choice(self._choice_form(data, read_picks(data), step))
        if step == SUMMARY:
            return self._submit_summary(DetailsForm(data, self._plan(read_picks(data))))
        picks, step = self.draft.load() or (fresh, "")
        return self._go_to_step(picks, self.request.GET.get("step", step))

    def _submit_choice(self, form: ChoiceForm) -> HttpResponse:
        is_valid, picks, choice = form.is_valid(), form.picks(), form.choice
        if self.pressed == "back":
            return self._go_back(picks, choice)
        if self.pressed == "override" and is_valid:
            return self._go_on(picks, choice)
        plan = self._priced(picks, choice)
        is_met = is_valid and plan.is_met(choice)
        if self.pressed in ("suggest", "suggest_all"):
            return self._suggest(picks, choice, is_met)
        if self.pressed == "next" and is_met:
            return self._go_on(picks, choice)
        return self._render(form, picks, choice, choice_context(form, picks, plan))

    def _suggest(self, picks: Picks, choice: str, is_met: bool) -> HttpResponse:
        """Answer this step, or else every step from here on that is not yet well answered."""
        to_answer = [] if is_met and picks.taken[choice] and self.pressed != "suggest" else [choice]
        unmet = self._plan(picks).given_to(self.sheet.character.build.traits).unmet
        later = self._steps_after(picks, choice)
        unanswered = [key for key in later if key in unmet or key not in picks.taken]
        kept = picks.without(self.template, [*to_answer, *unanswered])
        suggested = suggest(self.sheet, self.template, kept)
        if self.pressed == "suggest_all":
            return self._go_to_step(suggested, SUMMARY)
        others = suggested.taken.keys() - kept.taken.keys() - {choice}
        return self._go_to_step(suggested.without(self.template, others), choice)

    def _submit_summary(self, form: DetailsForm) -> HttpResponse:
        is_valid, picks = form.is_valid(), form.picks()
        if self.pressed == "back":
            return self._go_back(picks, SUMMARY)
        if is_valid and self.pressed == "apply":
            with refusals_as_errors(form):
                changed = templates.apply(
                    user=self.request.user, pk=self.record.pk, entry=self.entry, picks=picks
                )
                self.draft.discard()
                done = _("%(name)s is applied. Undo takes all of it back.")
                announce(self.request, changed, done % {"name": text(self.template.name)})
                return go_to(self.request, self.record.get_absolute_url())
        return self._show_summary(form, picks)

    def _go_on(self, picks: Picks, choice: str) -> HttpResponse:
        return self._go_to_step(picks, self._steps_after(picks, choice)[0])

    def _go_back(self, picks: Picks, step: str) -> HttpResponse:
        steps = [*self._plan(picks).choices, SUMMARY]
        if step in steps[1:]:
            return self._go_to_step(picks, steps[steps.index(step) - 1])
        self.draft.save(picks, step)
        return go_to(self.request, f"{self.record.get_absolute_url()}templates/")

    def _steps_after(self, picks: Picks, choice: str) -> list[str]:
        choices = self._plan(picks).choices
        return [*choices[choices.index(choice) + 1 if choice in choices else 0 :], SUMMARY]

    def _go_to_step(self, picks: Picks, wanted: str) -> HttpResponse:
        """Show a step, or else the first before it that has no answer."""
        choices = self._plan(picks).choices
        step = next((key for key in choices if key == wanted or key not in picks.taken), SUMMARY)
        if self.request.method == "POST" and not is_htmx(self.request):
            self.draft.save(picks, step)
            return redirect(self._address(step))
        if step == SUMMARY:
            return self._show_summary(DetailsForm(None, self._plan(picks)), picks)
        form = self._choice_form(None, picks, step)
        return self._render(
            form, picks, step, choice_context(form, picks, self._priced(picks, step))
        )

    def _show_summary(self, form: DetailsForm, picks: Picks) -> HttpResponse:
        user, record, sheet = self.request.user, self.record, self.sheet
        try:
            outcome = templates.work_out(user, record, sheet, self.entry, picks)
        except Refusal as error:
            tried: dict[str, Any] = {"after": sheet, "refusal": error}
        else:
            after, refusal = actions.try_out_sheet(user, record, sheet, outcome.finished)
            tried = {**outcome_context(sheet, outcome, after), "refusal": refusal}
        return self._render(form, picks, SUMMARY, summary_context(sheet, self._plan(picks)) | tried)

    def _render(
        self, form: ChoiceForm | DetailsForm, picks: Picks, step: str, more: dict[str, Any]
    ) -> HttpResponse:
        if self.request.method == "POST":
            self.draft.save(picks, step)
        context = {
            **sheet_context(self.record, self.sheet),
            **more,
            "template": self.template,
            "form": form,
            "step": step,
            "address": self._address(step),
            "has_picks": bool(picks.taken or picks.answers),
            "picks": json.dumps(values.dump(form.plan.picks)),
        }
        status = REFUSED if form.errors else 200
        response = page(
            self.request, "characters/apply_template.html", "step-page", context, status
        )
        if step != self.request.POST.get("step"):
            response["HX-Reswap"] = "morph show:window:top"
        return response

    def _address(self, step: str) -> str:
        return f"{self.request.path}?{urlencode({'step': step})}"

    def _choice_form(self, data: QueryDict | None, picks: Picks, choice: str) -> ChoiceForm:
        return ChoiceForm(data, self._plan(picks), choice, self.sheet.character.build.traits)

    def _priced(self, picks: Picks, choice: str) -> Plan:
        """Return the plan with the choices inside a choice's options answered, to price those."""
        picks = Suggester.for_sheet(self.template, self.sheet).with_nested_picks(picks, choice)
        return self._plan(picks).given_to(self.sheet.character.build.traits)

    def _plan(self, picks: Picks) -> Plan:
        return Plan(self.template, picks)


def save_as(request: UserRequest, pk: int) -> HttpResponse:
    record, sheet = open_to_edit(request, pk)
    form = SaveAsTemplateForm(post_data(request), record.name, editing.editable(request.user))
    if form.is_valid():
        with refusals_as_errors(form):
            entry = templates.save_as_template(user=request.user, pk=pk, **form.template_kwargs())
            return go_to(request, f"{entry.get_absolute_url()}choices/")
    context = {**sheet_context(record, sheet), "form": form}
    return dialog(request, "characters/dialogs/save_as_template.html", context)
