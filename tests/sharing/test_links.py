from io import BytesIO

import pytest
from django.test import Client
from PIL import Image

from charsheet.accounts.models import User
from charsheet.characters.models import Character, Item, Skill, Trait
from charsheet.sharing.models import ShareLink
from tests.characters.test_roster import upload
from tests.formats.test_portraits import picture
from tests.pages import HTMX, select, shown
from tests.sharing.steps import give, gms_character, member_pk


def share(builder):
    builder.post("share/")
    return shown(builder.get("share/"), "#link").removeprefix("http://testserver")


def poll_of(page):
    return select(page, "#poll")[0].attributes["hx-get"]


def test_a_link_shows_the_sheet_and_nothing_private(table):
    player = table.player
    for section, key in (("skills", "stealth"), ("traits", "curious"), ("items", "mace")):
        player.add(section, key)
    for rows in (Skill, Trait, Item):
        rows.objects.update(notes="SECRET")
    player.post("notes/", notes="SECRET")
    player.record.comments.create(campaign=table.campaign, words="SECRET")
    Character.objects.update_with_revision()
    assert player.get("print/").text.count("SECRET") == 4

    url = share(player)
    for page in (Client().get(url), Client().get(url, headers=HTMX)):
        assert all(name in page.text for name in ("Bruna", "Stealth", "Curious", "Mace"))
        assert "SECRET" not in page.text
        assert player.url not in page.text
        assert "noindex" in page["X-Robots-Tag"]
    assert Client().post(url).status_code == 405
    upload(player, picture())
    assert Client().get(url + "portrait.webp").status_code == 200


def test_it_follows_changes_until_it_is_ended(builder):
    url, friend = share(builder), Client()
    poll = poll_of(friend.get(url))
    assert friend.get(poll, headers=HTMX).status_code == 204
    builder.post("name/", name="Berta")
    changed = friend.get(poll, headers=HTMX)
    assert shown(changed, "h1") == "Berta"

    assert share(builder) == url
    builder.post("share/", end="")
    assert "no longer works" in friend.get(poll_of(changed), headers=HTMX).text
    assert friend.get(url).status_code == 404
    assert share(builder) != url


def test_a_chat_gets_a_preview(builder):
    builder.add("skills", "stealth")
    upload(builder, picture())
    url = share(builder)
    tags = select(Client().get(url), "meta[property]")
    preview = {tag.attributes["property"]: tag.attributes["content"] for tag in tags}
    assert preview["og:title"] == "Bruna"
    assert preview["og:description"].startswith("ST 10, DX 10, IQ 10, HT 10 · Stealth")
    assert Image.open(BytesIO(Client().get(preview["og:image"]).content)).format == "JPEG"
    builder.post("share/", end="")
    assert Client().get(preview["og:image"]).status_code == 404
    assert Client().get(url + "portrait.webp").status_code == 404


@pytest.mark.parametrize("event", ["given", "disabled"])
def test_a_link_ends_with_its_owners_rights(table, event):
    url, kit = share(table.player), table.seat("Kit")
    if event == "given":
        kit.client.post(give(table.player, member_pk(table, kit)) + "take/")
        assert not ShareLink.objects.exists()
    else:
        User.objects.filter(pk=table.player.record.owner_id).update(is_active=False)
    assert Client().get(url).status_code == 404


def test_a_former_gm_keeps_no_link_to_an_npc(table):
    url = share(gms_character(table))
    table.gm.post(f"{table.url}members/{member_pk(table, table.player)}/role/", {"gm": ""})
    assert Client().get(url).status_code == 200
    table.gm.post(table.url + "leave/")
    assert Client().get(url).status_code == 404
