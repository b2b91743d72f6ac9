from charsheet.characters.display.stat_block import stat_block
from rules.character import Build, Character, Profile
from rules.core.text import Text
from rules.entries import EntryModifier
from rules.sheet import compute
from rules.traits import Trait, TraitRow
from tests.pages import select, texts


def test_the_stat_block_uses_the_notation_of_the_rules(client, builder):
    architecture = builder.add("skills", "architecture")
    builder.post(f"skills/{architecture}/points/", value="12")
    builder.add("traits", "curious")
    builder.post(f"traits/{builder.add('traits', 'ally')}/control/", value="15")
    client.post("/language/", {"language": "es"})
    lines = select(builder.get("text/"), "#stat-block")[0].text().splitlines()
    assert "Arquitectura IQ+3 [12] - 13" in lines
    assert "Curioso (12 o menos) [-5]" in lines
    assert "Aliado (15 o menos) [15]" in lines
    assert "FUE 10 [0]; DES 10 [0]; IQ 10 [0]; SAL 10 [0]" in lines


def test_the_stat_block_has_the_modifiers_that_are_on():
    modifiers = (
        EntryModifier(name=Text("Winged"), cost="-25%"),
        EntryModifier(name=Text("Space"), cost="+50%", enabled=False),
    )
    flight = TraitRow(entry=Trait(name=Text("Flight"), cost=40, modifiers=modifiers))
    sheet = compute(Character(Profile("Ada"), Build(traits={"a": flight})))
    assert "Flight (Winged (-25%)) [30]" in stat_block(sheet, "metric").splitlines()


def test_the_stat_block_marks_gear_that_was_left_behind(builder):
    builder.add("items", "dagger")
    builder.post(f"items/{builder.add('items', 'torch')}/put/", value="left")
    *_, dagger, torch = select(builder.get("text/"), "#stat-block")[0].text().splitlines()
    assert torch.endswith("kg; Left behind)")
    assert dagger.endswith("kg)")


def test_the_printout_lists_skills_on_the_chosen_paper(builder):
    builder.add("skills", "knife")
    response = builder.get("print/", paper="letter")
    assert select(response, "body.letter")
    assert texts(response, ".halves tbody tr") == ["Knife DX+0[1] 1050.0%"]
