from dataclasses import replace

from django.core.files.uploadedfile import SimpleUploadedFile

from charsheet.characters.models import Action, Character
from charsheet.supplements.models import Supplement
from tests.factories import CharacterFactory
from tests.formats.test_portraits import picture
from tests.pages import Builder, select, shown, texts


def upload(builder, content):
    return builder.post("portrait/", image=SimpleUploadedFile("me.png", content))


def test_creating_opens_the_sheet(client, user):
    data = {"name": "Inés", "starting_points": "150"}
    assert shown(client.post("/characters/new/", data, follow=True), "#unspent") == "150"


def test_the_list_holds_only_ones_own(client, builder):
    CharacterFactory(name="Somebody else's")
    assert texts(client.get("/"), ".character-card h2") == ["Bruna"]


def test_a_duplicate_is_whole_and_apart(client, builder):
    key = builder.add("skills", "stealth")
    builder.add("traits", "ally")
    builder.post("points/award/", points="3")
    builder.post("pools/hp/step/", steps="-1")
    upload(builder, picture())
    builder.post("duplicate/")
    copy, original = Builder(client, Character.objects.latest("pk")), builder.sheet.character
    profile = replace(original.profile, name="Bruna (copy)")
    assert copy.sheet.character == replace(original, profile=profile)

    copy.post(f"skills/{key}/remove/")
    assert builder.sheet.character == original
    builder.post("delete/")
    assert client.get(select(copy.get(), "img")[0].attributes["src"]).status_code == 200


def test_an_archived_character_is_kept_unchanged_until_restored(client, builder):
    builder.post("archive/")
    assert texts(client.get("/"), ".character-card") == []
    assert "archived" in shown(builder.post("attributes/st/step/", steps="1"), ".refusal")
    builder.post("restore/")
    assert builder.post("attributes/st/step/", steps="1").status_code == 200


def test_deleting_asks_first_and_leaves_nothing(builder):
    builder.add("skills", "stealth")
    assert shown(builder.get("delete/"), "h2") == "Delete Bruna?"
    assert Character.objects.exists()
    builder.post("delete/")
    assert (Character.objects.count(), Action.objects.count()) == (0, 0)


def test_a_sheet_outlives_its_supplement(builder):
    key = builder.add("skills", "stealth")
    Supplement.objects.all().delete()
    assert shown(builder.post(f"skills/{key}/step/", steps="1"), f"#level-{key}") == "10"


def test_a_portrait_is_served_and_its_removal_can_be_undone(client, builder):
    url = select(upload(builder, picture()), "img.portrait")[0].attributes["src"]
    assert client.get(url)["Content-Type"] == "image/webp"
    assert not select(builder.post("portrait/remove/"), "img")
    assert select(builder.post("undo/"), "img")[0].attributes["src"] == url


def test_a_file_that_is_no_image_is_refused_beside_the_field(builder):
    assert "not an image" in shown(upload(builder, b"words"), "#id_image_error")


def test_archiving_is_in_the_history_once_and_is_no_edit_to_undo(builder):
    for path in ("archive/", "archive/", "restore/"):
        builder.post(path)
    page = builder.client.get(builder.url + "history/")
    assert texts(page, ".history p") == [
        "Brought the character back from the archive",
        "Archived the character",
    ]
    assert not select(page, ".history button")
