"""Points for several characters at once."""

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.characters.forms.ledger import AwardForm
from charsheet.characters.models import Character


class PartyAwardForm(AwardForm):
    characters: forms.Field = forms.ModelMultipleChoiceField(
        None,
        label=_("To"),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one character.")},
    )

    def __init__(self, data: QueryDict | None, party: QuerySet[Character]) -> None:
        super().__init__(data, initial={"characters": party})
        self.fields["characters"].queryset = party  # type: ignore[attr-defined]
        self.fields["reason"].required = True
