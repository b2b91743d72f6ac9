"""Shelves: the tabs of a supplement's page, each with its form and its blank entry."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from charsheet.supplements.forms.effects import EffectForm
from charsheet.supplements.forms.entries import EntryForm
from charsheet.supplements.forms.items import ItemForm
from charsheet.supplements.forms.modifiers import ModifierEntryForm
from charsheet.supplements.forms.skills import SkillForm
from charsheet.supplements.forms.traits import TraitForm
from rules.catalogue.templates.template import Template
from rules.core.text import NO_TEXT
from rules.entries import EntryModifier
from rules.entries.effects import Effect
from rules.gear.blank_items import blank_item
from rules.skills import Skill, usual_defaults
from rules.traits import Trait


class Shelf(NamedTuple):
    title: object
    new_label: object
    # The supplement's list that its entries are in.
    kind: str
    form: type[EntryForm]
    blank: Any


_SKILL = Skill(name=NO_TEXT, attribute="iq", difficulty="A", defaults=usual_defaults("iq", "A"))
_TECHNIQUE = Skill(name=NO_TEXT, kind="technique")
_SPELL = Skill(name=NO_TEXT, kind="spell", attribute="iq", difficulty="H")

# The lists whose entries become a row of a sheet.
ROW_KINDS = ("items", "skills", "traits")
SHELVES = {
    "weapon": Shelf(_("Weapons"), _("New weapon"), "items", ItemForm, blank_item("weapon")),
    "armor": Shelf(_("Armor"), _("New armor"), "items", ItemForm, blank_item("armor")),
    "shield": Shelf(_("Shields"), _("New shield"), "items", ItemForm, blank_item("shield")),
    "ammunition": Shelf(
        _("Ammunition"), _("New ammunition"), "items", ItemForm, blank_item("ammunition")
    ),
    "gear": Shelf(_("Gear"), _("New gear"), "items", ItemForm, blank_item("gear")),
    "skills": Shelf(_("Skills"), _("New skill"), "skills", SkillForm, _SKILL),
    "techniques": Shelf(_("Techniques"), _("New technique"), "skills", SkillForm, _TECHNIQUE),
    "spells": Shelf(_("Spells"), _("New spell"), "skills", SkillForm, _SPELL),
    "traits": Shelf(_("Traits"), _("New trait"), "traits", TraitForm, Trait(name=NO_TEXT)),
    "modifiers": Shelf(
        _("Modifiers"),
        _("New modifier"),
        "modifiers",
        ModifierEntryForm,
        EntryModifier(name=NO_TEXT),
    ),
    "effects": Shelf(_("Effects"), _("New effect"), "effects", EffectForm, Effect(name=NO_TEXT)),
    # No "New" button: a template is made from a sheet, or imported.
    "templates": Shelf(_("Templates"), "", "templates", EntryForm, Template(name=NO_TEXT)),
}
