"""Each kind of step has a type. What the first release stored still opens."""

import json
from pathlib import Path

import pytest

from charsheet.formats import values
from rules.combat.state.fight import Fight, Step

CHECK = {"name": {"en": "Sword"}, "parts": [["attribute", 12, {"en": "Sword"}]]}
STRIKE = {"attacker": "a", "target": "b", "name": {"en": "Sword"}, "attack": {}, "check": CHECK}
# What the first release wrote for each kind, beside the kind and the actor.
STORED = {
    **{kind: {"strike": STRIKE} for kind in ("area", "strike", "place", "damage")},
    "defense": {"strike": STRIKE, "tried": "dodge"},
    "feint": {"foe": "b", "check": CHECK},
    "resist": {"foe": "b", "margin": 3},
    "burn": {"place": "torso"},
    **{kind: {} for kind in ("stay_conscious", "survive", "keep_aim", "keep_concentration")},
}
SCHEMAS = json.loads((Path(__file__).parents[1] / "released/1/schemas.json").read_text())


@pytest.mark.parametrize("kind", SCHEMAS["$defs"]["Step"]["properties"]["kind"]["enum"])
def test_a_stored_step_opens_and_is_stored_again_as_it_was(kind):
    stored = {"steps": [{"kind": kind, "actor": "a", **STORED[kind]}]}
    fight = values.load(Fight, stored)
    assert (values.dump(fight), type(fight.steps[0]) is Step) == (stored, False)
