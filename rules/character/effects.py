"""An effect that is on a character."""

from dataclasses import dataclass

from rules.core.limits import Count, Name
from rules.core.text import NO_TEXT, Text
from rules.entries.effects import Effect


@dataclass(frozen=True)
class ActiveEffect:
    """A character's own copy of an effect, where it came from, and how long it has been on."""

    effect: Effect
    # The name of the spell or the item that gave it.
    source: Text = NO_TEXT
    # The id of the character whose spell or item that was. Its player may end the effect.
    giver: Count | None = None
    # The key, among the giver's kept-up spells, of the one that it lasts as long as.
    spell: Name = ""
    # The hit location that it is on, as a fire is.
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
    def seconds_left(self) -> int | None:
        """The time until it ends, or until the upkeep of its spell next falls due."""
        seconds = self.effect.seconds
        return seconds and seconds - self.elapsed % seconds
