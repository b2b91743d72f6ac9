from charsheet.formats.character_file import read_character
from tests.journal.test_own_data import download


def stashed(client):
    files = download(client)
    return [
        row.name.en
        for name in files
        if name.startswith("characters/") and "stash" in name
        for row in read_character(files[name]).character.build.items.values()
    ]


def test_a_gms_download_has_the_stash_that_would_go_with_their_account(table):
    table.player.post(f"items/{table.player.add('items', 'torch')}/give/", to="stash")
    assert (stashed(table.gm), stashed(table.player.client)) == (["Torch"], [])
