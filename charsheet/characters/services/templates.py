"""Templates that a character is offered, applying one, and making one of a sheet."""

from dataclasses import replace
from operator import attrgetter
from threading import Lock

from cachetools import LRUCache, cached
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import get_language

from charsheet import access
from charsheet.accounts.models import User
from charsheet.campaigns.models import Campaign
from charsheet.characters import models, store
from charsheet.characters.services import actions
from charsheet.characters.services.action_kinds import FROM_ARCHETYPE, SheetEdit
from charsheet.characters.services.catalogues import offered_supplements
from charsheet.characters.services.searching import Catalogue
from charsheet.core.errors import get_or_raise
from charsheet.core.idempotency import atomic
from charsheet.supplements.models import Entry, Supplement
from charsheet.supplements.services import editing
from rules.catalogue import supplements
from rules.catalogue.templates.making import from_sheet
from rules.catalogue.templates.picks import Picks, Plan
from rules.catalogue.templates.template import Template
from rules.character import Character
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.edits import templates
from rules.edits.suggestions import suggest
from rules.sheet import Sheet


def offered_to(user: User, record: models.Character) -> QuerySet[Entry]:
    return Entry.objects.filter(supplement__in=offered_supplements(user, record), kind="templates")


def work_out(
    user: User, record: models.Character, sheet: Sheet, entry: Entry, picks: Picks
) -> templates.Outcome:
    """Return what applying a template with these picks would do to a sheet."""
    plan, catalogue = Plan(template_of(entry), picks), Catalogue.of(user, record, sheet)
    key, source = actions.new_key(), entry.supplement.slug
    return templates.apply(sheet, plan, source, key, get_language(), catalogue.rows_for)


def apply(*, user: User, pk: int, entry: Entry, picks: Picks | None) -> actions.Changed:
    """Apply a template with the player's picks, or with None as a new character's archetype.

    The player then sees no step, so it is all suggested, and must fit the budget.
    """
    record, shown = store.open_sheet(access.characters_to_edit(user), pk)
    template = template_of(entry)
    chosen = picks or suggest(shown, template, Picks(spends_the_rest=template.archetype))

    def edit(sheet: Sheet) -> Character:
        after = work_out(user, record, sheet, entry, chosen).finished
        if picks is None and after.points.unspent < 0:
            raise Refusal("template_too_dear", name=template.name, cost=after.points.spent)
        return after.character

    is_a_start = not shown.rows and (picks is None or template.archetype)
    kind = SheetEdit(headings={pk: FROM_ARCHETYPE} if is_a_start else {})
    return actions.change(user=user, pk=pk, edit=edit, kind=kind)


def search(catalogue: Catalogue, typed: str) -> QuerySet[Entry]:
    """Return the templates that match what was typed, with the bundled archetypes last."""
    imported = [each for each in catalogue.supplements if not each.digest]
    return replace(catalogue, first=[*imported, *catalogue.first]).search(["templates"], typed)


def settings_for(user: User, campaign: Campaign | None, npc: bool) -> list[Supplement]:
    """Return the supplements that have templates for a new character, those with gear first."""
    allowed = access.supplements_to_build_from(user.pk, campaign.pk if campaign else None, npc)
    entries = Entry.objects.filter(supplement=OuterRef("pk"))
    found = Supplement.objects.filter(allowed, Exists(entries.filter(kind="templates")))
    found = found.annotate(has_gear=Exists(entries.filter(kind="items"))).distinct()
    ordered = campaign.sort_supplements(found) if campaign else list(found.order_by("pk"))
    return sorted(ordered, key=attrgetter("has_gear"), reverse=True)


@atomic()
def save_as_template(
    *, user: User, pk: int, name: Text, into: Supplement | Text, archetype: bool
) -> Entry:
    """Save a sheet as a template `into` one of the user's supplements, or a new one so named."""
    _, sheet = store.open_sheet(access.characters_to_edit(user), pk)
    if isinstance(into, Text):
        into = editing.create(owner=user, supplement=supplements.Supplement(name=into))
    open_to_all = {into.slug, *Supplement.objects.exclude(digest="").values_list("slug", flat=True)}
    template = replace(from_sheet(sheet, name, open_to_all), archetype=archetype)
    key = editing.save_entry(user=user, slug=into.slug, kind="templates", entry=template)
    return get_or_raise(into.entries, kind="templates", key=key)


@cached(LRUCache(4), key=lambda entry: (entry.pk, entry.edition), lock=Lock())
def template_of(entry: Entry) -> Template:
    """Return an entry's template, cached: every pick asks for it, and a large one loads slowly."""
    template: Template = entry.value
    return template
