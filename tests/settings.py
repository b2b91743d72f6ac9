import atexit
import os
import shutil
import tempfile

# Set before the real settings are read, so that tests never touch a real site's data.
os.environ["CHARSHEET_DATA"] = tempfile.mkdtemp(prefix="charsheet-tests-")
atexit.register(shutil.rmtree, os.environ["CHARSHEET_DATA"], ignore_errors=True)

from charsheet.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
