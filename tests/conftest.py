import gc
import os

import pytest
from django.template import Template
from django.test.utils import _TestState
from django.utils import translation
from hypothesis import settings

from charsheet.supplements.services.bundled import load_bundled
from tests.factories import CharacterFactory, UserFactory
from tests.pages import Builder
from tests.table import Table

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")
    parser.addoption("--thorough", action="store_true", help="add the slow and thorough tests")


def pytest_collection_finish():
    """As `serve` does: all that is loaded by now stays, and needn't be sifted again."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def pytest_collection_modifyitems(config, items):
    runs = {
        "postgresql": os.environ.get("DATABASE_URL"),
        "slow": config.getoption("--thorough"),
        "thorough": config.getoption("--thorough"),
    }
    left_out = {x for x in items if not all(runs.get(mark.name, True) for mark in x.iter_markers())}
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        load_bundled()


@pytest.fixture(scope="session", autouse=True)
def plain_rendering(django_test_environment):
    """Tests read pages, and not the copy of each template's context that Django would keep."""
    Template._render = _TestState.saved_data.template_render


@pytest.fixture(autouse=True)
def english():
    """A request leaves its language active in the thread that served it."""
    translation.activate("en")


@pytest.fixture
def user(db, client):
    user = UserFactory()
    client.force_login(user)
    return user


@pytest.fixture
def builder(client, user):
    """The logged-in user's 100-point character, driven through its pages."""
    return Builder(client, CharacterFactory(owner=user))


@pytest.fixture
def table(db):
    return Table()
