import gzip
import json
import re
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from django.contrib.sessions.models import Session

from charsheet.ui import repeats
from charsheet.ui.repeats import key_of
from tests.formats.test_portraits import picture
from tests.hosting.visitors import QUICK_HASHES, Visitor
from tests.pages import shown
from tests.servers import manage, new_database, serving, wait_until

pytestmark = pytest.mark.slow

SQLITE = {"DATABASE_URL": ""}


def query(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


def contents(file):
    """Every row that users made. JSON is compared by what it says, and not by its order."""
    pattern = "accounts_user|supplements_.*|campaigns_.*|characters_.*|play_.*"
    names = [name for (name,) in query(file, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {
        name: [
            [json.loads(cell) if str(cell)[:1] in ("{", "[") else cell for cell in row]
            for row in query(file, f"SELECT * FROM {name} ORDER BY id")
        ]
        for name in names
        if re.fullmatch(pattern, name)
    }


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Of a site on SQLite, with the demo and one more user."""
    data = tmp_path_factory.mktemp("first")
    with serving(data, "--demo", **SQLITE, **QUICK_HASHES) as server:
        user = Visitor(server.url).sign_up()
        sheet = user.create("Señora Muñoz")
        user.post(sheet + "attributes/basic_speed/level/", value="6,25")
        user.post(sheet + "portrait/", files={"image": ("face.png", picture())})
        user.post(sheet + "play/roll/dodge/", **{"roll-sent": ""})
        assert manage(data, "backup", data / "site.backup", **SQLITE).returncode == 0
    return data / "site.backup"


def test_a_site_moves_whole_to_the_database_in_use_and_back(backup, tmp_path):
    assert manage(tmp_path, "restore", backup).returncode == 0
    assert manage(tmp_path, "backup", tmp_path / "again").returncode == 0
    assert contents(tmp_path / "again") == contents(backup)
    assert (
        len(contents(backup)["characters_portrait"]) == len(contents(backup)["play_logentry"]) == 1
    )

    with serving(tmp_path, **QUICK_HASHES) as server:
        user = Visitor(server.url)
        user.log_in()
        assert user.read("/characters/6/", "#level-basic_speed") == "6.25"
        assert user.create() == "/characters/7/"


def test_backing_up_and_restoring_while_serving(tmp_path):
    file = tmp_path / "site.backup"
    with serving(tmp_path, **QUICK_HASHES) as server, ThreadPoolExecutor() as pool:
        user = Visitor(server.url).sign_up()
        sheet = user.create(points=90_000)
        backing_up = pool.submit(manage, tmp_path, "backup", file)
        while not backing_up.done():
            assert user.post(sheet + "attributes/st/step/", steps=1).status_code == 200
        user.post(sheet + "name/", name="Renamed")

        restoring, last = pool.submit(manage, tmp_path, "restore", file), 0
        while not restoring.done() and user.post(sheet + "money/", value=last + 1).is_success:
            last += 1
        kept = re.search(r"kept in (.+)", restoring.result().stdout)[1]
        assert user.get(sheet).status_code == 302
        user.log_in()
        ((changes,),) = query(file, "SELECT count(*) FROM characters_change")
        assert (user.read(sheet, "#name"), user.read(sheet, "#level-st")) == (
            "Bruna",
            str(10 + changes),
        )
    assert changes > 0
    ((name, play),) = query(kept, "SELECT name, play FROM characters_character")
    assert (name, int(json.loads(play)["money"])) == ("Renamed", last)


def test_a_change_whose_login_ends_on_its_way_is_refused(builder, monkeypatch):
    def restore_meanwhile(request):
        Session.objects.all().delete()
        return key_of(request)

    monkeypatch.setattr(repeats, "key_of", restore_meanwhile)
    refused = builder.client.post(builder.url + "name/", {"name": "Late", "request_key": "1"})
    assert (refused.status_code, shown(refused, "h1")) == (401, "Not saved")
    assert builder.record.owner.characters.get().name == "Bruna"


@pytest.mark.postgresql
@pytest.mark.parametrize("begins_with", ["", "FOR UPDATE"])
def test_a_restore_lets_an_edit_that_has_begun_finish(backup, tmp_path, begins_with):
    assert manage(tmp_path, "restore", backup).returncode == 0
    with ThreadPoolExecutor() as pool, psycopg.connect(new_database(tmp_path)) as edit:
        edit.execute(f"SELECT 1 FROM characters_character {begins_with}")
        restoring = pool.submit(manage, tmp_path, "restore", backup)
        waiting = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        while not restoring.done() and not edit.execute(waiting).fetchone():
            time.sleep(0.01)
        edit.execute("UPDATE accounts_user SET units = 'imperial'")
        edit.commit()
    assert restoring.result().stderr == ""
    kept = re.search(r"kept in (.+)", restoring.result().stdout)[1]
    assert query(kept, "SELECT DISTINCT units FROM accounts_user") == [("imperial",)]


def next_ids(data):
    """Those that a new campaign and a new character get."""
    code = (
        "print(Campaign.objects.create(name='New').pk,"
        " Character.objects.create(name='New', owner=User.objects.first()).pk)"
    )
    return tuple(map(int, manage(data, "shell", "-v", "0", "-c", code).stdout.split()))


def set_counters(file, campaign, character):
    for table, last in (("campaigns_campaign", campaign), ("characters_character", character)):
        query(file, f"UPDATE sqlite_sequence SET seq = {last} WHERE name = '{table}'")


def test_no_id_of_the_backup_or_of_the_site_is_given_again(backup, tmp_path):
    first, second, file = tmp_path / "first", tmp_path / "second", tmp_path / "file"
    set_counters(shutil.copy(backup, file), campaign=40, character=70)
    manage(first, "restore", file)
    manage(first, "restore", backup)
    manage(first, "backup", file)
    manage(second, "restore", file)
    assert next_ids(second) == (41, 71)


def released_site(file):
    released = Path(__file__).parents[1] / "released/2/site.sqlite3.gz"
    file.write_bytes(gzip.decompress(released.read_bytes()))
    return file


@pytest.mark.parametrize(
    ("holder", "fight"),
    [
        ("characters_award", ("play_encounter", "fight")),
        ("characters_version", ("play_move", "fight_before")),
        ("characters_action", ("play_encounter", "fight")),
    ],
)
def test_an_earlier_backup_with_no_counters_keeps_the_ids_that_it_holds(tmp_path, holder, fight):
    file, (table, column) = released_site(tmp_path / "file"), fight
    query(file, f"UPDATE {holder} SET campaign = 40")
    query(
        file, f"UPDATE {table} SET {column} = json_set({column}, '$.combatants[0].character', 70)"
    )
    assert manage(tmp_path, "restore", file).stderr == ""
    assert next_ids(tmp_path) == (41, 71)


def test_an_upgrade_keeps_the_counters_and_mends_those_that_a_restore_lost(tmp_path):
    file = released_site(tmp_path / "charsheet.sqlite3")
    set_counters(file, campaign=2, character=70)
    query(file, "UPDATE sqlite_sequence SET seq = 90 WHERE name = 'accounts_user'")
    query(file, "UPDATE characters_award SET campaign = 40")
    assert manage(tmp_path, "prepare", **SQLITE).stderr == ""
    counters = dict(query(file, "SELECT name, seq FROM sqlite_sequence"))
    tables = ("campaigns_campaign", "characters_character", "accounts_user")
    assert [counters[each] for each in tables] == [40, 70, 90]


def cut_short(file):
    file.write_bytes(file.read_bytes()[:100_000])


def from_the_future(file):
    query(file, "INSERT INTO django_migrations VALUES (999, 'characters', '9999_x', '2100-01-01')")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (cut_short, "is damaged"),
        (from_the_future, "from a newer Charsheet"),
        (lambda file: query(file, "DELETE FROM accounts_user"), "invalid foreign key"),
        (lambda file: file.write_text("Name,Damage\n" * 99), "not a backup"),
        (lambda file: query(file, "DROP TABLE play_logentry"), "is damaged"),
        (lambda file: file.write_text(""), "not a backup"),
        (lambda file: file.unlink(), "No such file"),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_touched(backup, tmp_path, spoil, cause):
    file, site = (Path(shutil.copy(backup, tmp_path / n)) for n in ("bad", "charsheet.sqlite3"))
    spoil(file)
    result = manage(tmp_path, "restore", file, **SQLITE)
    assert (result.returncode, cause in result.stderr, "Traceback" in result.stderr) == (
        1,
        True,
        False,
    )
    assert site.read_bytes() == backup.read_bytes()


def test_a_ruined_database_is_set_aside_by_a_restore(backup, tmp_path):
    (tmp_path / "charsheet.sqlite3").write_bytes(b"ruined" * 1000)
    assert "database can't be used" in manage(tmp_path, "serve", "--port", "0", **SQLITE).stderr
    assert manage(tmp_path, "restore", backup, **SQLITE).returncode == 0
    assert contents(tmp_path / "charsheet.sqlite3") == contents(backup)
    assert [each.read_bytes()[:6] for each in (tmp_path / "backups").iterdir()] == [b"ruined"]


def test_an_empty_site_or_the_sites_own_file_is_no_backup(backup, tmp_path):
    assert "no site to back up" in manage(tmp_path, "backup", tmp_path / "file").stderr
    own = backup.with_name("charsheet.sqlite3")
    assert "site's own files" in manage(backup.parent, "backup", own, **SQLITE).stderr


def test_serve_backs_up_before_a_migration_and_only_then(backup, tmp_path):
    shutil.copy(backup, tmp_path / "charsheet.sqlite3")
    manage(tmp_path, "migrate", "play", "zero", **SQLITE)
    for _ in range(2):
        with serving(tmp_path, **SQLITE):
            (kept,) = (tmp_path / "backups").glob("before-*")
    assert "play_logentry" not in contents(kept)
    assert contents(kept)["characters_skill"] == contents(backup)["characters_skill"]
    assert "play_logentry" in contents(tmp_path / "charsheet.sqlite3")


def test_serve_keeps_a_backup_a_day_and_the_last_fourteen(backup, tmp_path):
    shutil.copy(backup, tmp_path / "charsheet.sqlite3")
    folder = tmp_path / "backups"
    folder.mkdir()
    older = [f"daily-2020-01-{day:02}-120000-0.sqlite3" for day in range(1, 21)]
    others = ["before-upgrade-2019-01-01-120000-0.sqlite3", "daily-habits.sqlite3"]
    for name in (*older, *others):
        (folder / name).touch()
    with serving(tmp_path, **SQLITE):
        wait_until(lambda: not (folder / older[6]).exists())
    code = "from charsheet.hosting.daily_backups import back_up_if_due; back_up_if_due()"
    assert manage(tmp_path, "shell", "-c", code, **SQLITE).returncode == 0
    (today,) = {each.name for each in folder.iterdir()} - {*older, *others}
    assert {each.name for each in folder.iterdir()} == {*older[7:], *others, today}
    assert contents(folder / today)["characters_skill"] == contents(backup)["characters_skill"]


def test_serve_leaves_a_newer_releases_database_alone(backup, tmp_path):
    from_the_future(shutil.copy(backup, tmp_path / "charsheet.sqlite3"))
    assert "newer Charsheet" in manage(tmp_path, "serve", "--port", "0", **SQLITE).stderr


def test_a_log_left_beside_the_file_is_not_taken_for_part_of_a_new_backup(backup, tmp_path):
    (tmp_path / "copy-wal").write_bytes(b"of the file that was here before")
    assert manage(backup.parent, "backup", tmp_path / "copy", **SQLITE).returncode == 0
    assert [each.name for each in tmp_path.iterdir()] == ["copy"]
