"""A line's figures as short phrases, wherever it is shown."""

from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, ngettext

from charsheet.wording.numbers import length, number, percent, rounded, text
from rules.dice import success_chance
from rules.sheet.attack_lines import AttackLine
from rules.sheet.skill_lines import SkillLine, Upgrade
from rules.traits import Trait


def damage(line: AttackLine) -> SafeString:
    if line.item and line.item.broken:
        return SafeString("<b>≤ 1</b>")
    fragments = f" [{line.fragments} {line.attack.fragment_type}]" if line.fragments else ""
    kind = text(line.attack.damage_type) + fragments
    return format_html("<b>{}</b> <small>{}</small>", line.damage or "–", kind)


def distance(line: AttackLine, units: str) -> str:
    """Return an attack's reach, its range, or both."""
    reach = "" if line.attack.ranged else line.attack.reach
    reach = reach if line.reach is None else length(line.reach, units)
    carry = "" if line.range is None else length(line.range, units)
    if carry and line.half_range:
        carry = f"{number(rounded(line.half_range, 2))}/{carry}"
    return " / ".join(filter(None, (reach, carry)))


def next_level(line: SkillLine, language: str = "") -> str:
    """Say what a skill's next level costs and gains, such as "+2 points: 50.0% → 62.5%"."""
    level = line.level.value if line.level else None
    language = language or get_language()
    return _next_level(language, level, line.upgrade, line.spare_points, not line.row.points)


@lru_cache(maxsize=1024)
def _next_level(
    language: str, level: int | None, upgrade: Upgrade | None, spare: int, untrained: bool
) -> str:
    """Build the text for `next_level`. `language` is only there to key the cache."""
    if upgrade is None:
        words = gettext("Nothing to build on") if level is None else gettext("At its limit")
    else:
        points = ngettext("+%(count)s point", "+%(count)s points", upgrade.points)
        chance = None if level is None else success_chance(level)
        gain = f"{percent(chance) if chance else '–'} → {percent(upgrade.chance)}"
        gain = f"{level} → {upgrade.level}" if chance == upgrade.chance else gain
        words = f"{points % {'count': upgrade.points}}: {gain}"
    if spare:
        left = ngettext("%(count)s spare point", "%(count)s spare points", spare)
        return f"{words} · {left % {'count': spare}}"
    return f"{words} · {gettext('Untrained')}" if untrained else words


def trait_cost(trait: Trait) -> str:
    if trait.cost_per_level is None:
        return f"[{number(trait.cost)}]"
    each = gettext("%(cost)s a level") % {"cost": number(trait.cost_per_level)}
    return f"[{number(trait.cost)} + {each}]" if trait.cost else f"[{each}]"
