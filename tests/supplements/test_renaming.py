"""Nothing is lost when what other entries name is renamed or removed."""

from decimal import Decimal

import pytest

from charsheet.supplements import store
from charsheet.supplements.models import Entry
from charsheet.supplements.services import editing
from rules.attributes.defaults import Default
from rules.catalogue.supplements import Supplement
from rules.core.criteria import Match
from rules.core.text import Text
from rules.entries.bonuses import SkillBonus
from rules.entries.prerequisites import Prerequisite
from rules.gear import Item
from rules.skills import Skill
from rules.traits import Trait
from rules.weapons.attacks import Attack
from rules.weapons.properties import Property, PropertyDefinition
from rules.weapons.qualities import Material
from tests.pages import form_values, shown, texts

GUN = Item(
    id="gun",
    name=Text("Gun"),
    kind="weapon",
    material=Text("Orichalcum"),
    ammunition=Text("9 mm"),
    attacks=(Attack(defaults=(Default(skill=Text("Gunplay")),), properties=(Property("loud"),)),),
)
FORGE = Supplement(
    name=Text("Forge"),
    materials=(Material(Text("Orichalcum"), 4),),
    properties=(PropertyDefinition("loud", Text("Loud")),),
    items=(GUN, Item(id="rounds", name=Text("9 mm rounds"), kind="ammunition")),
    skills=(Skill(id="gunplay", name=Text("Gunplay"), attribute="dx"),),
    traits=(
        Trait(
            id="deadeye",
            name=Text("Deadeye"),
            bonuses=(SkillBonus(to="skill", name=Match("Gunplay"), amount=Decimal(1)),),
            prerequisites=(Prerequisite(kind="skill", name=Match("gunplay")),),
        ),
    ),
)


@pytest.fixture
def forge(user):
    return editing.create(owner=user, supplement=FORGE)


def send(client, url, **changes):
    return client.post(url, form_values(client.get(url)) | changes, follow=True)


def url_of(key):
    return Entry.objects.get(supplement__digest="", key=key).get_absolute_url()


def value_of(key):
    return Entry.objects.get(supplement__digest="", key=key).value


def test_weapons_follow_a_renamed_material(client, forge):
    send(client, f"{forge.get_absolute_url()}edit/", **{"materials-0-en": "Starsteel"})
    assert (value_of("gun").material.en, str(value_of("gun").damage)) == ("Starsteel", "1d10")
    send(client, f"{forge.get_absolute_url()}edit/", **{"materials-0-quality": "1"})
    assert str(value_of("gun").damage) == "1d4"


def test_removing_a_material_warns_and_its_weapons_keep_their_damage(client, forge):
    url = f"{forge.get_absolute_url()}edit/"
    assert "follow it: Gun" in shown(client.get(url), "#id_materials-0-DELETE_helptext")
    assert ": Gun." in shown(send(client, url, **{"materials-0-DELETE": "on"}), ".warning")
    assert str(value_of("gun").damage) == "1d10"


def test_a_renamed_property_stays_on_its_weapons_and_removing_it_warns(client, forge):
    url = f"{forge.get_absolute_url()}edit/"
    send(client, url, **{"properties-0-en": "Deafening"})
    assert [each.name.en for each in value_of("gun").attacks[0].properties] == ["Deafening"]
    assert ": Gun." in shown(client.get(url), "#id_properties-0-DELETE_helptext")


@pytest.mark.parametrize(("name", "fired"), [("Slugs", "Slugs"), ("9 mm ball", "9 mm")])
def test_weapons_go_on_firing_renamed_ammunition(client, forge, name, fired):
    send(client, url_of("rounds") + "edit/", name=name)
    assert value_of("gun").ammunition.en == fired


def test_attacks_bonuses_and_prerequisites_follow_a_renamed_skill(client, forge):
    send(client, url_of("gunplay") + "edit/", name="Shooting")
    deadeye = value_of("deadeye")
    names = [deadeye.bonuses[0].name.words, deadeye.prerequisites[0].name.words]
    assert [value_of("gun").attacks[0].skill.en, *names] == ["Shooting"] * 3


def test_nothing_follows_while_another_entry_keeps_the_name(client, user, forge):
    rifle = Skill(name=Text("Gunplay"), specialization=Text("Rifle"), attribute="dx")
    editing.save_entry(user=user, slug=forge.slug, kind="skills", entry=rifle)
    send(client, url_of("gunplay") + "edit/", name="Shooting")
    assert store.load(forge).items[0] == GUN


@pytest.mark.parametrize(
    ("key", "users"), [("rounds", ["Gun"]), ("gunplay", ["Gun, Deadeye"]), ("deadeye", [])]
)
def test_deleting_an_entry_says_what_uses_it(client, forge, key, users):
    warnings = texts(client.get(url_of(key) + "delete/"), ".warning")
    assert [each.partition(": ")[2].partition(".")[0] for each in warnings] == users


def test_two_materials_cannot_have_one_name(client, forge):
    added = {"materials-TOTAL_FORMS": 2, "materials-1-en": "orichalcum", "materials-1-quality": 1}
    assert "Two materials" in shown(
        send(client, f"{forge.get_absolute_url()}edit/", **added), ".refusal"
    )
