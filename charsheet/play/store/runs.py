"""Automatic moves that follow one another, stored as one `Move` with a patch for each step.

A copy of the fight for each step would grow with the square of the number of combatants.
"""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypedDict

from charsheet.formats import patches, values
from charsheet.play.store.fights import changed_characters
from rules.character import Character
from rules.combat.state.fight import Fight
from rules.combat.state.scene import Scene
from rules.core.refusals import Refusal


class Step(TypedDict):
    """What one automatic roll or choice changed."""

    fight: list[patches.Edit]
    # By the id of each character that isn't a copy.
    sheets: dict[str, list[patches.Edit]]
    # How many events it added to the log.
    events: int


def steps_between(scenes: Sequence[Scene]) -> list[Step]:
    """Return the step from each scene to the next."""
    return [_step(before, after) for before, after in pairwise(scenes)]


def fight_before(step: Step, fight: Fight) -> Fight:
    """Return a fight as it was before the step that led to it."""
    everyone = {each.key for each in fight.combatants}
    try:
        document = patches.apply(_fight_document(fight, everyone), step["fight"], "before")
        combatants = [document["combatants"][key] for key in document.pop("order")]
    except KeyError as error:
        # Its character has left the campaign since.
        raise Refusal("changed_since") from error
    return values.load(Fight, document | {"combatants": combatants})


def _step(before: Scene, after: Scene) -> Step:
    touched = {
        key for key, was in before.combatants.items() if after.combatants.get(key) is not was
    }
    characters = {each.character: before.sheets[key] for key, each in before.combatants.items()}
    return Step(
        fight=patches.diff(*(_fight_document(each.fight, touched) for each in (before, after))),
        sheets={
            str(pk): patches.diff(_play_document(characters[pk].character), _play_document(new))
            for pk, new in changed_characters(before, after).items()
        },
        events=len(after.events),
    )


def _fight_document(fight: Fight, keys: Container[str]) -> patches.Document:
    """Return a fight as JSON, with the combatants in `keys` by key, so that patches stay small."""
    document: patches.Document = values.dump(replace(fight, combatants=()))
    return document | {
        "order": [each.key for each in fight.combatants],
        "combatants": {c.key: values.dump(c) for c in fight.combatants if c.key in keys},
    }


def _play_document(character: Character) -> patches.Document:
    return {"play": values.dump(character.play, defaults=True)}
