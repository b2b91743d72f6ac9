"""A character as plain text, in the notation of the rules: Architecture IQ+3 [12] - 13."""

from django.utils.translation import gettext as _

from charsheet.characters.display.layout import Layout
from charsheet.wording.labels import CATEGORIES, WHEREABOUTS
from charsheet.wording.numbers import number, text, weight
from rules.gear import Item
from rules.sheet import Sheet
from rules.sheet.attack_lines import AttackLine
from rules.sheet.attributes import AttributeLine
from rules.sheet.items import ItemLine
from rules.sheet.skill_lines import SkillLine
from rules.sheet.traits import TraitLine
from rules.traits import Trait


def stat_block(sheet: Sheet, units: str) -> str:
    layout, profile, physique = Layout(sheet), sheet.character.profile, sheet.physique
    points = {"spent": sheet.points.spent, "budget": sheet.points.budget.value}
    spending = _("%(spent)s of %(budget)s points") % points
    derived = {
        _("Move"): physique.move.value,
        _("Dodge"): physique.dodge.value,
        _("Basic Lift"): weight(physique.basic_lift, units),
        _("Damage"): f"{physique.thrust.short}/{physique.swing.short}",
    }
    secondary = layout.attributes["secondary"] + layout.notable_minor_attributes
    paragraphs = [
        [f"{profile.name} ({spending})", profile.description],
        [
            "; ".join(map(_attribute, layout.attributes["primary"])),
            "; ".join(map(_attribute, secondary)),
            "; ".join(f"{name} {value}" for name, value in derived.items()),
        ],
        *(_section(CATEGORIES[x["category"]], [*map(_trait, x["lines"])]) for x in layout.traits),
        _section(_("Skills"), [*map(_skill, layout.skills)]),
        _section(_("Spells"), [*map(_skill, layout.spells)]),
        _section(_("Attacks"), [*map(_attack, layout.attacks)]),
        _section(_("Equipment"), [_item(line, units) for line in sheet.items.values()]),
    ]
    return "\n\n".join("\n".join(filter(None, lines)) for lines in paragraphs if lines)


def _section(heading: object, lines: list[str]) -> list[str]:
    """Return the lines under their heading, or nothing if there are none."""
    return [str(heading), *lines] if lines else []


def _attribute(line: AttributeLine) -> str:
    return f"{text(line.name)} {number(line.value)} [{line.points.value}]"


def _trait(line: TraitLine) -> str:
    control = _("%(number)s or less") % {"number": line.row.control} if line.row.control else ""
    name = _with_notes(text(line.leveled_name), control, *_modifiers(line.row.entry))
    return f"{name} [{line.points.value}]"


def _skill(line: SkillLine) -> str:
    if line.level is None:
        return f"{text(line.name)} [0]"
    return f"{text(line.name)} {text(line.relative)} [{line.row.points}] - {line.level.value}"


def _attack(line: AttackLine) -> str:
    level = f" - {line.level.value}" if line.level else ""
    damage = f"{line.damage or '–'} {text(line.attack.damage_type)}".strip()
    properties = (text(each.name) for each in line.attack.properties)
    return f"{text(line.name)}{level}: {', '.join([damage, *properties])}"


def _item(line: ItemLine, units: str) -> str:
    count = "" if line.count == 1 else f" ×{number(line.count)}"
    left = WHEREABOUTS["left"] if line.whereabouts == "left" else ""
    notes = (*_modifiers(line.row.entry), weight(line.weight.value, units), left)
    return "  " * line.depth + _with_notes(f"{text(line.name)}{count}", *notes)


def _modifiers(entry: Trait | Item) -> list[str]:
    return [text(each.label) for each in entry.active_modifiers]


def _with_notes(name: str, *notes: object) -> str:
    listed = "; ".join(str(each) for each in notes if each)
    return f"{name} ({listed})" if listed else name
