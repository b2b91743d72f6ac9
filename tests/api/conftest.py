import pytest

from tests.api.bots import Bot


@pytest.fixture
def gm(table):
    return Bot(table.gm_member.user)


@pytest.fixture
def player(table):
    return Bot(table.player.record.owner)


@pytest.fixture
def bruna(table):
    return f"characters/{table.player.record.pk}"


@pytest.fixture
def campaign(table):
    return f"campaigns/{table.campaign.pk}"
