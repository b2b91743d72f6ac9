from django import template

from charsheet.formats.effect_notation import write_effect
from charsheet.wording.numbers import text
from rules.character.effects import CONDITIONS
from rules.core.figures import Figure, Number, Part
from rules.entries.effects import Effect
from rules.sheet import Sheet
from rules.sheet.effect_shares import shares_of_figure

register = template.Library()


@register.filter
def summary(effect: Effect) -> str:
    """What an effect does, or else what its description says."""
    if effect in CONDITIONS.values():
        return ""
    return text(write_effect(effect) or effect.description)


@register.filter
def effects_on(sheet: Sheet, figure: Figure[Number]) -> list[Part]:
    """What effects add to a figure, where its own parts don't say so already."""
    shares = shares_of_figure(sheet, figure) if sheet and sheet.plain else []
    return [] if all(each in figure.parts for each in shares) else shares
