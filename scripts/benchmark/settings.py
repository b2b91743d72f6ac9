"""The real settings, and one more route: the baseline."""

from charsheet.settings import *  # noqa: F403

ROOT_URLCONF = "scripts.benchmark.urls"
