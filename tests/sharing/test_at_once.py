"""Guests who tap at the same moment, on two gunicorn workers."""

import pytest

from charsheet.hosting import demo
from tests.hosting.test_gunicorn import CAMPAIGN, logged_in, together
from tests.hosting.visitors import QUICK_HASHES, Visitor
from tests.pages import select
from tests.servers import manage, under_gunicorn


@pytest.mark.slow
def test_of_five_who_tap_at_once_one_gets_the_pregen(tmp_path):
    manage(tmp_path, "prepare", "--demo", **QUICK_HASHES)
    with under_gunicorn(tmp_path, **QUICK_HASHES) as url:
        gm, guests = logged_in(url, demo.GM), [Visitor(url) for _ in range(5)]
        made = gm.post(CAMPAIGN + "npcs/add/", name="Ulf", starting_points=100)
        sheet = made.headers["HX-Redirect"]
        gm.post(sheet + "pregen/")
        invitation = gm.read(CAMPAIGN + "settings/", "#invitation")
        for guest in guests:
            guest.post(invitation + "guest/", htmx=False, name="Ana")
        (button,) = select(guests[0].get(CAMPAIGN + "offers/"), ".offer .primary")

        answers = together(*((guest, button.attributes["formaction"], {}) for guest in guests))
        assert sorted(answers) == [200, 422, 422, 422, 422]
        assert [guest.get(sheet + "play/").status_code == 200 for guest in guests] == [
            answer == 200 for answer in answers
        ]
