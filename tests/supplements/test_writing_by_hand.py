"""The entry editor reads what is typed as an import reads a cell."""

from dataclasses import replace
from decimal import Decimal

import pytest

from charsheet.supplements import store
from charsheet.supplements.models import Supplement as Record
from charsheet.supplements.services import editing
from rules.catalogue.supplements import Supplement
from rules.core.text import Text
from rules.gear import Item
from rules.weapons.properties import PropertyDefinition
from tests.pages import HTMX, form_values, shown, texts


class Editor:
    def __init__(self, client, user, **contents):
        self.client = client
        self.record = editing.create(owner=user, supplement=Supplement(name=Text("S"), **contents))
        self.url = self.record.get_absolute_url()

    @property
    def supplement(self):
        return store.load(Record.objects.get(pk=self.record.pk))

    @property
    def item(self):
        supplement = self.supplement
        return supplement.complete(supplement.items[-1])

    def send(self, path="new/weapon/", page=None, **changes):
        typed = {name.replace("__", "-"): value for name, value in changes.items()}
        page = page or self.client.get(self.url + path)
        return self.client.post(self.url + path, form_values(page) | typed)

    def edit(self, **changes):
        url = self.record.entries.latest("pk").get_absolute_url()
        assert self.send(url.removeprefix(self.url) + "edit/", **changes).status_code == 302


@pytest.fixture
def editor(client, user):
    return Editor(client, user)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Espada", {"Material": "Acero"}),
        ("Estoque", {"Damage": "1D8 + 2", "Properties": "Perforante"}),
        ("Mandoble", {"Damage": "2d6 cortante", "Properties": "dos manos, Perforante 2"}),
        ("Lanza", {"Damage": "d8", "Properties": "arrojadiza (alcance 20/60)"}),
        ("Jabalina", {"Damage": "d6", "Range": "30 m"}),
        ("Arco", {"Damage": "d6", "Range": "x20", "Price": "$15", "Weight": "2 lb"}),
        ("Pistola", {"Damage": "d6", "Magazine": "12"}),
        ("Ballesta", {"Damage": "d10", "Properties": "Recarga 2"}),
        ("Daga", {"Damage": "d4", "Length": "30 cm", "Properties": "Área 1,5"}),
    ],
)
def test_a_weapon_typed_by_hand_is_the_one_that_an_import_gives(client, user, editor, name, cells):
    fields = {
        "Damage": "attacks-0-damage",
        "Properties": "attacks-0-properties",
        "Range": "attacks-0-max_range",
    }
    typed = {fields.get(header, header.lower()): cell for header, cell in cells.items()}
    assert editor.send(name=name, **typed).status_code == 302
    table = "\n".join("\t".join(row) for row in (["Weapon", *cells], [name, *cells.values()]))
    client.post(client.post("/import/", {"pasted": table})["Location"] + "finish/")
    imported = user.supplements.latest("pk").entries.get().value
    assert editor.item.damage
    assert replace(editor.item, name=imported.name) == imported


def test_a_weapon_of_steel_follows_the_material_that_it_brought_in(editor):
    editor.send(name="Espada", material="Acero", quality=3)
    assert str(editor.item.damage) == "1d8"
    editor.send("edit/", materials__0__quality=4)
    assert str(editor.item.damage) == "1d10"


def test_a_sheets_own_weapon_takes_the_quality_of_its_material(builder):
    builder.edit("define/items/?shelf=weapon", name="Espada", material="Acero")
    (key,) = builder.sheet.items
    assert str(builder.sheet.items[key].row.entry.damage) == "1d8"
    builder.edit(f"items/{key}/edit/", material="Madera")
    assert str(builder.sheet.items[key].row.entry.damage) == "1d4"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"price": "-5"}, "from 0 to"),
        ({"weight": "3 bananas"}, "bananas"),
        ({"attacks-0-damage": "mucho"}, "not damage"),
        ({"attacks-0-damage": "1d8 slashing + 1d4 fire"}, "only 1d8 can go here"),
        ({"attacks-0-damage": "1d8 cut", "attacks-0-properties": "Perforante"}, "a damage type"),
    ],
)
def test_what_cannot_be_read_whole_is_refused(editor, typed, message):
    assert message in shown(editor.send(name="Espada", **typed), ".refusal")
    assert not editor.supplement.items


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ({"attacks-0-properties": "Rafga 3"}, "Did you mean Ráfaga?"),
        ({"attacks-0-properties": "Burst"}, "has no number"),
        ({"material": "Aceru"}, "“Aceru” is not a known material"),
        ({"name": "DAGA"}, "already has “DAGA”"),
    ],
)
def test_a_likely_slip_is_asked_about_and_saved_only_when_sent_again(editor, typed, question):
    editor.send(name="Daga", quality=1)
    asked = editor.send(**{"name": "Otra", **typed})
    assert question in shown(asked, ".refusal")
    assert (len(editor.supplement.items), editor.supplement.properties) == (1, ())
    assert editor.send(page=asked).status_code == 302
    editor.edit(price="7")
    assert len(editor.supplement.items) == 2


def test_a_weapon_with_no_damage_is_saved_with_a_warning(client, editor):
    assert "no damage" in shown(client.get(editor.send(name="Red").url), ".warning")


def test_the_preview_shows_the_weapon_and_saves_nothing(client, editor):
    url = editor.url + "new/weapon/"
    typed = form_values(client.get(url)) | {"material": "Acero", "attacks-0-properties": "Burst 3"}
    live = client.get(url, typed, headers=HTMX | {"HX-Trigger": "entry-fields"})
    plain = client.post(url, typed | {"name": "Espada", "preview": ""})
    for page in (live, plain):
        assert page.status_code == 200
        assert {"1d8", "Burst 3"} <= set(texts(page, "#entry-preview dd"))
    assert not editor.supplement.items


def test_an_armors_dr_and_places_are_plain_fields(editor):
    editor.send("new/armor/", name="Cota", dr=4, places=["torso", "arm"])
    assert (editor.item.dr, set(editor.item.covers)) == (4, {"torso", "arm"})
    editor.edit(dr=5, bonuses__0__target="dodge", bonuses__0__amount=-1)
    assert (editor.item.dr, set(editor.item.covers)) == (5, {"torso", "arm"})
    assert [each.amount for each in editor.item.bonuses] == [5, -1]
    assert "one place" in shown(editor.send("new/armor/", name="Nada", places=[]), ".refusal")


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("stored", [Text("Daga"), Text(es="Daga"), Text("Daga", "Daga")])
def test_text_with_no_translation_is_one_text(client, user, language, stored):
    editor = Editor(client, user, items=(Item(id="d", name=stored, description=stored),))
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    editor.edit(name="Puñal", description="")
    assert (editor.item.name.spellings, editor.item.description) == ({"punal"}, Text())


def test_a_translation_outlasts_an_edit_in_the_other_language(client, user):
    editor = Editor(client, user, items=(Item(id="d", name=Text("Dagger", "Daga")),))
    editor.edit(name="Dirk")
    assert editor.item.name == Text("Dirk", "Daga")


def test_two_new_properties_never_share_an_id(editor):
    two = {"properties__TOTAL_FORMS": 2, "properties__0__en": "Loud"}
    assert "Two properties" in shown(
        editor.send("edit/", **two, properties__1__en="loud"), ".refusal"
    )
    editor.send("edit/", **two, properties__1__en="Loud!")
    assert len({each.id for each in editor.supplement.properties}) == 2


def test_editing_a_property_leaves_its_name_as_it_is_stored(client, user):
    editor = Editor(client, user, properties=(PropertyDefinition("p", Text(es="Ruidosa")),))
    editor.send("edit/", properties__0__takes_number="on")
    assert editor.supplement.properties[0].name == Text(es="Ruidosa")


def test_two_new_places_of_one_name_are_two_places(builder):
    first = len(builder.sheet.places)
    wing = {"name": "Wing", "dr": 0, "penalty": -2}
    rows = {f"body-{at}-{name}": value for at in (first, first + 1) for name, value in wing.items()}
    builder.edit("rules/", **rows, **{"body-TOTAL_FORMS": first + 2})
    assert len(builder.sheet.places) == first + 2


def test_a_crossbow_with_no_range_does_not_show_its_length_as_one(client, editor):
    editor.send(name="Ballesta", quality=2, length="0.8", attacks__0__ranged="on")
    assert editor.item.length == Decimal("0.8")
    assert texts(client.get(editor.url), ".listed td")[:2] == ["1d6", "–"]
