"""A fight together with its combatants' sheets, and what has happened in it so far."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from rules.character import Character, PlayState
from rules.combat.state.events import Event, roll_event
from rules.combat.state.fight import AnyStep, Combatant, Fight, Stance
from rules.core.figures import Part
from rules.core.refusals import Refusal
from rules.core.text import Text
from rules.dice.rolls import Check, Roll
from rules.sheet import Sheet


@dataclass(frozen=True)
class Scene:
    """A fight with its sheets and new log events: what each move takes and returns."""

    fight: Fight
    # By the key of the combatant.
    sheets: Mapping[str, Sheet]
    events: tuple[Event, ...] = ()
    # Names that are known in both languages, by the id of the character, and the one to read.
    translations: Mapping[int, Text] = field(default_factory=dict)
    language: str = "en"

    @cached_property
    def combatants(self) -> dict[str, Combatant]:
        return {each.key: each for each in self.fight.combatants}

    def combatant(self, key: str) -> Combatant:
        if key not in self.combatants:
            raise Refusal("not_in_the_fight")
        return self.combatants[key]

    def shared_name(self, key: str, language: str = "") -> str:
        """Return a combatant's name without its number."""
        known = self.translations.get(self.combatants[key].character)
        if known is None:
            return self.sheets[key].character.profile.name
        return known.read(language or self.language)

    def name(self, key: str, language: str = "") -> str:
        """Return a combatant's name, numbered if it is a copy, but for a lone first one."""
        name, own = self.shared_name(key, language), self.combatants[key]
        others = (each for each in self.fight.combatants if each is not own)
        is_alone = own.copy == 1 and all(each.character != own.character for each in others)
        return f"{name} {own.copy}" if own.copy and not is_alone else name

    def name_in_both(self, key: str) -> Text:
        return Text(self.name(key, "en"), self.name(key, "es"))

    def stance(self, key: str) -> Stance:
        return self.combatants[key].stance

    def play(self, key: str) -> PlayState:
        return self.sheets[key].character.play

    def shock(self, key: str) -> Part:
        """Return a combatant's shock penalty, which is felt on their own turn only."""
        is_acting = self.fight.acting and self.fight.acting.combatant == key
        return Part("shock", self.combatants[key].shock if is_acting else 0)

    def hide_if_npc(self, key: str) -> Literal["", "all"]:
        """Return the `Event.hidden` that keeps a whole event from players, if it is an NPC's."""
        return "all" if self.combatants[key].npc else ""

    def mask_if_npc(self, *keys: str) -> Literal["", "figures"]:
        """Return the `Event.hidden` that masks an event's numbers, if any of them is an NPC."""
        return "figures" if any(self.combatants[key].npc for key in keys) else ""

    def with_fight(self, **changes: Any) -> "Scene":
        return replace(self, fight=replace(self.fight, **changes))

    def with_turn(self, **changes: Any) -> "Scene":
        name = "interruption" if self.fight.interruption else "turn"
        return self.with_fight(**{name: replace(getattr(self.fight, name), **changes)})

    def with_combatant(self, key: str, **changes: Any) -> "Scene":
        changed = (replace(c, **changes) if c.key == key else c for c in self.fight.combatants)
        return self.with_fight(combatants=tuple(changed))

    def with_stance(self, key: str, **changes: Any) -> "Scene":
        return self.with_combatant(key, stance=replace(self.stance(key), **changes))

    def with_character(self, key: str, character: Character) -> "Scene":
        if character == self.sheets[key].character:
            return self
        scene = replace(self, sheets={**self.sheets, key: self.sheets[key].after(character)})
        return scene.with_combatant(key, play=character.play) if self.combatant(key).copy else scene

    def push(self, *steps: AnyStep) -> "Scene":
        """Add steps in front of those that are already waiting."""
        return self.with_fight(steps=(*steps, *self.fight.steps))

    def log(self, code: str, who: str = "", whom: str = "", **facts: Any) -> "Scene":
        """Add an event to the log. `who` and `whom` are the keys of combatants."""
        event = Event(code, who and self.name(who), whom and self.name(whom), **facts)
        return self.log_events([event], who, whom)

    def log_roll(self, code: str, who: str, check: Check, roll: Roll, whom: str = "") -> "Scene":
        own, other = self.combatants[who], whom and self.name(whom)
        event = roll_event(code, self.name(who), own.character, check, roll, own.npc, other)
        return self.log_events([event], who, whom)

    def log_events(self, events: Iterable[Event], *about: str) -> "Scene":
        """Add events to the log, with both names of the creatures that they are about."""
        known = (k for k in about if k and self.combatants[k].character in self.translations)
        if names := tuple(map(self.name_in_both, known)):
            events = (replace(each, names=names) for each in events)
        return replace(self, events=(*self.events, *events))


def combatant_sheet(combatant: Combatant, own: Sheet) -> Sheet:
    """Return `own`, its character's sheet, with the combatant's play state if it is a copy."""
    play = combatant.play
    return own if play is None else own.after(replace(own.character, play=play))
