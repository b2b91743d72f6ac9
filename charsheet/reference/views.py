"""Tables of the rules, generated from the code that applies them."""

from decimal import Decimal

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from charsheet.wording.optional_rules import OPTIONAL_RULES
from rules import attributes, dice, skills, traits
from rules.attributes import strength
from rules.character.postures import POSTURES
from rules.combat.rolls import optional_rules
from rules.combat.turns.maneuvers import MANEUVERS
from rules.edits import spells
from rules.weapons.properties import UNIVERSAL

RANGES = (*optional_rules.RANGE_STEPS, *(10 * step for step in optional_rules.RANGE_STEPS))


@login_not_required
@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    misfortunes = range(dice.MAX_MISFORTUNE + 1)
    context = {
        "difficulties": skills.DIFFICULTIES,
        "costs": [
            (level, [_skill_cost(difficulty, level) for difficulty in skills.DIFFICULTIES])
            for level in range(skills.lowest_level("VH"), 6)
        ],
        "points_per_level": skills.POINTS_PER_LEVEL,
        "defaults": [skills.usual_defaults("", difficulty) for difficulty in skills.DIFFICULTIES],
        "misfortunes": misfortunes,
        "odds": [
            (level, [dice.success_chance(level, misfortune) for misfortune in misfortunes])
            for level in range(3, dice.ALWAYS_FAILS)
        ],
        "attributes": attributes.STANDARD_ATTRIBUTES,
        "maneuvers": MANEUVERS.values(),
        "postures": POSTURES.values(),
        "properties": UNIVERSAL.values(),
        "discounts": [(level, spells.discount_at(level)) for level in range(10, 31, 5)],
        "optional": OPTIONAL_RULES.values(),
        "ranges": [(metres, optional_rules.range_penalty(Decimal(metres))) for metres in RANGES],
        "controls": traits.CONTROL_NUMBERS,
        "strengths": [
            (st, strength.thrust(st), strength.swing(st), strength.basic_lift(st))
            for st in range(6, 21)
        ],
    }
    return render(request, "reference/reference.html", context)


def _skill_cost(difficulty: str, level: int) -> int | None:
    """Return the points for a relative level, or None if it is below the cost table."""
    return skills.cost(difficulty, level) if level >= skills.lowest_level(difficulty) else None
