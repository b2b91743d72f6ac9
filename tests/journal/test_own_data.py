"""The journal in a user's own data, and when their account is deleted."""

import json
from io import BytesIO
from zipfile import ZipFile

from charsheet.hosting.services.deleting import delete_own_account
from charsheet.journal.models import Entry, Picture
from charsheet.party.services import members
from tests.formats.test_portraits import picture
from tests.journal.pages import choose_readers, titles, write
from tests.pages import texts


def download(client):
    archive = ZipFile(BytesIO(client.get("/accounts/data.zip").getvalue()))
    return {name: archive.read(name) for name in archive.namelist()}


def listed(files):
    return [each["title"] for each in json.loads(files["journal.json"])]


def test_a_download_has_what_its_user_may_read_and_nothing_hidden(table):
    hidden = write(table, table.gm, "Traitor", image=picture((30, 30)))
    letter = write(table, table.gm, "Letter", image=picture())
    choose_readers(table, hidden, table.seat("Inés"))
    choose_readers(table, letter, table.player)
    files = download(table.player.client)
    assert listed(files) == ["Letter"]
    assert {name: content for name, content in files.items() if name.endswith(".webp")} == {
        f"journal/{letter.pk} Letter.webp": bytes(letter.picture.image)
    }
    assert not any(b"Traitor" in content for content in files.values())
    assert listed(download(table.gm)) == ["Traitor", "Letter"]


def test_a_player_who_left_downloads_only_what_they_wrote(table):
    write(table, table.gm, "Map", for_party="")
    write(table, table.player.client, "Diary")
    members.leave(user=table.player.record.owner, pk=table.campaign.pk)
    assert listed(download(table.player.client)) == ["Diary"]


def test_entries_outlive_their_author_without_the_name_and_go_with_the_campaign(table):
    player = table.player.record.owner
    write(table, table.player.client, "Diary", image=picture())
    assert player.username in texts(table.gm.get(table.url + "journal/"), ".byline")[0]
    delete_own_account(user=player, successors={})
    assert titles(table, table.gm) == ["Diary"]
    assert player.username not in texts(table.gm.get(table.url + "journal/"), ".byline")[0]
    delete_own_account(user=table.gm_member.user, successors={})
    assert (Entry.objects.count(), Picture.objects.count()) == (0, 0)
