"""Forms for an entry of a journal, and for who may read it."""

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils import timezone
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext_lazy as _

from charsheet.campaigns.models import Campaign
from charsheet.formats.portraits import MAX_MEGABYTES
from charsheet.journal.models import Entry
from charsheet.journal.services import Audience, Words
from charsheet.ui.forms import NameField, ProseField, read_upload
from charsheet.ui.record_forms import RecordForm


class EntryForm(RecordForm):
    title = NameField(label=_("Title"), widget=forms.TextInput({"autofocus": True}))
    date = forms.DateField(
        label=_("Date"),
        initial=timezone.localdate,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    text = ProseField(
        rows=9, label=_("Text"), help_text=_("Markdown works: **bold**, *italics*, ## headings.")
    )
    picture = forms.FileField(
        label=_("Picture"), required=False, widget=forms.FileInput({"accept": "image/*"})
    )
    remove_picture = forms.BooleanField(label=_("Remove the picture"), required=False)

    def __init__(
        self,
        data: QueryDict | None,
        files: "MultiValueDict[str, UploadedFile]",
        entry: Entry | None = None,
    ) -> None:
        initial = Words.of(entry)._asdict() if entry else None
        super().__init__(data, None if data is None else files, initial=initial)
        if not entry or not entry.picture_digest:
            del self.fields["remove_picture"]

    def words(self) -> Words:
        return Words(*(self.cleaned_data[name] for name in Words._fields))

    def upload(self) -> bytes | None:
        file = self.cleaned_data["picture"]
        return read_upload(file, MAX_MEGABYTES) if file else None


class AudienceForm(RecordForm):
    party = forms.BooleanField(label=_("The whole party"), required=False)
    members = forms.TypedMultipleChoiceField(
        label=_("Or only these players"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("With nobody ticked, only GMs see it."),
        error_messages={"invalid_choice": _("One of them is no longer a player here.")},
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign, audience: Audience) -> None:
        super().__init__(data, initial=audience._asdict())
        self.fields["members"].choices = _players(campaign)  # type: ignore[attr-defined]

    def audience(self) -> Audience:
        return Audience(**self.cleaned_data)

    def clean(self) -> None:
        """Refuse newly chosen players beside the whole party: a secret would go to everyone."""
        chosen = {*self.cleaned_data.get("members", ())} - {*self.initial["members"]}
        if self.cleaned_data.get("party") and chosen:
            self.add_error("party", _("Tick the whole party or some players, one of the two."))


def _players(campaign: Campaign) -> list[tuple[int, str]]:
    """Return each player's membership, with their name and their characters'."""
    party = campaign.characters.ordinary().party()
    played = list(party.order_by("pk").values_list("owner", "name"))
    choices = []
    for member in campaign.memberships.filter(is_gm=False).select_related("user").order_by("pk"):
        names = ", ".join(name for owner, name in played if owner == member.user_id)
        choices.append((member.pk, f"{member.user.username} · {names}".removesuffix(" · ")))
    return choices
