"""Conditions and burns, as they were stored before they were effects."""

import pytest

from charsheet.characters.store import diff
from charsheet.formats import values
from rules.character import Character
from rules.combat.state.fight import Fight
from rules.core.refusals import Refusal
from rules.sheet import compute

OLD = {"conditions": ["stunned", "bleeding"], "burns": [{"place": "arm", "turns": 2}]}


def told(play):
    return [(each.name.en, each.place, each.seconds_left) for each in play.effects.values()]


def test_a_character_and_a_copy_in_a_fight_keep_their_conditions_and_burns():
    copy = {"key": "a", "character": 1, "speed": "5", "dx": "10", "draw": 0, "copy": 1, "play": OLD}
    play = values.load(Character, {"play": OLD}).play
    assert told(play) == [("Stunned", "", None), ("Bleeding", "", None), ("Burning", "arm", 2)]
    assert play.conditions == ("stunned",)
    assert values.load(Fight, {"combatants": [copy]}).combatants[0].play == play


def test_an_action_from_before_can_still_be_undone():
    patch = [
        {"path": ["play", "conditions"], "before": ["bleeding"], "after": OLD["conditions"]},
        {"path": ["play", "burns"], "before": [], "after": OLD["burns"]},
    ]
    undone = diff.revert_patch(compute(values.load(Character, {"play": OLD})), patch)
    assert told(undone.play) == [("Bleeding", "", None)]


@pytest.mark.parametrize(
    "play",
    [
        {"conditions": ["sleepy"]},
        {"conditions": "dead"},
        {"conditions": [[]]},
        {"burns": [{"place": "arm"}]},
        {"burns": [{"place": "arm", "turns": -1}]},
        {"conditions": [], "effects": 3},
    ],
)
def test_what_was_malformed_is_still_refused(play):
    with pytest.raises(Refusal, match="field=play"):
        values.load(Character, {"play": play})
