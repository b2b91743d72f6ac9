"""The supplements that come with Charsheet."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.db import transaction

from charsheet.formats.supplement_file import read_supplement
from charsheet.supplements import store
from charsheet.supplements.models import Supplement
from rules import supplements


@transaction.atomic
def load_bundled() -> None:
    """Load those that are new, or that a new release changed."""
    for path in _files():
        content, slug = path.read_bytes(), path.parent.name
        record = Supplement.objects.filter(slug=slug).first() or Supplement(slug=slug)
        digest = sha256(content).hexdigest()
        if record.digest != digest:
            record.digest = digest
            store.save(record, store.Rows.of(read_supplement(content)))


@cache
def read_bundled() -> tuple[supplements.Supplement, ...]:
    """From their files, with no database."""
    return tuple(read_supplement(path.read_bytes()) for path in _files())


def _files() -> list[Path]:
    return sorted(settings.BUNDLED_SUPPLEMENTS.glob("*/supplement.json"))
