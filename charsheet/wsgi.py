"""The entry point for a WSGI server such as gunicorn. Run `charsheet prepare` first."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "charsheet.settings")
django.setup()

# Models can't be imported any earlier.
from charsheet.hosting.application import get_wsgi_application  # noqa: E402

application = get_wsgi_application()
