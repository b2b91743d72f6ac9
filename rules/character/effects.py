"""An effect that is on a character, and the effects that the rules themselves put on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.core.durations import MINUTE
from rules.core.limits import MEASURE, Count, Name
from rules.core.text import NO_TEXT, Text
from rules.entries.effects import Effect, Repeat

# A character is under each at most once, with its id for a key.
CONDITIONS = {
    each.id: each
    for each in (
        Effect(id="stunned", name=Text("Stunned", "Conmocionado"), condition="stunned"),
        Effect(id="bleeding", name=Text("Bleeding", "Hemorragia")),
        Effect(id="bruised", name=Text("Bruised", "Contusionado")),
        Effect(id="fractured", name=Text("Fractured", "Fracturado")),
        # Its time runs only at more than 0 HP.
        Effect(
            id="unconscious",
            name=Text("Unconscious", "Inconsciente"),
            condition="unconscious",
            seconds=15 * MINUTE,
        ),
        Effect(id="dead", name=Text("Dead", "Muerto"), condition="dead"),
    )
}
BURN_SIDES = 4
BURNING = Effect(
    id="burning",
    name=Text("Burning", "Ardiendo"),
    repeat=Repeat(amount=f"1d{BURN_SIDES}", every=1),
    seconds=3,
)


@dataclass(frozen=True)
class ActiveEffect:
    """A character's own copy of an effect, where it came from, and how long it has been on."""

    effect: Effect
    # The name of the spell or the item that gave it.
    source: Text = NO_TEXT
    # The id of the character whose spell or item that was. Its player may end the effect.
    giver: Count | None = None
    # The `spell_key` of the giver's kept-up spell that it lasts as long as.
    spell: Name = ""
    # The hit location that a fire is on. Its injury is noted there as a burn.
    place: Name = ""
    elapsed: Count = 0

    @property
    def name(self) -> Text:
        return self.effect.name

    @property
    def origin(self) -> Text:
        """Its source, or else its own name. Of two with one origin, the stronger counts."""
        return self.source or self.effect.name

    @property
    def is_fire(self) -> bool:
        return self.effect.id == BURNING.id

    @property
    def seconds_left(self) -> int | None:
        """The time until it ends, or until the upkeep of its spell next falls due."""
        seconds = self.effect.seconds
        return seconds and seconds - self.elapsed % seconds

    @property
    def seconds_to_repeat(self) -> int | None:
        """The time until it next injures or heals."""
        repeat = self.effect.repeat
        return repeat.every - self.elapsed % repeat.every if repeat else None

    def after(self, seconds: int) -> "ActiveEffect":
        """Return it that much later. One with no duration and no repeat keeps no time."""
        if not (self.effect.seconds or self.effect.repeat):
            return self
        return replace(self, elapsed=min(self.elapsed + seconds, MEASURE))


def spell_key(kept: str, copy: int) -> str:
    """Return what an effect knows a kept-up spell by. An NPC's numbered copies share one id."""
    return f"{kept} #{copy}" if copy else kept


def fire(place: str, turns: int) -> ActiveEffect:
    return ActiveEffect(replace(BURNING, seconds=turns), place=place)


def repeats_that_count(effects: Mapping[str, ActiveEffect]) -> dict[str, Repeat]:
    """Return what repeats, by key. Fires add up; of others from one source, the stronger counts."""
    strongest: dict[object, tuple[str, Repeat]] = {}
    for key, active in sorted(effects.items()):
        if repeat := active.effect.repeat:
            kind = key if active.is_fire else (active.origin, repeat.pool, repeat.heals)
            if kind not in strongest or _rate(repeat) > _rate(strongest[kind][1]):
                strongest[kind] = key, repeat
    return dict(strongest.values())


def visible(effects: Mapping[str, ActiveEffect]) -> Iterable[tuple[str, ActiveEffect]]:
    """Return the effects that show, each with its key. The dead show nothing else."""
    dead = [(key, each) for key, each in effects.items() if each.effect.condition == "dead"]
    return dead or sorted(effects.items(), key=lambda pair: (not pair[1].effect.condition, pair[0]))


def _rate(repeat: Repeat) -> Fraction:
    return repeat.dice.mean / repeat.every
