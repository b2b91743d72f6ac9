"""Effects as entries of a supplement, and uses on its items and spells."""

from dataclasses import replace

import pytest

from charsheet.formats.tables.export import write_xlsx
from charsheet.supplements.models import Entry
from charsheet.supplements.services.bundled import read_bundled
from rules.core.text import Text
from rules.entries.effects import Repeat
from rules.entries.uses import Use
from tests.formats.tables import edited, read, xlsx
from tests.formats.test_gcs_writing import built_of, exported, imported
from tests.pages import form_values, shown
from tests.supplements.test_editing import send

BUNDLED = {each.id: each for each in read_bundled()}
EFFECTS = [
    ["Nombre", "Qué hace", "Duración", "Notas"],
    ["Furia", "FUE +3, Esquiva -1", "30 s", "Ve rojo."],
    ["Peste", "quita 1d6 PV cada 1 día (SAL-2 termina)", "", ""],
]


@pytest.fixture
def magic(client, user):
    client.post("/supplements/magic/copy/")
    return user.supplements.get()


def test_a_table_gives_effects_and_the_gear_that_names_them():
    gear = [
        ["Nombre", "Precio", "Al usarlo"],
        ["Seta roja", "5", "Furia"],
        ["Antídoto", "20", "termina Envenenado"],
        ["Vela", "1", "da luz"],
    ]
    preview = read(xlsx(Objetos=gear, Efectos=EFFECTS))
    rage, plague = preview.after.effects
    mushroom, antidote, candle = preview.after.items
    assert [(x.attribute, x.amount) for x in rage.bonuses] == [("st", 3), ("dodge", -1)]
    assert (rage.seconds, rage.description.es, plague.seconds) == (30, "Ve rojo.", None)
    assert plague.repeat == Repeat(
        amount="1d6", every=86_400, roll="ht", modifier=-2, success="ends"
    )
    assert mushroom.use == Use(effect=rage)
    assert antidote.use == Use(cures=(Text("Poisoned", "Envenenado"),))
    assert (candle.use, candle.description.es) == (None, "Al usarlo: da luz")
    assert [each.reason.code for each in preview.remarks] == ["kept_because"]


@pytest.mark.parametrize("header", ["Use", "Effect", "When used"])
def test_a_column_of_healing_is_a_use(header):
    (potion,) = read(f"Item,Price,Weight,{header}\nPotion,50,1,Heals 2d4+2 HP\n").after.items
    assert potion.use == Use(amount="2d4+2", heals=True)


def test_a_table_with_only_the_columns_of_effects_needs_no_heading():
    assert len(read("Name,What it does,Duration\nRage,ST +3,30 s\n").after.effects) == 1


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_cells_alone_carry_the_bundled_effects(language):
    effects = replace(BUNDLED["core"], skills=(), traits=())
    again = read(write_xlsx(effects, language, linked=False)).after.effects
    assert [replace(x, id="") for x in again] == [replace(x, id="") for x in effects.effects]


def test_an_edited_export_changes_an_effect_and_a_use():
    whole = replace(BUNDLED["magic"], effects=BUNDLED["core"].effects)
    content = edited(write_xlsx(whole, "en"), "Effects", "Drunk", Duration="3 h")
    content = edited(content, "Spells", "Beetle Coat", When_used="DR +3")
    changed = [row.entry for row in read(content, whole).rows if row.outcome == "changed"]
    coat, drunk = changed
    assert (drunk.seconds, len(drunk.bonuses), drunk.name.es) == (10_800, 3, "Borracho")
    assert coat.use.effect.bonuses[0].amount == 3


def test_an_effect_is_translated():
    spanish = read(xlsx(Efectos=EFFECTS)).after
    after = read("English,Spanish\nRage,Furia\n", spanish).after
    assert after.effects[0].name == Text("Rage", "Furia")


def test_an_effect_is_written_in_the_editor(client, magic):
    fields = {
        "bonuses-0-target": "dx",
        "bonuses-0-amount": "-1",
        "repeat-0-change": "injures fp",
        "repeat-0-amount": "d6",
        "repeat-0-every": "1 hour",
        "repeat-0-roll": "ht",
    }
    home = magic.get_absolute_url()
    send(client, f"{home}new/effects/", name="Frostbite", seconds="2 days", **fields)
    effect = magic.entries.get(kind="effects").value
    assert effect.repeat == Repeat(amount="1d6", every=3600, pool="fp", roll="ht")
    assert (effect.seconds, effect.bonuses[0].attribute) == (172_800, "dx")
    assert "injures 1d6 FP every 1 h (HT resists)" in shown(
        client.get(f"{home}?shelf=effects"), "main"
    )


@pytest.mark.parametrize(
    ("fields", "error"),
    [({"seconds": "a while"}, "not a length of time"), ({"repeat-0-amount": "1"}, "required")],
)
def test_a_slip_in_an_effect_is_pointed_out(client, magic, fields, error):
    response = send(client, f"{magic.get_absolute_url()}new/effects/", name="Cold", **fields)
    assert response.status_code == 422
    assert error in shown(response, "main")


def test_a_spell_is_given_a_use_and_loses_it(client, magic):
    url = magic.entries.get(key="pocket-ember").get_absolute_url() + "edit/"
    send(client, url, **{"use-0-effect": "Blinded, for 3 s", "use-0-roll": "ht"})
    use = magic.entries.get(key="pocket-ember").value.use
    assert (use.effect.name.es, use.effect.seconds, use.roll) == ("Cegado", 3, "ht")
    send(client, url, **{"use-0-DELETE": "on"})
    assert magic.entries.get(key="pocket-ember").value.use is None


def test_the_editor_keeps_every_use_that_it_shows(client, magic):
    for entry in (each for each in magic.entries.filter(kind="skills") if each.value.use):
        url = f"{entry.get_absolute_url()}edit/"
        assert client.post(url, form_values(client.get(url))).status_code == 302
        assert Entry.objects.get(pk=entry.pk).value == entry.value


def test_a_use_comes_back_from_a_trip_through_gcs():
    character = built_of("healing-potion", "beetle-coat", "weight-of-the-grave")

    def uses(build):
        return {
            row.entry.name.en: row.entry.use
            for row in (*build.items.values(), *build.skills.values())
        }

    assert uses(imported(exported(character)).build) == uses(character.build)
