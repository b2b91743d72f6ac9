"""A form that was opened before somebody else's save never undoes it unsaid."""

import json
from dataclasses import replace
from decimal import Decimal

import pytest

from charsheet.campaigns.models import Campaign
from charsheet.characters.models import Kind
from charsheet.supplements import store
from charsheet.supplements.services import editing
from charsheet.ui.record_forms import RecordForm
from rules.catalogue.supplements import Supplement
from rules.catalogue.templates.template import Template
from rules.core.text import Text
from rules.gear import Item
from rules.traits import Trait, TraitRow
from rules.weapons.attacks import Attack
from rules.weapons.qualities import Material
from tests.factories import CharacterFactory
from tests.pages import form_values, shown, texts

AXE = Item(
    id="axe",
    name=Text(es="Hacha"),
    kind="weapon",
    price=Decimal(100),
    material=Text(es="Hierro"),
    attacks=(Attack(usage=Text("Swung")), Attack(usage=Text("Thrown"), damage="1d4")),
)
GIFTS = {x: TraitRow(entry=Trait(name=Text(x), cost=5), position=at) for at, x in enumerate("ABC")}
FORGE = Supplement(
    name=Text("Forge"),
    materials=tuple(
        Material(Text(es=name), quality)
        for quality, name in enumerate(("Madera", "Hierro", "Acero"), start=1)
    ),
    items=(AXE,),
    templates=(Template(id="smith", name=Text("Smith"), traits=GIFTS),),
)


class Tab:
    """A page with a form, which stays open until it is sent."""

    def __init__(self, client, url, selector="form.stack"):
        self.client, self.url, self.selector = client, url, selector
        self.page = client.get(url)

    @property
    def values(self):
        return form_values(self.page, self.selector)

    def send(self, **changes):
        typed = {name.replace("__", "-"): value for name, value in changes.items()}
        # A browser gets a new CSRF token with each page, and so a new request key.
        self.page = self.client.post(self.url, self.values | typed)
        return self.page

    def save(self, **changes):
        assert self.send(**changes).status_code == 302, texts(self.page, ".refusal")

    def refusal(self, **changes):
        return shown(self.send(**changes), ".refusal")


def two_tabs(*args):
    return Tab(*args), Tab(*args)


@pytest.fixture
def forge(user):
    return editing.create(owner=user, supplement=FORGE)


def axe_of(forge):
    return forge.entries.select_related("supplement").get(key="axe")


def axe_now(forge):
    forge = type(forge).objects.get(pk=forge.pk)
    return axe_of(forge).value


def materials_of(forge):
    forge = type(forge).objects.get(pk=forge.pk)
    return [(each.name.es, each.quality) for each in store.load(forge).materials]


def campaign_of(table):
    return Campaign.objects.get(pk=table.campaign.pk)


def test_settings_that_were_left_alone_keep_the_other_gms_values(table):
    mine, theirs = two_tabs(table.gm, table.url + "settings/")
    theirs.save(starting_points=120, starting_money=500, open_sheets="on")
    mine.save(name="Renamed")
    campaign = campaign_of(table)
    assert (campaign.name, campaign.open_sheets) == ("Renamed", True)
    assert (campaign.rules.starting_points, campaign.rules.starting_money) == (120, 500)


def test_a_clash_says_what_changed_keeps_the_typing_and_saves_when_sent_again(table):
    mine, theirs = two_tabs(table.gm, table.url + "settings/")
    theirs.save(starting_points=120, skill_cap=15)
    assert "Starting points is now “120”." in mine.refusal(starting_points=90, name="Renamed")
    assert campaign_of(table).rules.starting_points == 120
    assert [mine.values[x] for x in ("starting_points", "skill_cap")] == ["90", "15"]
    mine.save()
    campaign = campaign_of(table)
    assert (campaign.name, campaign.rules.starting_points) == ("Renamed", 90)
    assert campaign.rules.skill_cap == 15


def test_the_same_change_twice_is_no_clash_and_ticks_add_up(table):
    Tab(table.gm, table.url + "settings/").save(supplements=[1, 2])
    mine, theirs = two_tabs(table.gm, table.url + "settings/")
    theirs.save(starting_points=120, supplements=[1, 2, 3])
    mine.save(starting_points=120, supplements=[2, 4])
    assert {each.pk for each in campaign_of(table).allowed} == {2, 3, 4}


def test_a_form_with_a_mistake_stays_safe_while_it_is_mended(table):
    mine, theirs = two_tabs(table.gm, table.url + "settings/")
    theirs.save(starting_points=120)
    assert "not a number" in mine.refusal(skill_cap="x")
    Tab(table.gm, table.url + "settings/").save(quirk_limit=3)
    mine.save(skill_cap=14)
    rules = campaign_of(table).rules
    assert (rules.starting_points, rules.quirk_limit, rules.skill_cap) == (120, 3, 14)


def test_a_snapshot_that_cannot_be_read_asks_before_saving(table):
    mine = Tab(table.gm, table.url + "settings/")
    assert "too old" in mine.refusal(snapshot="nonsense", name="Renamed")
    mine.save()
    assert campaign_of(table).name == "Renamed"


def test_unarmed_attacks(table):
    mine, theirs = two_tabs(table.gm, table.url + "unarmed/")
    theirs.save(damage_0="1d8")
    mine.save(damage_1="1d10")
    assert [x.damage for x in campaign_of(table).rules.unarmed_attacks[:2]] == ["1d8", "1d10"]


@pytest.mark.parametrize("change", [{"weight": "2"}, {"weight": "2", "name": "Axe"}])
def test_an_entry_keeps_the_price_that_was_set_meanwhile(client, forge, change):
    mine, theirs = two_tabs(client, axe_of(forge).get_absolute_url() + "edit/")
    theirs.save(price=999)
    mine.save(**change)
    assert (axe_now(forge).price, axe_now(forge).weight) == (999, 2)


def test_an_attack_is_found_after_the_one_before_it_is_removed(client, forge):
    mine, theirs = two_tabs(client, axe_of(forge).get_absolute_url() + "edit/")
    theirs.save(attacks__0__DELETE="on", attacks__1__accuracy=2)
    mine.save(attacks__1__damage="1d6")
    assert [(x.usage.en, x.damage, x.accuracy) for x in axe_now(forge).attacks] == [
        ("Thrown", "1d6", 2)
    ]


@pytest.mark.parametrize(
    ("change", "left"),
    [
        ({}, [("Hierro", 2), ("Acero", 3)]),
        ({"materials__0__DELETE": "on"}, [("Hierro", 2), ("Acero", 3)]),
        ({"materials__2__quality": 5}, [("Hierro", 2), ("Acero", 5)]),
        ({"materials__2__DELETE": "on"}, [("Hierro", 2)]),
        (
            {"materials__TOTAL_FORMS": 4, "materials__3__es": "Oro", "materials__3__quality": 1},
            [("Hierro", 2), ("Acero", 3), ("Oro", 1)],
        ),
    ],
)
def test_an_iron_axe_stays_iron_after_wood_is_removed(client, forge, change, left):
    mine, theirs = two_tabs(client, forge.get_absolute_url() + "edit/")
    theirs.save(materials__0__DELETE="on")
    mine.save(**change)
    assert materials_of(forge) == left
    assert (axe_now(forge).material.es, str(axe_now(forge).damage)) == ("Hierro", "1d6")


def test_a_removed_row_that_was_edited_here_comes_back_only_when_sent_again(client, forge):
    mine, theirs = two_tabs(client, forge.get_absolute_url() + "edit/")
    theirs.save(materials__0__DELETE="on")
    assert "Madera was removed" in mine.refusal(materials__0__es="Roble")
    mine.save()
    assert materials_of(forge) == [("Hierro", 2), ("Acero", 3), ("Roble", 1)]
    assert axe_now(forge).material.es == "Hierro"


def test_removing_a_row_that_was_edited_meanwhile_asks_first(client, forge):
    mine, theirs = two_tabs(client, forge.get_absolute_url() + "edit/")
    theirs.save(materials__0__DELETE="on", materials__2__quality=5)
    assert "Acero: Quality is now “5" in mine.refusal(materials__2__DELETE="on")
    mine.save()
    assert materials_of(forge) == [("Hierro", 2)]


def test_a_templates_choice_is_not_replaced_or_nested_unsaid(client, forge):
    url = forge.entries.get(key="smith").get_absolute_url() + "choices/"
    mine, theirs = two_tabs(client, url, "#choices")
    theirs.save(rows=["A", "B"])
    assert "B is now “Options / B [5]”" in mine.refusal(rows=["B", "C"])
    (key,) = forge.entries.get(key="smith").value.choices
    mine, theirs = two_tabs(client, url, "#choices")
    theirs.save(rows=[key], number=2)
    assert "Choose 2" in mine.refusal(rows=[key], compare="at_most")
    mine.save()
    assert forge.entries.get(key="smith").value.choices[key].bound.compare == "at_most"


@pytest.fixture
def gift(builder):
    builder.edit("define/traits/", name="Gift of @Who@ to @Whom@", cost=5)
    return next(iter(builder.sheet.traits))


def test_a_sheets_row_and_its_blanks(client, builder, gift):
    mine, theirs = two_tabs(client, f"{builder.url}traits/{gift}/edit/")
    theirs.save(cost=7, row__notes="Theirs", row__blank__0="Ana")
    mine.save(description="Mine", row__blank__1="Bruno")
    row = builder.sheet.traits[gift].row
    assert (row.entry.cost, row.notes, row.entry.description.en) == (7, "Theirs", "Mine")
    assert row.name.en == "Gift of Ana to Bruno"


def test_edit_as_data_merges_key_by_key_even_after_a_slip(client, builder, gift):
    mine, theirs = two_tabs(client, f"{builder.url}traits/{gift}/data/")
    entry = json.loads(mine.values["json"])
    theirs.save(json=json.dumps(entry | {"cost": 7, "max_level": 3}))
    assert mine.refusal(json="{oops")
    assert "max_level is now “3”." in mine.refusal(json=json.dumps(entry | {"max_level": 4}))
    mine.save()
    saved = builder.sheet.traits[gift].row.entry
    assert (saved.cost, saved.max_level) == (7, 4)


def test_body_and_custom_attributes(client, builder):
    before = builder.sheet.character.build.ruleset.places
    mine, theirs = two_tabs(client, builder.url + "rules/")
    theirs.save(size=2, body__0__DELETE="on")
    mine.save(body__1__dr=9)
    ruleset = builder.sheet.character.build.ruleset
    assert (ruleset.size, ruleset.places) == (2, (replace(before[1], dr=9), *before[2:]))


def test_tags(client, user):
    rat = CharacterFactory(owner=user, kind=Kind.CREATURE, tags="Beast, Small")
    mine, theirs = two_tabs(client, rat.get_absolute_url() + "tags/")
    theirs.save(tags="Beast, Small, Sewer")
    mine.save(tags="Beast, Swarm")
    rat.refresh_from_db()
    assert rat.tags == "Beast, Sewer, Swarm"


def test_a_save_between_reading_and_locking_is_not_undone(
    client, user, table, forge, builder, gift, monkeypatch
):
    rat = CharacterFactory(owner=user, kind=Kind.CREATURE)
    entry = axe_of(forge).get_absolute_url() + "edit/"
    races = [
        (table.gm, table.url + "settings/", {"skill_cap": "15"}, {"name": "Mine"}),
        (client, entry, {"price": "999"}, {"weight": "2"}),
        (client, entry, {"price": "5"}, {"name": "Mine"}),
        (client, forge.get_absolute_url() + "edit/", {"starting_money": "5"}, {"name": "Mine"}),
        (client, f"{builder.url}traits/{gift}/edit/", {"cost": "7"}, {"name": "Mine"}),
        (client, builder.url + "rules/", {"size": "2"}, {"tech_level": "5"}),
        (client, rat.get_absolute_url() + "tags/", {"tags": "Sewer"}, {}),
    ]
    is_valid = RecordForm.is_valid
    for browser, url, their_change, my_change in races:
        mine, theirs = two_tabs(browser, url)

        def overtake(form, theirs=theirs, change=their_change):
            monkeypatch.undo()
            theirs.save(**change)
            return is_valid(form)

        monkeypatch.setattr(RecordForm, "is_valid", overtake)
        assert "at the same moment" in mine.refusal(**my_change)
        mine.save()
        assert Tab(browser, url).values.items() >= (their_change | my_change).items()
