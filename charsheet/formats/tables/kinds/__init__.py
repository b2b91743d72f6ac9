"""The kinds of entry that a table can hold, in the order of an export's tabs."""

from charsheet.formats.tables.kinds import armor, definitions, gear, skills, spells, traits, weapons
from charsheet.formats.tables.kinds.kind import Kind
from rules.core.text import Text

KINDS = {
    "weapon": weapons.WEAPON,
    "armor": armor.ARMOR,
    "shield": armor.SHIELD,
    "ammunition": gear.AMMUNITION,
    "gear": gear.GEAR,
    "skill": skills.SKILL,
    "technique": skills.TECHNIQUE,
    "spell": spells.SPELL,
    "trait": traits.TRAIT,
    "modifier": traits.MODIFIER,
    "effect": definitions.EFFECT,
    "material": definitions.MATERIAL,
    "property": definitions.PROPERTY,
    "template": Kind(tab=Text("Templates", "Plantillas"), blank=None),
    "translation": Kind(tab=Text("Translations", "Traducciones"), blank=None),
}
