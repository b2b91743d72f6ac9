"""Every operation, tried with everyone's token. One that is not listed here fails the test."""

import pytest

from charsheet.api.urls import api
from tests.api.bots import Bot, refusal_of
from tests.factories import UserFactory

GM, INSIDERS = {"gm"}, {"gm", "owner"}
MEMBERS = INSIDERS | {"fellow"}
USERS = MEMBERS | {"stranger", "admin"}

# Who gets in, and for a POST, what they send.
OPERATIONS = {
    "characters": (USERS, None),
    "characters/{id}": (INSIDERS, None),
    "characters/{id}/rolls": (INSIDERS, {"what": "DX"}),
    "characters/{id}/pools": (INSIDERS, {"change": -1}),
    "campaigns": (USERS, None),
    "campaigns/{id}/log": (MEMBERS, None),
    "campaigns/{id}/awards": (GM, {"points": 1, "reason": "r"}),
    "supplements/import": (USERS, {}),
}


def call(bot, table, operation):
    pk = (table.campaign if operation.startswith("campaigns") else table.player.record).pk
    path, body = operation.format(id=pk), OPERATIONS[operation][1]
    if operation == "supplements/import":
        return bot.send_table()
    return bot.get(path) if body is None else bot.post(path, **body)


def statuses(bot, table):
    return {each: call(bot, table, each).status_code for each in OPERATIONS}


def test_every_operation_is_listed():
    paths = api.get_openapi_schema()["paths"]
    assert {path: list(methods) for path, methods in paths.items()} == {
        f"/api/v1/{path}": ["get" if body is None else "post"]
        for path, (_, body) in OPERATIONS.items()
    }


@pytest.mark.parametrize("role", sorted(USERS))
def test_each_operation_lets_in_exactly_those_it_should(table, role):
    user = {
        "gm": table.gm_member.user,
        "owner": table.player.record.owner,
        "fellow": table.seat("Inés").record.owner,
        "stranger": UserFactory(),
        "admin": UserFactory(is_superuser=True),
    }[role]
    expected = {each: 200 if role in roles else 404 for each, (roles, _) in OPERATIONS.items()}
    assert statuses(Bot(user), table) == expected


def test_a_read_only_token_only_reads(table):
    bot = Bot(table.gm_member.user, read_only=True)
    expected = {each: 200 if body is None else 403 for each, (_, body) in OPERATIONS.items()}
    assert statuses(bot, table) == expected
    assert refusal_of(bot.send_table()) == (403, "read_only_token")


@pytest.mark.parametrize("lack", ["no token", "a guess", "a login", "a disabled account"])
def test_nothing_opens_without_a_token_that_works(table, gm, lack):
    if lack == "a disabled account":
        gm.user.is_active = False
        gm.user.save()
    elif lack == "a guess":
        gm.client.defaults["HTTP_AUTHORIZATION"] += "x"
    else:
        gm.client.defaults.clear()
    if lack == "a login":
        gm.client.force_login(gm.user)
    assert set(statuses(gm, table).values()) == {401}
    assert gm.get("characters")["WWW-Authenticate"] == "Bearer"


def test_a_token_opens_no_page(table, gm):
    assert "log-in" in gm.client.get(table.url)["Location"]
