"""What GCS files may hold, though few do."""

import pytest

from charsheet.formats.character_file import read_character
from charsheet.ui.wording import explain
from rules.refusals import Refusal
from tests.formats.gcs import (
    figures,
    from_skill,
    gear,
    granting,
    is_,
    modifier,
    row,
    sheet_file,
    skill,
    weapon,
)
from tests.formats.test_gcs_engine import attributes, levels


def test_fractional_and_negative_figures():
    assert figures("traits", "points", traits=[row("t", "Half", base_points=2.5)]) == [3]
    odd = [gear("Balloon", base_weight="-5 lb", base_value=".5")]
    assert [figures("equipment", f, equipment=odd) for f in ("weight_kg", "value")] == [[0], [0.5]]


def test_a_default_from_any_other_specialization():
    others = from_skill("Guns", -2, specialization={"compare": "is_not", "qualifier": "Rifle"})
    rifle = skill("Guns", points=0, specialization="Rifle", defaults=[others])
    assert levels(skill("Guns", points=20, specialization="Pistol"), rifle) == [15, 13]


def test_a_chosen_default_that_is_no_longer_offered_is_dropped():
    stale = skill(
        "Sabre", defaults=[{"type": "dx", "modifier": -5}], defaulted_from=from_skill("Sword", -1)
    )
    assert levels(skill("Sword", points=20), stale) == [15, 9]


def test_granted_points_count_as_training():
    gift = granting({"type": "skill_point_bonus", "name": is_("Sword"), "amount": 4})
    sabre = skill("Sabre", points=0, defaults=[from_skill("Sword", -2)])
    assert levels(skill("Sword", points=0), sabre, traits=[gift]) == [11, 9]


def test_a_modifier_that_follows_a_trait_at_level_0_adds_nothing():
    following = [modifier("50%", use_level_from_trait=True)]
    assert figures(
        "traits",
        "points",
        traits=[row("t", "T", base_points=10, can_level=True, modifiers=following)],
    ) == [10]


def test_size_remainders_and_roots_in_formulas():
    formulas = attributes(a="$sm * 2", b="-7 % 4", c="Math.sqrt(17)")
    assert figures("attributes", "value", profile={"SM": 3}, settings=formulas) == [6, -3, 4]


@pytest.mark.parametrize(
    ("damage", "written"),
    [({"base": "6d×10"}, "6dx10"), ({"st": "tk_thr", "base": "1", "type": "cr"}, "tk_thr 1 cr")],
)
def test_damage_that_cannot_be_worked_out_shows_as_written(damage, written):
    assert figures("weapons", "damage", traits=[row("t", "T", weapons=[weapon(damage)])]) == [
        written
    ]


def test_what_would_change_figures_and_is_not_applied_is_reported():
    moody = row("t", "Moody", cr_adj="reaction_penalty", local_notes="Often <script>x</script>")
    read = read_character(sheet_file(traits=[moody], bought={"luck": 2}))
    assert [each.arguments["what"] for each in read.unsupported] == [
        "script in local_notes",
        "cr_adj",
        "luck",
    ]
    assert read.character.build.traits[moody["id"]].entry.description.en == "Often"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'<?xml version="1.0"?><character version="3"/>', "Open it in a current GCS"),
        (b'{"version": 5, "id": "B1234", "traits": []}', "a GCS template"),
        (sheet_file(traits=[row("t", "Huge", base_points=10**9)]), "In “Huge”"),
    ],
)
def test_a_refusal_says_what_to_do_or_where_to_look(content, message):
    with pytest.raises(Refusal) as refused:
        read_character(content)
    assert message in explain(refused.value)
