"""The steps of applying a template, and saving a sheet as one.

The sheet is not changed until the last step: each page carries the picks so far in a hidden field.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from charsheet.formats import values
from charsheet.formats.decoding import read_json
from charsheet.supplements.forms.importing import SupplementField
from charsheet.supplements.models import Supplement
from charsheet.ui.forms import NameField, NumberField, WholeNumberField
from charsheet.wording.numbers import text
from rules.catalogue.templates.picks import Picks, Plan, amount_of, variants_of
from rules.core import limits
from rules.core.text import Text
from rules.entries import EntryModifier
from rules.entries.placeholders import show_blanks
from rules.traits.copies import Traits

MOST_VALUES = 20_000


def read_picks(data: QueryDict) -> Picks:
    """Load the picks made so far from the page's hidden field."""
    return values.load(Picks, read_json(data.get("picks") or "{}", MOST_VALUES))


class Question(NamedTuple):
    """One of a template's rows, with the form fields that ask about it."""

    key: str
    row: Any
    fields: list[forms.BoundField]


class StepForm(forms.Form):
    """One step of applying a template, whose fields are grouped by row."""

    def __init__(self, data: QueryDict | None, plan: Plan) -> None:
        super().__init__(data)
        self.plan, self._asked = plan, dict[str, list[str]]()

    def question(self, key: str) -> Question:
        return Question(key, self.plan.row(key), [self[name] for name in self._asked.get(key, ())])

    def _ask(self, key: str, what: str, field: forms.Field) -> None:
        """Add an optional field about the row `key`."""
        field.required = False
        self.fields[f"{what}-{key}"] = field
        self._asked.setdefault(key, []).append(f"{what}-{key}")

    def _ask_for_a_variant(self, key: str) -> None:
        if variants := variants_of(self.plan.template.rows[key]):
            choices = [
                ("", "–"),
                *((str(at), _variant_label(each)) for at, each in variants.items()),
            ]
            initial = self.plan.picks.variants.get(key)
            field = forms.TypedChoiceField(
                label=_("Which"), choices=choices, coerce=int, empty_value=None, initial=initial
            )
            self._ask(key, "variant", field)

    def _merge_answers(self, what: str, earlier: Any) -> dict[str, Any]:
        """Return this page's answers of one kind by row key, merged over earlier pages' answers."""
        asked = {key: f"{what}-{key}" for key in self._asked if f"{what}-{key}" in self.fields}
        typed = {**earlier, **{key: self.cleaned_data.get(name) for key, name in asked.items()}}
        return {key: each for key, each in typed.items() if each is not None}


def _variant_label(modifier: EntryModifier) -> str:
    """Return a modifier's label with its note, which may be all that tells it from the next."""
    return show_blanks(f"{text(modifier.label)} {text(modifier.description)[:40]}".strip())


class ChoiceForm(StepForm):
    """The step that asks which options of one choice to take, and at what level."""

    def __init__(self, data: QueryDict | None, plan: Plan, choice: str, traits: Traits) -> None:
        """`traits` are those on the sheet."""
        super().__init__(data, plan)
        self.choice, self.options, self.traits = choice, plan.template.children(choice), traits
        self.fields["take"] = forms.MultipleChoiceField(
            choices=[(key, key) for key in self.options], required=False
        )
        for key in self.options:
            if (amount := amount_of(plan.row(key))) is not None:
                is_a_skill = key in plan.template.skills
                kind = WholeNumberField if is_a_skill else NumberField
                label = _("Points") if is_a_skill else _("Levels")
                field = kind(label=label, initial=amount, low=0, high=limits.LEVEL)
                self._ask(key, "amount", field)
            self._ask_for_a_variant(key)

    def clean(self) -> None:
        plan = Plan(self.plan.template, self.picks()).given_to(self.traits)
        for key in filter(plan.is_second_copy, plan.taken(self.choice)):
            name = show_blanks(text(plan.row(key).name))
            self.add_error(None, _("The character already has %(name)s.") % {"name": name})

    def picks(self) -> Picks:
        """Return the picks so far, with this step's answers added."""
        earlier, rows = self.plan.picks, self.plan.template.rows
        amounts = self._merge_answers("amount", earlier.amounts)
        return replace(
            earlier,
            taken={**earlier.taken, self.choice: tuple(self.cleaned_data.get("take", ()))},
            amounts={k: x for k, x in amounts.items() if k in rows and x != amount_of(rows[k])},
            variants=self._merge_answers("variant", earlier.variants),
        )


class DetailsForm(StepForm):
    """The last step: the blanks of the rows that are taken, and any variants not yet asked for."""

    keeps_ancestry = forms.BooleanField(
        label=_("Keep the present ancestry in force too"), required=False
    )
    spends_the_rest = forms.BooleanField(
        label=_("Spend the points that are left for me"), required=False
    )
    leaves_prerequisites = forms.BooleanField(
        label=_("Leave out the missing prerequisites"), required=False
    )

    def __init__(self, data: QueryDict | None, plan: Plan) -> None:
        super().__init__(data, plan)
        self.initial.update({name: getattr(plan.picks, name) for name in self.base_fields})
        choices, self._blanks = plan.template.choices, dict[str, list[str]]()
        for key in (key for key in plan.walk() if key not in choices):
            if plan.template.rows[key].parent not in choices:
                self._ask_for_a_variant(key)
            self._blanks[key] = plan.blanks(key)[: limits.BLANKS]
            for at, blank in enumerate(self._blanks[key]):
                typed = plan.picks.answers.get(key, {}).get(blank)
                self._ask(key, f"blank{at}", NameField(label=blank, initial=typed))

    @property
    def questions(self) -> list[Question]:
        return [self.question(key) for key in self._asked]

    def picks(self) -> Picks:
        """Return the picks so far, with this step's answers added."""
        data = self.cleaned_data
        answers = dict(self.plan.picks.answers)
        for key, blanks in self._blanks.items():
            typed = {blank: data.get(f"blank{at}-{key}", "") for at, blank in enumerate(blanks)}
            answers[key] = {blank: words for blank, words in typed.items() if words}
        return replace(
            self.plan.picks,
            variants=self._merge_answers("variant", self.plan.picks.variants),
            answers={key: each for key, each in answers.items() if each},
            **{name: data.get(name, False) for name in self.base_fields},
        )


class SaveAsTemplateForm(forms.Form):
    name = NameField(label=_("Name"))
    supplement = SupplementField(
        None,
        label=_("Into"),
        required=False,
        empty_label=_("A new supplement"),
        to_field_name="slug",
    )
    archetype = forms.BooleanField(
        label=_("It is a whole character: Suggest spends the points that it leaves"), required=False
    )

    def __init__(self, data: QueryDict | None, name: str, own: QuerySet[Supplement]) -> None:
        holding = own.filter(entries__kind="templates").order_by("pk").last()
        super().__init__(data, initial={"name": name, "supplement": holding})
        self.fields["supplement"].queryset = own  # type: ignore[attr-defined]

    def template_kwargs(self) -> dict[str, Any]:
        """Return the keyword arguments for `save_as_template`."""
        name, into = self.cleaned_data["name"], self.cleaned_data["supplement"]
        return {
            "name": Text.written_in(get_language(), name),
            "into": into or Text("Templates", "Plantillas"),
            "archetype": self.cleaned_data["archetype"],
        }
