import pytest

from charsheet.supplements.models import Entry
from tests.pages import HTMX, select, shown, texts
from tests.play.fights import equip, send
from tests.play.test_rolls import log_of, roll
from tests.rules.fights import fighter, spell


def found(builder, typed):
    return texts(builder.get("play/roll/", q=typed), ".result")


def roll_first(builder, typed, **changes):
    link = select(builder.get("play/roll/", q=typed), ".result")[0].attributes["href"]
    return send(builder.client, builder.client.get(link, headers=HTMX), "form.stack", **changes)


def test_a_skill_that_was_never_learned_is_rolled_at_its_default(builder):
    builder.post("attributes/dx/level/", value="12")
    # Stealth is DX/A, so untrained it is DX-5.
    assert found(builder, "stealth") == ["Stealth Untrained · 7 · 16.2%"]
    told = shown(roll_first(builder, "sigilo", dice="7"), "#result")
    assert told == "Bruna rolls Stealth Success 7 against 7, margin +0"


def test_a_learned_skill_is_found_once_at_its_level(builder):
    builder.add("skills", "stealth")
    assert found(builder, "stealth") == ["Stealth 9 · 37.5%"]


@pytest.mark.parametrize(
    ("typed", "first"), [("st", "ST 10"), ("dexterity", "DX 10"), ("dod", "Dodge 8")]
)
def test_attributes_and_dodge_are_found_by_any_name(builder, typed, first):
    assert found(builder, typed)[0].startswith(first)
    assert select(roll_first(builder, typed, dice="10"), "#result")


def test_a_spell_is_cast_and_paid_for(builder):
    equip(builder, fighter(skills=[spell()]))
    assert "Bruna pays 3 FP" in shown(roll_first(builder, "bolt", dice="10"), "#result")


@pytest.mark.parametrize(
    ("typed", "dice", "told"),
    [("2D6 + 1", "3 4", "2d6+1: 8"), ("d20", "17", "1d20: 17"), ("1d-3", "1", "1d6-3: -2")],
)
def test_dice_are_rolled_into_the_log(table, typed, dice, told):
    roll_first(table.player, typed, dice=dice)
    assert log_of(table, table.gm)[0].startswith(f"Bruna rolls {told}")


def test_an_empty_box_offers_the_usual_dice(builder):
    assert found(builder, "") == ["1d6", "2d6", "3d6"]
    assert select(roll(builder, "dice/1d6"), "#result .dice b")


@pytest.mark.parametrize(
    "path", ["dice/999d6", "dice/sw+1", "dice/x", "untrained/0", "untrained/x"]
)
def test_what_cannot_be_rolled_says_so(builder, path):
    assert shown(builder.get(f"play/roll/{path}/"), "h2") == "Can't be rolled"


def test_only_the_campaigns_supplements_are_searched(table):
    stealth = Entry.objects.get(key="stealth")
    table.campaign.supplements.clear()
    assert found(table.player, "stealth") == []
    assert not select(table.player.get(f"play/roll/untrained/{stealth.pk}/"), "form.stack")
