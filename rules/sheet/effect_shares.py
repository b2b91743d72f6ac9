"""How much each effect moves a figure, however many steps lie between them."""

from collections.abc import Callable, Iterator

from rules.character import with_play
from rules.core.figures import Figure, Number, Part
from rules.sheet import Sheet

_OF_PHYSIQUE = ("move", "dodge", "lifting_st", "striking_st")
_OF_AN_ATTACK = ("level", "parry", "block", "damage_bonus")


def effect_shares(sheet: Sheet, read: Callable[[Sheet], Number | None]) -> list[Part]:
    """Return what each effect adds to the figure that `read` takes from a sheet.

    They are put on one by one, so the shares add up to the difference that they all make.
    """
    if not sheet.plain:
        return []
    play, shares, so_far = sheet.character.play, [], {}
    step, value = sheet, read(sheet.plain)
    last = max((key for key, each in play.effects.items() if each.effect.bonuses), default="")
    for key, active in sorted(play.effects.items()):
        so_far[key] = active
        if not active.effect.bonuses:
            continue
        under = with_play(sheet.character, effects={**so_far})
        step = sheet if key == last else step.after(under)
        before, value = value, read(step)
        if before is not None and value is not None and value != before:
            shares.append(Part("bonus", value - before, active.name))
    return shares


def shares_of_figure(sheet: Sheet, figure: Figure[Number]) -> list[Part]:
    """Return what each effect adds to one of the sheet's own figures."""
    name = next((name for name, each in _figures(sheet) if each is figure), None)

    def read(other: Sheet) -> Number | None:
        found = dict(_figures(other)).get(name or ())
        return found.value if found else None

    return effect_shares(sheet, read) if name else []


def _figures(sheet: Sheet) -> Iterator[tuple[tuple[str, ...], Figure[Number] | None]]:
    """Yield the figures that an effect can move, each with a name that holds on any sheet."""
    yield from ((("attributes", key), line.score) for key, line in sheet.attributes.items())
    yield from ((("skills", key), line.level) for key, line in sheet.skills.items())
    yield from ((("physique", name), getattr(sheet.physique, name)) for name in _OF_PHYSIQUE)
    for key, line in sheet.attacks.items():
        yield from ((("attacks", key, name), getattr(line, name)) for name in _OF_AN_ATTACK)
