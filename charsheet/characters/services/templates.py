"""Templates that a character is offered, applying one, and making one of a sheet."""

from functools import partial

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import get_language

from charsheet import access
from charsheet.accounts.models import User
from charsheet.characters import models, store
from charsheet.characters.services import actions
from charsheet.characters.services.catalogues import offered
from charsheet.supplements.models import Entry, Supplement
from charsheet.supplements.services import editing
from rules import supplements
from rules.edits import templates
from rules.templates.making import from_sheet
from rules.templates.picks import Picks, Plan
from rules.text import Text


def offered_to(record: models.Character) -> QuerySet[Entry]:
    return Entry.objects.filter(supplement__in=offered(record), kind="templates")


def edit_for(entry: Entry, picks: Picks) -> actions.Edit:
    plan, source = Plan(entry.value, picks), entry.supplement.slug
    return partial(
        templates.apply, plan=plan, source=source, key=actions.new_key(), language=get_language()
    )


def save_as_template(*, user: User, pk: int, name: Text, into: Supplement | Text) -> Entry:
    """`into` is one of the user's supplements, or the name of a new one."""
    _, sheet = store.open_sheet(access.characters_to_edit(user), pk)
    if isinstance(into, Text):
        into = editing.create(owner=user, supplement=supplements.Supplement(name=into))
    open_to_all = {into.slug, *Supplement.objects.exclude(digest="").values_list("slug", flat=True)}
    template = from_sheet(sheet, name, open_to_all)
    key = editing.save_entry(user=user, slug=into.slug, kind="templates", entry=template)
    return get_object_or_404(into.entries, kind="templates", key=key)
