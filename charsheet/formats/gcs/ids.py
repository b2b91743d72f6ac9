"""GCS's ids: a letter for the kind, and sixteen characters of base64."""

import re
from base64 import urlsafe_b64encode
from hashlib import sha256
from itertools import count

_ID = re.compile(r"[A-Za-z][\w-]{16}", re.ASCII)


def is_id(id: object, letters: str) -> bool:
    """Whether it is a valid GCS id that starts with one of `letters`."""
    return isinstance(id, str) and bool(_ID.fullmatch(id)) and id[0] in letters


def make_id(letter: str, seed: str) -> str:
    """Derive an id from a seed, always the same, so that programs can match rows across files."""
    return letter + urlsafe_b64encode(sha256(seed.encode()).digest()[:12]).decode()


class Ids:
    """The ids that are taken in one file."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._repeats = count()

    def claim(self, letter: str, wanted: object, seed: str) -> str:
        """Take and return the wanted id if it is valid and free, or else one made from `seed`."""
        id = str(wanted) if is_id(wanted, letter) and wanted not in self._taken else ""
        id = id or make_id(letter, seed)
        while id in self._taken:
            id = make_id(letter, f"{seed} {next(self._repeats)}")
        self._taken.add(id)
        return id
