"""Forms that confirm what only the account's owner should do."""

from collections.abc import Mapping

from django import forms
from django.contrib.auth.hashers import check_password
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign, Membership


class OwnPasswordForm(forms.Form):
    """Asks for the user's password, if they have one, since anyone may pick up a phone."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data)
        self.user = user
        if not user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        if not check_password(self.cleaned_data["password"], self.user.password):
            raise forms.ValidationError(_("That is not your password."))


class DeleteAccountForm(OwnPasswordForm):
    """Also asks who takes over each campaign that has no other GM."""

    def __init__(
        self, data: QueryDict | None, user: User, successors: Mapping[Campaign, list[Membership]]
    ) -> None:
        super().__init__(data, user)
        self.campaigns = list(successors)
        for campaign, candidates in successors.items():
            self.fields[f"gm_{campaign.pk}"] = forms.TypedChoiceField(
                label=_("The new GM of %(name)s") % {"name": campaign.name},
                help_text=_("They will see its NPCs, the GM's notes and hidden journal entries."),
                choices=[(each.pk, each.user.username) for each in candidates],
                coerce=int,
            )
        self.order_fields([name for name in self.fields if name != "password"])

    @property
    def successors(self) -> dict[int, int]:
        """The chosen memberships, by the id of their campaign."""
        return {each.pk: self.cleaned_data[f"gm_{each.pk}"] for each in self.campaigns}
