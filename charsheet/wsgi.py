"""The entry point for a WSGI server such as gunicorn. Run `charsheet prepare` first."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "charsheet.settings")
django.setup()

# Models can't be imported any earlier.
from charsheet.hosting.application import of_a_prepared_site  # noqa: E402

application = of_a_prepared_site()
