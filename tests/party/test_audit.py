"""Containers and a sheet's own rules hide nothing from a campaign's limits, or from its GM."""

from dataclasses import fields, replace

import pytest

from charsheet.characters.services.actions import change
from charsheet.party.display.house_rules_text import FIELDS
from charsheet.supplements.services import editing
from rules.attributes import STANDARD_ATTRIBUTES, Attribute
from rules.attributes.body import Place
from rules.catalogue.supplements import Supplement
from rules.character import Ruleset
from rules.core.text import Text
from rules.edits.character import set_rules
from rules.traits import Trait
from tests.pages import shown, texts

DWARF = Trait(
    id="dwarf",
    name=Text("Dwarf"),
    container="ancestry",
    contents=(
        Trait(id="tough", name=Text("Tough"), cost=25),
        Trait(id="stubborn", name=Text("Stubborn"), cost=-15),
    ),
)


def define(player, name, inside="", **fields):
    assert player.edit("define/traits/", name=name, **fields).status_code == 200
    key = list(player.sheet.character.build.traits)[-1]
    if inside:
        assert player.post(f"traits/{key}/pack/", container=inside).status_code == 200
    return key


def allow_dwarves(table):
    supplement = Supplement(name=Text("Folk"), traits=(DWARF,))
    folk = editing.create(owner=table.gm_member.user, supplement=supplement)
    table.gm.post(f"{table.url}allow/{folk.slug}/")


@pytest.mark.parametrize("kind", ["meta_trait", "ancestry", "attributes", "group"])
def test_a_container_frees_no_held_points(table, kind):
    table.approve()
    box = define(table.as_gm, "Box", container=kind)
    define(table.as_gm, "Curse", box, cost="-15")
    define(table.as_gm, "Gift", box, cost="16")
    assert (table.player.sheet.points.withheld, table.player.sheet.points.unspent) == (15, 84)
    table.approve()
    assert table.player.sheet.points.unspent == 99


@pytest.mark.parametrize("kind", ["meta_trait", "ancestry", "attributes", "alternatives"])
def test_a_container_gets_round_no_limit(table, kind):
    table.send("settings/", disadvantage_limit="10", quirk_limit="0")
    box = define(table.player, "Box", container=kind)
    for name, cost in (("Curse", -15), ("Gift", 16), ("Tic", -1)):
        define(table.player, name, box, cost=cost)
    assert texts(table.review(), "#unwaived .words") == [
        "Disadvantages give 15 points, and the limit is 10.",
        "Quirks: 1, and the limit is 0.",
    ]


def test_an_ancestry_counts_at_its_net_cost_while_it_is_as_its_catalogue_has_it(table):
    allow_dwarves(table)
    table.send("settings/", disadvantage_limit="10")
    table.approve()
    player = table.player
    player.add("traits", "dwarf")
    assert (player.sheet.points.unspent, player.sheet.problems) == (90, ())
    tough = next(key for key, line in player.sheet.traits.items() if line.name.en == "Tough")
    assert "the limit is 10" in shown(player.post(f"traits/{tough}/remove/"), ".refusal")


def test_a_home_made_meta_trait_counts_at_its_net_cost_once_approved(table):
    box = define(table.player, "Box", container="meta_trait")
    define(table.player, "Curse", box, cost="-15")
    define(table.player, "Gift", box, cost="16")
    table.approve()
    table.send("settings/", disadvantage_limit="10")
    assert table.player.sheet.problems == ()


def with_attribute(table, id, **changes):
    attributes = tuple(replace(a, **changes) if a.id == id else a for a in STANDARD_ATTRIBUTES)
    record = table.player.record
    change(user=record.owner, pk=record.pk, edit=lambda own: set_rules(own, attributes=attributes))


def test_dx_is_capped_whatever_the_sheet_calls_it(table):
    table.send("settings/", attribute_cap="12")
    with_attribute(table, "dx", group="secondary")
    table.player.post("attributes/dx/level/", value="13")
    assert texts(table.review(), "#unwaived .words, #findings small") == [
        "DX is above the campaign's cap of 12.",
        "DX: Group Primary → Secondary",
    ]


def test_the_audit_names_missing_thresholds(table):
    with_attribute(table, "hp", thresholds=())
    assert shown(table.review(), "#audit small") == "HP: Thresholds ≤ 3 (½ Dodge, ½ Move) → –"


def test_the_audit_has_words_for_every_field_that_changes_a_figure():
    names = {each.name for kind in (Ruleset, Attribute, Place) for each in fields(kind)}
    assert names - FIELDS.keys() == {"id", "full_name", "attributes", "body", "kept"}


def test_one_alternative_is_not_swapped_for_another_with_held_points(table):
    player = table.as_gm
    box = define(player, "Powers", container="alternatives")
    flight = define(player, "Flight", box, cost="100")
    table.approve()
    player.post(f"traits/{flight}/remove/")
    warp = define(player, "Warp", box)
    assert player.edit(f"traits/{warp}/edit/", cost="100").status_code == 422
    assert player.sheet.points.withheld == 100


def test_an_ancestry_whose_traits_became_others_is_looked_into(table):
    allow_dwarves(table)
    table.send("settings/", disadvantage_limit="10")
    table.player.add("traits", "dwarf")
    stubborn = next(
        k for k, line in table.player.sheet.traits.items() if line.name.en == "Stubborn"
    )
    table.player.edit(f"traits/{stubborn}/edit/", name="Nothing bad")
    assert [each.code for each in table.player.sheet.problems] == ["over_disadvantage_limit"]
