"""The folder that holds a site's database and secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """Return the data folder, creating it if need be. Exit with advice if that fails."""
    chosen = os.environ.get("CHARSHEET_DATA")
    folder = Path(chosen).expanduser() if chosen else user_data_path("charsheet", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(
            f"Can't use {folder} for Charsheet's data: {error.strerror}. "
            "Set CHARSHEET_DATA to a folder that you can write to."
        ) from error
    return folder.resolve()


def load_or_create_secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    with suppress(FileNotFoundError):
        if key := path.read_text().strip():
            return key
    # Written aside and moved into place, so that a crash can't leave half a key.
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
        draft.write(secrets.token_urlsafe(50))
    Path(draft.name).replace(path)
    return path.read_text()
