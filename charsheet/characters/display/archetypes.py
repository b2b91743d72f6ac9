"""Archetypes as cards, each with what a new character would start with."""

from typing import NamedTuple

from charsheet.characters.display.layout import Layout
from charsheet.supplements.models import Entry
from rules.catalogue.templates.picks import Picks, Plan
from rules.catalogue.templates.template import Template
from rules.character import Character
from rules.core.text import Text
from rules.edits.templates import apply
from rules.sheet import compute
from rules.sheet.attributes import AttributeLine
from rules.sheet.skill_lines import SkillLine

BEST_SKILLS = 3


class ArchetypeCard(NamedTuple):
    pk: int
    template: Template
    attributes: list[AttributeLine]
    best_skills: list[SkillLine]
    in_hand: list[Text]


def archetype_card(entry: Entry) -> ArchetypeCard:
    """Summarize a blank character with the archetype applied, before any choice is made."""
    given = apply(compute(Character()), Plan(entry.value, Picks()), "", "", "en")
    sheet = compute(given)
    learned = sorted(sheet.skills.values(), key=lambda line: -line.row.points)
    best_skills = [line for line in learned if line.level][:BEST_SKILLS]
    in_hand = [line.name for line in sheet.items.values() if line.hands]
    attributes = Layout(sheet).attributes["primary"]
    return ArchetypeCard(entry.pk, entry.value, attributes, best_skills, in_hand)
