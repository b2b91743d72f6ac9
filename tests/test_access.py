"""Every route, tried by everyone who should be kept out."""

import re

import pytest
from django.urls import get_resolver

from tests.factories import UserFactory


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


CHARACTER_ROUTES = [r for r in routes(get_resolver().url_patterns) if "characters/<int:pk>" in r]


@pytest.mark.parametrize("route", CHARACTER_ROUTES)
def test_a_character_is_private_to_its_owner(client, builder, route):
    key = builder.add("skills", "stealth")
    values = {"pk": builder.record.pk, "section": "skills", "key": key}
    url = "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda name: str(values.get(name[1], 1)), route)
    before = builder.sheet.character

    client.force_login(UserFactory())
    answers = {client.get(url).status_code, client.post(url, {"steps": 1, "value": 12}).status_code}
    assert answers in ({404}, {404, 405})
    client.logout()
    assert client.post(url).url.startswith("/accounts/log-in/")
    assert builder.sheet.character == before
