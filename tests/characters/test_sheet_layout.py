"""What the sheet and the printout show of spells, equipment and the body."""

from dataclasses import replace
from functools import partial

from charsheet.characters.services import actions
from charsheet.wording.purposes import PURPOSES
from rules.attributes import STANDARD_ATTRIBUTES
from rules.attributes.body import HUMANOID
from rules.edits import character, rows
from tests.pages import select, shown, texts


def test_every_standard_attribute_and_figure_says_what_it_does(builder):
    figures = ["move", "dodge", "lift", "damage", "load", "protection", "points"]
    paths = {each.id: f"attributes/{each.id}/" for each in STANDARD_ATTRIBUTES}
    for id, path in (paths | {each: f"{each}/" for each in figures}).items():
        assert str(PURPOSES[id]) in texts(builder.get(path), "p")


def test_an_item_is_one_line_with_its_price(builder):
    builder.add("items", "arrows")
    key = builder.add("items", "mail-hauberk")
    assert texts(builder.get(), ".item summary") == [
        "Arrows ×20 1 kg $20",
        "Mail Hauberk Worn 11 kg $420",
    ]
    builder.post(f"items/{key}/put/", value="left")
    assert "Left behind" in shown(builder.get(), f"#at-{key} summary")


def test_the_body_shows_dr_and_wounds(builder):
    builder.add("items", "greaves")
    builder.post("play/injure/", damage=4, place="arm")
    for page in (builder.get(), builder.client.get(f"{builder.url}play/")):
        assert texts(page, "#dr li") == ["Skull 2", "Arms −4 HP 0", "Legs 3"]
        assert len(select(page, ".body .wounded")) == 1


def test_another_body_is_listed_and_not_drawn(builder, user):
    tailed = (*HUMANOID, replace(HUMANOID[0], id="tail", rolls=()))
    actions.change(user=user, pk=builder.record.pk, edit=partial(character.set_rules, body=tailed))
    assert (len(select(builder.get(), "#dr li")), select(builder.get(), ".body svg")) == (2, [])


def test_spells_have_a_search_and_columns_of_their_own(builder):
    assert not select(builder.get("pick/skills/", q="stealth", spells=1), ".listing")
    builder.add("skills", "beetle-coat")
    assert texts(builder.get(), ".spell .fact") == ["3", "1 s"]
    assert not select(builder.get(), "#skills .label")


def test_the_printout_has_a_table_of_spells_and_the_notes_of_items(builder, user):
    builder.add("skills", "beetle-coat")
    key = builder.add("items", "lantern")
    noted = partial(rows.update, section="items", key=key, notes="Oil for two nights")
    actions.change(user=user, pk=builder.record.pk, edit=noted)
    page = builder.client.get(f"{builder.url}print/")
    cost, _, time, duration, *_ = texts(page, "#spells tbody td")
    assert (cost, time, duration) == ("3", "1 s", "1 min")
    assert "Oil for two nights" in shown(page, ".packing-list")
