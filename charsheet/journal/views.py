"""A campaign's Journal tab, its dialogs and its pictures."""

from secrets import token_hex

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from charsheet.access import journal as access
from charsheet.accounts.requests import UserRequest
from charsheet.formats import portraits
from charsheet.journal import services
from charsheet.journal.display import entries_for, with_readers
from charsheet.journal.forms import AudienceForm, EntryForm
from charsheet.journal.models import Entry, Picture
from charsheet.journal.services import Audience, NewPicture, Words
from charsheet.party.services import campaigns
from charsheet.party.views.live import live_page
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.record_forms import bind_changes
from charsheet.ui.responses import dialog, go_to, page

PAGE_SIZE = 20
A_YEAR = 365 * 24 * 60 * 60


@live_page
@require_safe
def show(request: UserRequest, pk: int) -> HttpResponse:
    user = request.user
    campaign, is_gm = campaigns.as_member(user, pk), campaigns.is_gm(user, pk)
    # Read first, so that a reveal made meanwhile goes on calling.
    calling = list(services.unopened(user).filter(entry__campaign=pk).values_list("pk", flat=True))
    shown = Paginator(entries_for(user, pk), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "campaign": campaign,
        "is_gm": is_gm,
        "home": request.path,
        "page": shown,
        "entries": with_readers(list(shown), is_gm),
    }
    if shown.number == 1:
        services.mark_opened(user=user, pk=pk, reveals=calling)
    return page(request, "journal/journal.html", "journal", context)


def write(request: UserRequest, pk: int) -> HttpResponse:
    campaigns.as_member(request.user, pk)
    form, for_party = EntryForm(post_data(request), request.FILES), "for_party" in request.POST
    if form.is_bound and not for_party and not campaigns.is_gm(request.user, pk):
        warning = _("Not saved: you are no longer a GM here, so the whole party would read it.")
        form.add_error(None, warning)
    if form.is_valid():
        with refusals_as_errors(form):
            entry = services.write(
                user=request.user,
                pk=pk,
                words=form.words(),
                picture=form.upload(),
                for_party=for_party,
            )
            return _go_to_entry(request, entry)
    return _entry_dialog(request, pk, form)


def edit(request: UserRequest, pk: int, journal_pk: int) -> HttpResponse:
    entry = services.get_entry(access.entries_to_edit(request.user), pk, journal_pk)
    form = bind_changes(request, lambda data: EntryForm(data, request.FILES, entry))
    if form.is_valid():
        upload, picture = form.upload(), None
        if upload or form.cleaned_data.get("remove_picture"):
            picture = NewPicture(upload, request.POST.get("seen_picture", ""))
        with refusals_as_errors(form):
            services.edit(
                user=request.user,
                pk=pk,
                entry_pk=entry.pk,
                read=Words.of(entry),
                words=form.words(),
                picture=picture,
            )
            return _go_to_entry(request, entry)
    return _entry_dialog(request, pk, form, entry)


def choose_readers(request: UserRequest, pk: int, journal_pk: int) -> HttpResponse:
    entry = services.get_entry(access.entries_to_reveal(request.user), pk, journal_pk)
    read = Audience.of(entry)
    form = bind_changes(request, lambda data: AudienceForm(data, entry.campaign, read))
    if form.is_valid():
        with refusals_as_errors(form):
            services.reveal(
                user=request.user, pk=pk, entry_pk=entry.pk, audience=form.audience(), read=read
            )
            return _go_to_entry(request, entry)
    context = {"form": form, "entry": entry, "home": _journal_url(pk)}
    return dialog(request, "journal/readers.html", context)


@require_POST
def reveal(request: UserRequest, pk: int, journal_pk: int) -> HttpResponse:
    """Reveal an entry to the whole party."""
    entry = services.get_entry(access.entries_to_reveal(request.user), pk, journal_pk)
    services.reveal(user=request.user, pk=pk, entry_pk=entry.pk, audience=Audience(party=True))
    return _go_to_entry(request, entry)


def delete(request: UserRequest, pk: int, journal_pk: int) -> HttpResponse:
    entry = services.get_entry(access.entries_to_delete(request.user), pk, journal_pk)
    if request.method == "POST":
        services.delete(user=request.user, pk=pk, entry_pk=entry.pk)
        return go_to(request, _journal_url(pk))
    context = {
        "question": _("Delete “%(title)s”?") % {"title": entry.title},
        "warning": _("It goes from everyone's journal, with its picture. This can't be undone."),
        "verb": _("Delete"),
        "home": _journal_url(pk),
    }
    return dialog(request, "party/confirm.html", context)


@require_safe
@cache_control(private=True, max_age=A_YEAR, immutable=True)
def picture(request: UserRequest, pk: int, journal_pk: int, picture_digest: str) -> HttpResponse:
    entry = services.get_entry(access.entries_to_read(request.user), pk, journal_pk)
    found = get_object_or_404(Picture, entry=entry, entry__picture_digest=picture_digest)
    return HttpResponse(bytes(found.image), content_type=portraits.MEDIA_TYPE)


def _entry_dialog(
    request: UserRequest, pk: int, form: EntryForm, entry: Entry | None = None
) -> HttpResponse:
    context = {
        "form": form,
        "entry": entry,
        "is_gm": campaigns.is_gm(request.user, pk),
        "home": _journal_url(pk),
        "megabytes": portraits.MAX_MEGABYTES,
    }
    return dialog(request, "journal/write.html", context)


def _journal_url(pk: int) -> str:
    return reverse("journal:show", args=[pk])


def _go_to_entry(request: UserRequest, entry: Entry) -> HttpResponse:
    """Redirect to an entry, on the page of the journal that has it."""
    ids = list(entries_for(request.user, entry.campaign_id).values_list("pk", flat=True))
    number = ids.index(entry.pk) // PAGE_SIZE + 1 if entry.pk in ids else 1
    # A browser doesn't load an address again if only its fragment is new.
    query = f"page={number}&saved={token_hex(3)}"
    return go_to(request, f"{_journal_url(entry.campaign_id)}?{query}#entry-{entry.pk}")
