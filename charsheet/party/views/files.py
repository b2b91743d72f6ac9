"""Loading a campaign's attributes and body from GCS files, and exporting its party."""

from django.contrib import messages
from django.db.models import Q
from django.http import FileResponse, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.characters import store
from charsheet.characters.forms.files import RulesFilesForm
from charsheet.characters.services.files import export_to_gcs
from charsheet.characters.views.files import chosen_language
from charsheet.formats import archives
from charsheet.party.services import campaigns
from charsheet.party.views.campaigns import settings_url
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.responses import dialog, download, file_stem, go_to


def load_rules(request: UserRequest, pk: int) -> HttpResponse:
    """Load the campaign's attributes and body from GCS files, or reset them to the standard."""
    campaign = campaigns.as_gm(request.user, pk)
    home, form = settings_url(pk), RulesFilesForm(post_data(request), request.FILES or None)
    if "standard" in request.POST:
        campaigns.set_ruleset(user=request.user, pk=pk, original={}, attributes=None, body=None)
        messages.success(request, _("The campaign has the standard attributes and body again."))
        return go_to(request, home)
    if form.is_valid():
        with refusals_as_errors(form, "file"):
            campaigns.set_ruleset(user=request.user, pk=pk, original=form.original, **form.changes)
            messages.success(request, " ".join([_("The file is loaded."), *form.warnings]))
            return go_to(request, home)
    context = {"campaign": campaign, "home": home, "form": form}
    return dialog(request, "party/rules_files.html", context)


@require_safe
def downloads(request: UserRequest, pk: int) -> HttpResponse:
    home = settings_url(campaigns.as_gm(request.user, pk).pk)
    return dialog(request, "party/download.html", {"home": home})


@require_safe
def export(request: UserRequest, pk: int) -> FileResponse:
    """Download the party as a zip of GCS sheets."""
    campaign, language = campaigns.as_gm(request.user, pk), chosen_language(request)
    party = store.records(Q(campaign=campaign)).party().by_name()
    files = (
        (
            f"{file_stem(each.name)}.gcs",
            export_to_gcs(each, store.load_sheets([each])[each.pk], language),
        )
        for each in party
    )
    return download(archives.pack(files), campaign.name, "zip")
