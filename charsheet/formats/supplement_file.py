"""The supplement file, as docs/formats.md describes it."""

import json

from charsheet.formats import values
from rules.supplements import Supplement


def read_supplement(content: bytes) -> Supplement:
    document = json.loads(content)
    del document["format"], document["version"]
    return values.load(Supplement, document)
