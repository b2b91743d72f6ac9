"""Points for several characters at once."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.characters.forms.ledger import AwardForm
from charsheet.characters.models import Characters


class PartyAwardForm(AwardForm):
    characters: forms.Field = forms.ModelMultipleChoiceField(
        None,
        label=_("To"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one character.")},
    )

    def __init__(self, data: QueryDict | None, party: Characters) -> None:
        super().__init__(data, initial={"characters": party})
        self.fields["characters"].queryset = party  # type: ignore[attr-defined]
        self.fields["characters"].widget.choices = [(r.pk, r.name) for r in party.by_name()]
        self.fields["reason"].required = True
