import pytest
from django.db import connection

from charsheet.accounts.services import set_password
from charsheet.api.models import Token
from charsheet.api.views import characters
from tests.api.bots import Bot, refusal_of
from tests.factories import UserFactory
from tests.pages import select


def test_a_token_is_made_and_ended_on_the_account_page(client, user):
    assert select(client.get("/accounts/"), 'a[href="/accounts/tokens/new/"]')
    made = client.post("/accounts/tokens/new/", {"name": "Dice bot", "read_only": "on"})
    secret = select(made, "#secret")[0].attributes["value"]
    headers = {"Authorization": f"Bearer {secret}"}
    assert client.get("/api/v1/characters", headers=headers).json() == []

    page = client.get("/accounts/")
    assert "Dice bot" in page.text
    assert "Only reads" in page.text
    assert secret not in page.text
    client.post(select(page, 'form[action$="/end/"]')[0].attributes["action"])
    assert client.get("/api/v1/characters", headers=headers).status_code == 401


def test_the_secret_is_not_stored(user):
    secret = Bot(user).secret
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM api_token")
        assert secret[-20:] not in repr(cursor.fetchall())


def test_nobody_ends_anothers_token(client, user):
    bot = Bot(UserFactory())
    client.post(f"/accounts/tokens/{Token.objects.get().pk}/end/")
    assert bot.get("characters").status_code == 200


def test_a_new_password_ends_the_tokens(user):
    bot = Bot(user)
    set_password(user=user, password="another-long-one")
    assert bot.get("characters").status_code == 401


@pytest.mark.parametrize("key", [None, "k"])
def test_a_change_on_its_way_is_refused_once_its_token_is_gone(
    table, player, bruna, monkeypatch, key
):
    def open_and_lose_the_token(*arguments, open_played=characters.open_played):
        Token.objects.all().delete()
        return open_played(*arguments)

    monkeypatch.setattr(characters, "open_played", open_and_lose_the_token)
    assert refusal_of(player.post(f"{bruna}/pools", key, change=-3)) == (401, "no_token")
    assert not table.player.sheet.character.play.damage
