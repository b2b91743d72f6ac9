"""Views of the bestiary: listing, creating, copying, tagging and moving creatures."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from charsheet.accounts.requests import UserRequest
from charsheet.characters import models
from charsheet.characters.display.bestiary import ORDERS, creature_rows, sort_creatures
from charsheet.characters.display.stat_block import stat_block
from charsheet.characters.forms.bestiary import MoveForm, TagsForm
from charsheet.characters.services import bestiary, roster
from charsheet.characters.services.record_edits import update_tags
from charsheet.characters.views.new_character import new_character
from charsheet.ui.forms import post_data, refusals_as_errors
from charsheet.ui.record_forms import bind_changes
from charsheet.ui.responses import dialog, go_to, page
from rules.character import Character
from rules.core.text import fold

PAGE_SIZE = 50


@require_safe
def index(request: UserRequest) -> HttpResponse:
    query, everything = request.GET, bestiary.all_creatures(request.user)
    tag, order = fold(query.get("tag", "")), query.get("order", "")
    found = [
        each
        for each in everything
        if each.matches(query.get("q", "")) and (not tag or tag in map(fold, each.tags))
    ]
    if order.removeprefix("-") in ORDERS:
        found = sort_creatures(order, found)
    shown = Paginator(found, PAGE_SIZE).get_page(query.get("page"))
    tags = {fold(tag): tag for each in everything for tag in each.tags}
    context = {
        "page": shown,
        "rows": creature_rows(list(shown)),
        "tags": [tags[each] for each in sorted(tags)],
        "headings": [
            (
                label,
                f"-{name}" if order == name else name,
                {name: "descending", f"-{name}": "ascending"}.get(order),
            )
            for name, (label, _figure) in ORDERS.items()
        ],
    }
    return page(request, "characters/bestiary.html", "creatures", context)


def create(request: UserRequest) -> HttpResponse:
    def make(character: Character) -> models.Character:
        return roster.create(user=request.user, character=character, kind=models.Kind.CREATURE)

    template = "characters/dialogs/create.html"
    return new_character(request, template, make, title=_("New creature"), is_creature=True)


def show_bundled(request: UserRequest, id: str) -> HttpResponse:
    """Show a bundled creature's stat block, or on POST copy it to the user's bestiary."""
    creature = bestiary.find(request.user, id)
    if request.method == "POST":
        return go_to(request, bestiary.copy_bundled(user=request.user, id=id).get_absolute_url())
    (sheet,) = bestiary.sheets_of([creature])
    context = {
        "creature": creature,
        "paragraphs": stat_block(sheet, request.user.units),
        "home": reverse("characters:bestiary"),
    }
    return dialog(request, "characters/dialogs/creature.html", context)


def edit_tags(request: UserRequest, pk: int) -> HttpResponse:
    record = get_object_or_404(bestiary.own_creatures(request.user), pk=pk)
    form = bind_changes(request, lambda data: TagsForm(data, initial={"tags": record.tags}))
    # The dialog's address carries the list's search, order and page.
    home = reverse("characters:bestiary", query=request.GET)
    if form.is_valid():
        with refusals_as_errors(form):
            update_tags(user=request.user, pk=pk, read=record.tags, **form.cleaned_data)
            return go_to(request, home)
    context = {"form": form, "title": record.name, "home": home}
    return dialog(request, "characters/dialogs/tags.html", context)


def move_in(request: UserRequest) -> HttpResponse:
    """Ask which of the user's characters to move into the bestiary, and move them."""
    movable, home = bestiary.movable(request.user).ordinary(), reverse("characters:bestiary")
    form = MoveForm(post_data(request), movable.filter(archived=False))
    if form.is_valid():
        pks = [each.pk for each in form.cleaned_data["characters"]]
        bestiary.move(user=request.user, pks=pks, to_bestiary=True)
        return go_to(request, home)
    context = {"form": form, "title": _("Move to the bestiary"), "home": home}
    return dialog(request, "party/settings.html", context)


@require_POST
def move(request: UserRequest, pk: int) -> HttpResponse:
    """Move one character into the bestiary, or back out of it."""
    record = get_object_or_404(bestiary.movable(request.user), pk=pk)
    to_bestiary = "to_bestiary" in request.POST
    bestiary.move(user=request.user, pks=[record.pk], to_bestiary=to_bestiary)
    return redirect("characters:bestiary" if to_bestiary else "home")
