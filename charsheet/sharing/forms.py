"""Forms for giving a character away, and for guests."""

from typing import Any

from django import forms
from django.contrib.auth.forms import UsernameField
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.accounts.forms import NewPasswordForm
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters.forms.files import UploadForm
from charsheet.sharing.models import PITCH_LENGTH

GUEST_NAME_LENGTH = 40


class NotesChoice(forms.Form):
    with_notes = forms.BooleanField(
        label=_("Its notes go with it"),
        required=False,
        help_text=_("Otherwise they move to the GM's notes, with those on the rows of a GCS file."),
    )


class PregenForm(NotesChoice):
    pitch = forms.CharField(
        label=_("Pitch"),
        required=False,
        max_length=PITCH_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Why play this one? A line or two."),
    )

    field_order = ["pitch"]


class RecipientForm(forms.Form):
    """Asks which other member gets a character, and a GM whether it is approved."""

    to = forms.TypedChoiceField(label=_("Give it to"), coerce=int)
    approves = forms.BooleanField(
        label=_("Approve it as it stands"),
        required=False,
        help_text=_("It starts play with no review, and any problems that it has are waived."),
    )

    def __init__(self, *args: Any, campaign: Campaign, giver: User, **options: Any) -> None:
        super().__init__(*args, **options)
        others = campaign.memberships.exclude(user=giver).filter(user__is_active=True)
        self.members = list(others.order_by("is_gm", "pk").values_list("pk", "user__username"))
        self.fields["to"].choices = self.members  # type: ignore[attr-defined]


class GiftForm(RecipientForm, NotesChoice):
    field_order = ["to", "approves"]

    def __init__(self, *args: Any, is_gm: bool, **options: Any) -> None:
        super().__init__(*args, initial={"approves": True}, **options)
        if not is_gm:
            self.fields = {"to": self.fields["to"]}


class ImportForPlayerForm(RecipientForm, UploadForm):
    field_order = ["file"]


class GuestForm(forms.Form):
    name = UsernameField(label=_("Your name"), max_length=GUEST_NAME_LENGTH)

    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data)
        attributes = {"autocapitalize": "words", "autocomplete": "given-name", "autofocus": True}
        self.fields["name"].widget.attrs |= attributes

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not name.isprintable() or not any(each.isalnum() for each in name):
            raise forms.ValidationError(_("Type a name, in letters or digits."))
        return name


class AccountForm(NewPasswordForm):
    """A guest's username and password."""

    username = UsernameField(
        label=_("Username"),
        max_length=150,
        validators=[User.username_validator],
        help_text=_("Letters and digits, with no spaces."),
    )

    field_order = ["username"]
