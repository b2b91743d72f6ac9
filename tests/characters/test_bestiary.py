import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from charsheet.characters.models import Character
from charsheet.characters.services import bestiary
from rules.combat.npcs.bodies import BODIES
from rules.edits.wishes import wish_lines
from rules.sheet.checklist import checklist
from tests.factories import CampaignFactory, CharacterFactory
from tests.formats.gcs import sheet_file
from tests.pages import Builder, form_values, select, texts
from tests.play.fights import EncounterPage


def names(client, **query):
    return texts(client.get("/bestiary/", query), ".creature .label")


def import_creature(client, name="Ghoul", tags="", **fields):
    file = SimpleUploadedFile("a.gcs", sheet_file(profile={"name": name}, **fields))
    client.post("/characters/import/", {"files": file, "bestiary": "on", "tags": tags})
    return Character.objects.latest("pk")


@pytest.mark.parametrize("setting", ["medieval", "magic", "modern", "science-fiction"])
def test_each_setting_has_eight_that_are_ready_to_fight(user, setting):
    found = [each.bundled for each in bestiary.all_creatures(user) if each.setting == setting]
    assert len(found) == 8
    assert [(*each.problems, *checklist(each)) for each in found] == [()] * 8


def test_a_row_has_points_hp_dr_and_the_best_attack(client, user):
    # ST 10 + 0, DX 12, Brawling at 2 points: DX+1.
    cells = texts(client.get("/bestiary/", {"q": "wolf"}), ".creature td")
    assert cells[1:] == ["10", "1", "Bite 13, 1d6"]
    assert names(client, tag="medieval", order="hp")[:2] == ["Hill Ogre", "Brown Bear"]


def test_imported_creatures_have_their_own_shelf_and_tags(client, user):
    record = import_creature(client, tags="Crypt,  undead, crypt")
    assert (names(client, tag="crypt"), names(client)[0]) == (["Ghoul"], "Ghoul")
    assert not select(client.get("/"), ".character-card")
    client.post(record.get_absolute_url() + "tags/", {"tags": "Sewer"})
    assert (names(client, q="sew gho"), names(client, tag="crypt")) == (["Ghoul"], [])


def test_characters_move_there_and_back_and_my_characters_has_search(client, user):
    ogre, *_ = (CharacterFactory(owner=user, name=name) for name in ("Troll", "Álvaro", "Zed"))
    client.post("/bestiary/move/", {"characters": [ogre.pk]})
    assert (names(client, q="troll"), len(texts(client.get("/"), ".character-card"))) == (
        ["Troll"],
        2,
    )
    assert texts(client.get("/", {"q": "alv"}), ".character-card h2") == ["Álvaro"]
    client.post(ogre.get_absolute_url() + "bestiary/")
    assert names(client, q="troll") == []


def test_a_bundled_one_is_copied_to_be_edited(client, user):
    client.post("/bestiary/bundled/medieval-wolf/")
    assert (user.characters.get().tags, names(client, q="wolf")) == (
        "Medieval, Beast",
        ["Wolf"] * 2,
    )


def test_an_encounter_takes_any_number_directly_and_keeps_them(table):
    own, fight = import_creature(table.gm), EncounterPage(table, table.player)
    counts = {"creature_medieval-skeleton": 2, f"creature_{own.pk}": 1}
    table.gm.post(fight.url + "add/", counts)
    table.gm.post(fight.url + "add/", {"creature_medieval-skeleton": 1})
    table.gm.post(own.get_absolute_url() + "delete/")
    page = table.gm.get(fight.url)
    assert sorted(texts(page, ".combatant .label")) == ["Bruna", "Ghoul", "Skeleton ×3"]
    assert not select(page, ".combatant .tag.bad")
    assert not select(table.gm.get(table.url), "#npcs li")
    table.gm.post(fight.url + "delete/")
    assert table.campaign.characters.count() == 1


def test_a_healthy_one_from_gcs_has_no_badge(table):
    states = [{"state": "Healthy", "value": "$hp"}]
    hp = {"id": "hp", "type": "pool", "name": "HP", "base": "10", "thresholds": states}
    own, fight = (
        import_creature(table.gm, settings={"attributes": [hp]}),
        EncounterPage(table, table.player),
    )
    assert "Healthy" in json.dumps(own.ruleset)
    table.gm.post(fight.url + "add/", {f"creature_{own.pk}": 1})
    assert not select(table.gm.get(fight.url), ".combatant .tag")


def test_another_users_creature_is_not_taken(table):
    theirs, fight = import_creature(table.player.client), EncounterPage(table, table.player)
    table.gm.post(fight.url + "add/", {f"creature_{theirs.pk}": 1})
    assert texts(table.gm.get(fight.url), ".combatant .label") == ["Bruna"]


def copy_wolf(client, user):
    client.post("/bestiary/bundled/medieval-wolf/")
    return Builder(client, user.characters.get())


def test_a_creature_has_no_budget_until_it_leaves_the_bestiary(client, user):
    wolf = copy_wolf(client, user)
    before = wolf.sheet.points.spent
    wolf.post("attributes/st/step/", steps=1)
    assert (wolf.sheet.attributes["st"].value, wolf.sheet.problems) == (11, ())
    assert texts(wolf.get(), "#points .unspent") == [f"{before + 10} points in all"]
    wolf.post("bestiary/")
    assert [each.code for each in wolf.sheet.problems] == ["overspent"]


def test_a_creatures_wish_has_its_price_and_is_never_short(client, user):
    wolf = copy_wolf(client, user)
    wolf.post("attributes/st/wish/")
    assert [(each.points, each.short_alone) for each in wish_lines(wolf.sheet)] == [(10, 0)]


def test_a_new_creature_starts_from_an_archetype_with_no_points_to_give(client, user):
    url = reverse("characters:create_creature")
    page = client.get(url)
    archetype = select(page, "[name=archetype]")[0].attributes["value"]
    client.post(url, form_values(page) | {"name": "Orc", "archetype": archetype})
    sheet = Builder(client, user.characters.get()).sheet
    assert not select(page, "[name=starting_points]:not([type=hidden])")
    assert (bool(sheet.skills), sheet.problems) == (True, ())


def attack_names(sheet):
    return [line.name.en for line in sheet.attacks.values()]


@pytest.mark.parametrize(
    ("weapon", "fists"),
    [({"reach": "C"}, []), ({"range": "10"}, ["Fist", "Elbow", "Knee", "Foot"])],
)
def test_natural_attacks_in_melee_replace_a_persons_four(client, user, weapon, fists):
    attack = {
        "id": ("w" if "reach" in weapon else "W") + "A" * 16,
        "damage": {"base": "1d-4", "type": "imp"},
        "defaults": [{"type": "dx"}],
        **weapon,
    }
    fangs = {"id": "t" + "A" * 16, "name": "Fangs", "weapons": [attack]}
    snake = Builder(client, import_creature(client, "Snake", traits=[fangs]))
    assert attack_names(snake.sheet) == ["Fangs", *fists]
    # 1d-4 averages below 0, and can still hurt. No fist is a creature's best attack.
    assert texts(client.get("/bestiary/?q=snake"), ".best-attack") == ["Fangs 10, 1d-4"]
    assert bool(select(snake.get(), "#attacks #unarmed")) == bool(fists)
    snake.post("bestiary/")
    assert attack_names(snake.sheet) == ["Fangs", "Fist", "Elbow", "Knee", "Foot"]


def test_a_beast_fights_with_its_own_attacks_and_body(table):
    fight = EncounterPage(table, table.player)
    table.gm.post(fight.url + "add/", {"creature_medieval-wolf": 1})
    sheet = Builder(table.gm, table.campaign.characters.get(name="Wolf")).sheet
    assert attack_names(sheet) == ["Bite"]
    assert (sheet.places["tail"].dr.value, "hand" in sheet.places) == (1, False)


def test_every_bundled_beast_has_a_body_of_its_own(user):
    beasts = [each.bundled for each in bestiary.all_creatures(user) if "Beast" in each.tags]
    assert ["hand" in each.places for each in beasts] == [False] * 3


@pytest.mark.parametrize("shape", BODIES)
def test_each_roll_lands_on_one_place_of_a_body_that_has_a_torso(shape):
    assert sorted(roll for place in BODIES[shape] for roll in place.rolls) == [*range(3, 19)]
    assert [place.penalty for place in BODIES[shape] if place.id == "torso"] == [0]


def upload_from(client, page, name="Ghoul"):
    """Send a file with the upload form of a page, and return the report."""
    (form,) = select(page, "form[enctype]")
    file = SimpleUploadedFile("a.gcs", sheet_file(profile={"name": name}))
    values = form_values(page) | {"files": file, "request_key": ""}
    return client.post(form.attributes["action"], values, follow=True)


def test_a_second_upload_from_the_report_goes_to_the_bestiary_too(client, user):
    first = upload_from(client, client.get("/characters/import/?bestiary=on&tags=Crypt"))
    upload_from(client, first, "Wraith")
    assert names(client, tag="crypt") == ["Ghoul", "Wraith"]


def test_importing_a_creature_twice_says_so_and_keeps_one(client, user):
    import_creature(client, tags="Crypt")
    report = upload_from(client, client.get("/characters/import/?bestiary=on&tags=Sewer"))
    assert "in your bestiary already" in texts(report, ".report .warning")[0]
    assert user.characters.get().tags == "Crypt, Sewer"


def test_a_different_creature_of_the_same_name_is_kept_and_told_of(client, user):
    Builder(client, import_creature(client)).post("attributes/st/step/", steps=1)
    report = upload_from(client, client.get("/characters/import/?bestiary=on"))
    assert "another of this name" in texts(report, ".report .warning")[0]
    assert names(client, q="ghoul") == ["Ghoul"] * 2


def test_saving_tags_keeps_the_search(client, user):
    import_creature(client)
    (link,) = select(client.get("/bestiary/?q=gho&order=hp"), "a.tags")
    dialog = client.get(link.attributes["href"])
    action = select(dialog, "form.stack")[0].attributes["action"]
    saved = client.post(action, form_values(dialog) | {"tags": "Sewer"})
    assert (saved.url, user.characters.get().tags) == ("/bestiary/?q=gho&order=hp", "Sewer")


def from_a_file(client, dialog_url):
    return client.get(select(client.get(dialog_url), "#from-a-file")[0].attributes["href"])


def test_from_a_file_in_new_creature_leads_to_the_bestiary(client, user):
    upload_from(client, from_a_file(client, reverse("characters:create_creature")))
    assert user.characters.get().kind == "creature"


@pytest.mark.parametrize("npc", [False, True])
def test_from_a_file_in_a_campaign_puts_each_upload_in_it(table, npc):
    client = table.gm if npc else table.player.client
    url = reverse("party:add_npc" if npc else "party:add_character", args=[table.campaign.pk])
    upload_from(client, upload_from(client, from_a_file(client, url), "Ada"), "Bo")
    added = Character.objects.exclude(name="Bruna").order_by("pk")
    assert list(added.values_list("name", "campaign", "npc")) == [
        (name, table.campaign.pk, npc) for name in ("Ada", "Bo")
    ]
    assert npc or not added.filter(in_play=True)


@pytest.mark.parametrize("query", ["campaign={pk}&npc=on", "campaign={other}", "campaign=x"])
def test_a_file_goes_only_where_its_sender_may_add_one(table, query):
    query = query.format(pk=table.campaign.pk, other=CampaignFactory().pk)
    file = SimpleUploadedFile("a.gcs", sheet_file())
    answer = table.player.client.post(f"/characters/import/?{query}", {"files": file})
    assert (answer.status_code, Character.objects.count()) == (404, 1)
