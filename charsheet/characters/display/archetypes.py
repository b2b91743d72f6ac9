"""Archetypes as cards, each with what a new character would start with."""

from contextlib import suppress
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from charsheet.characters.display.layout import Layout
from charsheet.supplements.models import Entry
from rules.catalogue.templates.picks import Picks, Plan
from rules.character import Build, Character, Ledger
from rules.character.terms import CampaignRules, Terms
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.edits.suggestions import suggest
from rules.edits.templates import apply
from rules.sheet import compute
from rules.sheet.attributes import AttributeLine
from rules.sheet.skill_lines import SkillLine

BEST_SKILLS = 3


class ArchetypeCard(NamedTuple):
    pk: int
    name: Text
    description: Text
    attributes: list[AttributeLine]
    best_skills: list[SkillLine]
    in_hand: list[Text]


@cached(LRUCache(200), key=lambda entry, *rest: (entry.pk, entry.edition, *rest), lock=Lock())
def archetype_card(entry: Entry, rules: CampaignRules, points: int) -> ArchetypeCard:
    """Summarize the character that an archetype makes with so many points, under those rules."""
    template, blank = entry.value, Character(build=Build(rules.ruleset), ledger=Ledger(points))
    sheet = compute(blank, Terms(rules))
    picks = suggest(sheet, template, Picks(spends_the_rest=template.archetype))
    # Choosing it says why it is refused.
    with suppress(Refusal):
        sheet = apply(sheet, Plan(template, picks), entry.supplement.slug, "card", "en").finished
    learned = sorted(sheet.skills.values(), key=lambda line: -line.row.points)
    best_skills = [line for line in learned if line.level][:BEST_SKILLS]
    in_hand = [line.name for line in sheet.items.values() if line.hands]
    attributes = Layout(sheet).attributes["primary"]
    return ArchetypeCard(
        entry.pk, template.name, template.description, attributes, best_skills, in_hand
    )
