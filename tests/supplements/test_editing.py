import json
from dataclasses import replace
from decimal import Decimal

import pytest

from charsheet.supplements import store
from charsheet.supplements.models import Entry
from charsheet.supplements.services.bundled import read_bundled
from rules.core.text import Text
from rules.weapons.properties import UNIVERSAL
from tests.formats.tables import read
from tests.pages import form_values, import_supplement, select, shown, texts


@pytest.fixture
def copy(client, user):
    client.post("/supplements/modern/copy/")
    return user.supplements.get()


def send(client, url, **changes):
    return client.post(url, form_values(client.get(url)) | changes)


def test_the_three_settings_are_whole_and_use_every_property():
    settings = [each for each in read_bundled() if each.items]
    attacks = [attack for each in settings for item in each.items for attack in item.attacks]
    assert len(settings) == 3
    assert {p.id for attack in attacks for p in attack.properties} == {*UNIVERSAL, "spread"}
    for each in settings:
        weapons = [each.complete(item) for item in each.items if item.kind == "weapon"]
        rounds = {item.name for item in each.items if item.kind == "ammunition"}
        assert len(weapons) >= 20
        assert all(weapon.damage for weapon in weapons)
        assert {weapon.ammunition for weapon in weapons if weapon.ammunition} == rounds
        assert {item.kind for item in each.items} >= {"armor", "shield", "gear"}


def test_the_long_spear(db):
    spear = Entry.objects.get(key="long-spear").value
    assert (spear.name.es, spear.length) == ("Lanza Larga", Decimal("2.5"))
    assert [each.name.es for each in spear.attacks[0].properties] == ["Alcance mínimo 1"]


def test_a_bundled_supplement_is_read_only(client, user):
    for path in ("edit/", "delete/", "new/weapon/"):
        assert client.post(f"/supplements/modern/{path}").status_code == 404


def test_a_new_weapon_in_both_languages_with_a_property_of_its_own(client, copy):
    attack = {"attacks-0-skill": "Arco", "attacks-0-properties": "Spread 3, Cursed"}
    url = f"{copy.get_absolute_url()}new/weapon/"
    send(
        client, url, name="Nailer", name_other="Clavadora", material="9 MM", weight="1,5", **attack
    )
    nailer = Entry.objects.get(key="nailer").value
    assert (nailer.name.es, str(nailer.damage), nailer.weight) == ("Clavadora", "1d6", 1.5)
    assert [each.name.read("es") for each in nailer.attacks[0].properties] == [
        "Dispersión 3",
        "Cursed",
    ]
    assert "Cursed." in texts(client.get(copy.get_absolute_url()), "b")


def test_weights_are_typed_in_the_users_units(client, user, copy):
    client.post("/accounts/", {"units": "imperial"})
    send(client, f"{copy.get_absolute_url()}new/gear/", name="Anvil", weight="50")
    assert Entry.objects.get(key="anvil").value.weight == 25


def test_changing_a_material_changes_its_weapons_and_is_offered_to_sheets(client, builder, copy):
    builder.add("items", "service-pistol")
    changes = {"materials-3-quality": "5", "properties-0-DELETE": "on"}
    send(client, f"{copy.get_absolute_url()}edit/", **changes)
    assert texts(builder.get("updates/"), ".change") == [
        "Damage: 1d6 piercing → 1d12 piercing",
        "Quality: 2 → 5",
    ]
    assert not copy.entries.get(key="pump-shotgun").value.has("spread")


def test_a_supplement_file_imports_with_nothing_lost(client, user, copy):
    import_supplement(client, client.get(f"{copy.get_absolute_url()}export.json").getvalue())
    first, second = (replace(store.load(each), id="") for each in user.supplements.order_by("pk"))
    # A name that is taken gets a number.
    assert replace(first, name=Text("Modern (copy) 2")) == second


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"format": "other"}, "not a table"),
        ({"version": 2}, "of version 2"),
        ({"items": [{"id": "a", "name": {"en": "A"}, "wieght": 1}]}, "“items.0.wieght” is unknown"),
        ({"items": [{"id": "a", "name": {"en": "A"}}] * 2}, "have the id “a”"),
        ({"items": [{"id": "a", "name": {"en": "A"}, "attacks": [{"damage": "?"}]}]}, "not damage"),
    ],
)
def test_a_bad_supplement_file_names_the_cause(client, user, document, message):
    whole = {"format": "charsheet-supplement", "version": 1, "name": {"en": "S"}} | document
    assert message in shown(import_supplement(client, json.dumps(whole).encode()), ".refusal")
    assert not user.supplements.exists()


@pytest.mark.parametrize(("extension", "kinds"), [("csv", 1), ("xlsx", 10)])
def test_the_template_imports_as_it_is(client, user, extension, kinds):
    reading = read(client.get(f"/import/template.{extension}").getvalue())
    assert (len({row.kind for row in reading.rows}), reading.remarks) == (kinds, [])


def test_the_armory_filters_sorts_and_compares(client, user):
    query = {"supplement": "medieval", "property": "crushing", "order": "-weight"}
    found = client.get("/armory/", query)
    assert texts(found, ".weapon .label") == ["Siege Maul", "Mace"]
    ticked = [box.attributes["value"] for box in select(found, ".weapon input")]
    compared = client.get("/armory/", {"compare": ticked, "q": "lanza"})
    assert texts(compared, "#comparison tbody td")[:3] == ["3.5", "1.7", "1.0"]
    assert len(select(compared, "polyline")) == 2
