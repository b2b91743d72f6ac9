"""The API of a real server: the manual's examples, generated requests, and a restore."""

import json
import os
import re
import subprocess
import sys

import httpx
import pytest

from tests.servers import ROOT, manage, serving

pytestmark = pytest.mark.slow

MAKE_TOKEN = """
from charsheet.accounts.models import User
from charsheet.api.services import make_token
gm = User.objects.get(memberships__is_gm=True)
print(make_token(user=gm, name="Bot", read_only=False))
"""


@pytest.fixture
def site(tmp_path):
    """The variables of the manual's examples, for the demo's GM."""
    with serving(tmp_path, "--demo") as server:
        token = manage(tmp_path, "shell", "-v0", "-c", MAKE_TOKEN).stdout.strip()
        site = {"SITE": server.url, "TOKEN": token}
        first = next(each for each in get(site, "characters").json() if not each["npc"])
        yield site | {"CHARACTER": str(first["id"]), "CAMPAIGN": str(first["campaign_id"])}


def get(site, path):
    headers = {"Authorization": f"Bearer {site['TOKEN']}"}
    return httpx.get(f"{site['SITE']}/api/v1/{path}", headers=headers)


def test_the_manuals_examples_work(site, tmp_path):
    before = get(site, f"characters/{site['CHARACTER']}").json()
    examples = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    strict = 'curl() { command curl --silent --fail-with-body "$@"; echo; }\n'
    ran = subprocess.run(
        ["sh", "-ec", strict + "".join(examples)],
        env=os.environ | site,
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    *_, roll, log, pool, _award, imported = map(json.loads, ran.stdout.splitlines())
    after = get(site, f"characters/{site['CHARACTER']}").json()
    assert log["entries"][0] == roll
    assert pool["current"] == before["attributes"]["hp"]["current"] - 3
    assert after["points"]["unspent"] == before["points"]["unspent"] + 3
    assert imported["new"] == 1


def test_generated_requests_get_the_answers_that_the_schema_promises(site, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(
        "".join(
            f'[[operations]]\ninclude-path-regex = "{kind}s/"\n'
            f'parameters = {{ "path.id" = {site[kind.upper()]} }}\n'
            for kind in ("character", "campaign")
        )
    )
    ran = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run"),
            f"{site['SITE']}/api/v1/openapi.json",
            f"--header=Authorization: Bearer {site['TOKEN']}",
            *("--seed=1", "--max-examples=40", "--phases=examples,coverage,fuzzing"),
            "--checks=not_a_server_error,status_code_conformance,content_type_conformance",
            "--checks=response_schema_conformance,ignored_auth",
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "Tested: 8" in ran.stdout


def test_a_restore_ends_every_token(site, tmp_path):
    assert manage(tmp_path, "backup", tmp_path / "backup").returncode == 0
    assert manage(tmp_path, "restore", tmp_path / "backup").returncode == 0
    assert get(site, "characters").status_code == 401
