"""Choosing a template, going through its choices, and saving a sheet as one."""

import json
from dataclasses import replace
from itertools import takewhile
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.characters.display.template_steps import choice_context
from charsheet.characters.forms.templates import (
    ChoiceForm,
    DetailsForm,
    SaveAsTemplateForm,
    read_picks,
)
from charsheet.characters.services import actions, templates
from charsheet.characters.services.searching import Catalogue
from charsheet.characters.views.sheet import announce, open_to_edit, sheet_context
from charsheet.formats import values
from charsheet.supplements.display.entry_facts import facts
from charsheet.supplements.services import editing
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import REFUSED, dialog, go_to, page
from charsheet.wording.numbers import text
from rules.catalogue.templates.picks import Picks, Plan
from rules.catalogue.templates.suggesting import Suggester
from rules.edits.templates import has_two_ancestries

PAGE_SIZE = 20


@require_safe
def index(request: UserRequest, pk: int) -> HttpResponse:
    record, sheet = open_to_edit(request, pk)
    found = Catalogue.of(request.user, record, sheet).search(
        ["templates"], request.GET.get("q", "")
    )
    shown = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    listed = [(entry, facts(entry.value, request.user.units)) for entry in shown]
    context = {**sheet_context(record, sheet), "page": shown, "listed": listed}
    return page(request, "characters/templates.html", "templates", context)


def apply(request: UserRequest, pk: int, entry_pk: int) -> HttpResponse:
    return _TemplateWizard(request, pk, entry_pk).respond()


class _TemplateWizard:
    """The handler of one request in applying a template.

    The page says which step it showed, and which of its buttons was pressed.
    """

    def __init__(self, request: UserRequest, pk: int, entry_pk: int) -> None:
        self.request, self.pressed = request, request.POST.get("do", "")
        self.record, self.sheet = open_to_edit(request, pk)
        self.entry = get_object_or_404(templates.offered_to(request.user, self.record), pk=entry_pk)
        self.template = templates.template_of(self.entry)
        self.suggester = Suggester.for_sheet(self.template, self.sheet)

    def respond(self) -> HttpResponse:
        plan, step = self._plan(read_picks(self.request.POST)), self.request.POST.get("step", "")
        if self.pressed == "back":
            return self._go_back(plan)
        if step in self.template.choices:
            return self._submit_choice(ChoiceForm(self.request.POST, plan, step))
        if step == "details":
            return self._submit_details(DetailsForm(self.request.POST, plan))
        spends = self.template.archetype and not self.sheet.character.in_play
        return self._show_next(self._plan(replace(plan.picks, spends_the_rest=spends)))

    def _submit_choice(self, form: ChoiceForm) -> HttpResponse:
        earlier, choice = form.plan.picks, form.choice
        if self.pressed == "suggest":
            self.suggester.avoid_taken(_without_choice(earlier, choice))
            plan = self._plan(earlier | self.suggester.choice(choice))
            return self._show_choice(ChoiceForm(None, plan, choice), plan.picks)
        is_valid = form.is_valid()
        picks = form.picks()
        is_met = self._plan(self.suggester.with_nested_picks(picks, choice)).is_met(choice)
        if self.pressed == "suggest_all":
            kept = (
                picks
                if is_valid and is_met and picks.taken[choice]
                else _without_choice(earlier, choice)
            )
            return self._show_next(self._plan(self.suggester.fill_choices(kept)))
        if is_valid and (self.pressed == "override" or (self.pressed == "next" and is_met)):
            return self._show_next(self._plan(picks))
        return self._show_choice(form, picks)

    def _submit_details(self, form: DetailsForm) -> HttpResponse:
        if form.is_valid() and self.pressed == "apply":
            with refusals_as_errors(form):
                edit = templates.edit_for(self.entry, form.picks())
                changed = actions.change(user=self.request.user, pk=self.record.pk, edit=edit)
                done = _("%(name)s is applied. Undo takes all of it back.")
                announce(self.request, changed, done % {"name": text(self.template.name)})
                return go_to(self.request, self.record.get_absolute_url())
        return self._show_details(form, form.picks())

    def _go_back(self, plan: Plan) -> HttpResponse:
        step = self.request.POST.get("step")
        earlier = list(takewhile(lambda key: key != step, plan.choices))
        if not earlier:
            return go_to(self.request, f"{self.record.get_absolute_url()}templates/")
        # The later ones are asked again, since what is changed here may bear on them.
        taken = {key: plan.picks.taken[key] for key in earlier if key in plan.picks.taken}
        plan = self._plan(replace(plan.picks, taken=taken))
        return self._show_choice(ChoiceForm(None, plan, earlier[-1]), plan.picks)

    def _show_next(self, plan: Plan) -> HttpResponse:
        """Show the next unanswered choice, or else the last step."""
        if choice := plan.next_choice:
            return self._show_choice(ChoiceForm(None, plan, choice), plan.picks)
        return self._show_details(DetailsForm(None, plan), plan.picks)

    def _show_choice(self, form: ChoiceForm, picks: Picks) -> HttpResponse:
        priced = self._plan(self.suggester.with_nested_picks(picks, form.choice))
        return self._render(form, form.choice, choice_context(form, picks, priced))

    def _show_details(self, form: DetailsForm, picks: Picks) -> HttpResponse:
        plan, edit = self._plan(picks), templates.edit_for(self.entry, picks)
        after, refusal = actions.try_out(self.request.user, self.record, self.sheet, edit)
        context = {
            "after": after,
            "refusal": refusal,
            "unmet": [self.template.rows[key].name for key in plan.unmet],
            "two_ancestries": has_two_ancestries(self.sheet.character, plan),
            "taken": [
                (self.template.rows[key].name, [plan.row(each).name for each in plan.taken(key)])
                for key in plan.choices
            ],
        }
        return self._render(form, "details", context)

    def _render(
        self, form: ChoiceForm | DetailsForm, step: str, more: dict[str, Any]
    ) -> HttpResponse:
        context = {
            **sheet_context(self.record, self.sheet),
            **more,
            "template": self.template,
            "form": form,
            "step": step,
            "picks": json.dumps(values.dump(form.plan.picks)),
        }
        status = REFUSED if form.errors else 200
        response = page(
            self.request, "characters/apply_template.html", "step-page", context, status
        )
        if step != self.request.POST.get("step"):
            response["HX-Reswap"] = "morph show:window:top"
        return response

    def _plan(self, picks: Picks) -> Plan:
        return Plan(self.template, picks)


def _without_choice(picks: Picks, choice: str) -> Picks:
    return replace(picks, taken={key: each for key, each in picks.taken.items() if key != choice})


def save_as(request: UserRequest, pk: int) -> HttpResponse:
    record, sheet = open_to_edit(request, pk)
    form = SaveAsTemplateForm(post_data(request), record.name, editing.editable(request.user))
    if form.is_valid():
        with refusals_as_errors(form):
            entry = templates.save_as_template(user=request.user, pk=pk, **form.template_kwargs())
            return go_to(request, f"{entry.get_absolute_url()}choices/")
    context = {**sheet_context(record, sheet), "form": form}
    return dialog(request, "characters/dialogs/save_as_template.html", context)
