import pytest

from tests.formats.test_portraits import picture
from tests.hosting.test_backups import SQLITE, query
from tests.hosting.visitors import QUICK_HASHES, Visitor
from tests.pages import form_values
from tests.servers import manage, serving


@pytest.mark.slow
def test_a_restored_site_has_the_journal_and_its_pictures(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    first.mkdir()
    second.mkdir()
    with serving(first, **SQLITE, **QUICK_HASHES) as server:
        gm = Visitor(server.url).sign_up()
        gm.post("/campaigns/new/", **form_values(gm.get("/campaigns/new/")) | {"name": "Salt"})
        files = {"picture": ("map.png", picture())}
        gm.post("/campaigns/1/journal/new/", title="Map", date="2026-03-14", files=files)
    assert manage(first, "backup", first / "site", **SQLITE).returncode == 0
    assert manage(second, "restore", first / "site").returncode == 0
    assert manage(second, "backup", second / "site").returncode == 0
    joined = "SELECT title, image FROM journal_entry e JOIN journal_picture ON entry_id = e.id"
    ((title, image),) = query(second / "site", joined)
    assert (title, image[8:12]) == ("Map", b"WEBP")
