import pytest
from django.test import Client

from charsheet.accounts import demo_logins
from tests.factories import UserFactory
from tests.pages import shown

PUBLIC = demo_logins.PUBLIC_PASSWORD


@pytest.fixture
def visitor(db):
    """Logged in with the public password."""
    demo_logins.allow()
    UserFactory(username="demo", password=PUBLIC, is_demo=True)
    client = Client()
    assert log_in(client).status_code == 302
    return client


def log_in(client, password=PUBLIC):
    return client.post("/accounts/log-in/", {"username": "demo", "password": password})


def change_password(client, new):
    form = {"old_password": PUBLIC, "new_password1": new, "new_password2": new}
    return client.post("/accounts/password/", form)


def test_the_public_password_and_its_logins_end_with_the_demo(visitor):
    demo_logins.forbid()
    assert visitor.get("/").status_code == 302
    assert shown(log_in(visitor), ".refusal") == "The demo is turned off on this site."
    demo_logins.allow()
    assert log_in(visitor).status_code == 302


def test_another_password_makes_the_account_somebodys_own(visitor):
    assert "Everyone knows" in shown(change_password(visitor, PUBLIC), ".refusal")
    change_password(visitor, "four dice over")
    demo_logins.forbid()
    assert log_in(Client(), "four dice over").status_code == 302
