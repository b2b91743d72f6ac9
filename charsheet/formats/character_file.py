"""A character's file: our own, as docs/formats.md describes it, or a GCS sheet."""

from base64 import b64decode, b64encode
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from charsheet.formats import values
from charsheet.formats.gcs import third_party
from charsheet.formats.gcs.read.sheets import read_sheet
from charsheet.formats.gcs.read.stored_results import Comparison, compare_results
from charsheet.formats.own_files import read_body, read_document, write_document
from charsheet.formats.portraits import read_portrait
from charsheet.formats.results import sheet_results
from rules.campaign import size_limits
from rules.character import Award, Character
from rules.core.refusals import Refusal
from rules.sheet import Sheet

FORMAT = "charsheet-character"
VERSION = 1
MAX_VALUES = 400_000


@dataclass(frozen=True)
class CharacterFile:
    """A character that was read from a file, with its portrait and what couldn't be applied."""

    character: Character
    # In base64, and not yet known to be an image.
    portrait: str = ""
    unsupported: list[Refusal] = field(default_factory=list)
    # The whole of a GCS sheet, to compare with the results that it stores.
    gcs: dict[str, Any] | None = None
    # By the key of each row and attack: its id in that sheet, and in the file as it was saved.
    ids: dict[str, str] = field(default_factory=dict)
    own_ids: dict[str, str] = field(default_factory=dict)

    def compare_with(self, sheet: Sheet) -> list[Comparison]:
        """Pair the figures that a GCS file stores with those of the computed sheet."""
        return compare_results(self.gcs, sheet_results(sheet, self.ids)) if self.gcs else []

    def image(self) -> bytes | None:
        """Decode and re-encode the portrait, if there is one."""
        if not self.portrait:
            return None
        try:
            content = b64decode(self.portrait)
        except ValueError as error:
            raise Refusal("not_an_image") from error
        return read_portrait(
            content, lossless=self.gcs is None or bool(third_party.our_data(self.gcs))
        )


def read_character(content: bytes) -> CharacterFile:
    return load_character(read_document(content, MAX_VALUES))


def load_character(document: dict[str, Any]) -> CharacterFile:
    """Read and check the character in a parsed file, whether ours or GCS's."""
    if "format" in document:
        body = read_body(document, FORMAT, VERSION)
        portrait = str(body.pop("portrait", ""))
        read = CharacterFile(values.load(Character, body), portrait)
    else:
        read = CharacterFile(**read_sheet(document)._asdict(), gcs=document)
    build = read.character.build
    keys = [*build.skills, *build.traits, *build.items, *(a.id for a in build.ruleset.definitions)]
    for key, wish in read.character.wishes.items():
        if (wish.skill or wish.trait) and key not in getattr(build, wish.section, ()):
            keys.append(key)
    if len(set(keys)) < len(keys):
        raise Refusal("duplicate_id", field="build", id=Counter(keys).most_common(1)[0][0])
    size_limits.check(read.character)
    return replace(read, character=_without_debt(read.character))


def _without_debt(character: Character) -> Character:
    """Turn starting points below 0, as a small animal has, into an award that a GM can see."""
    ledger = character.ledger
    if ledger.starting_points >= 0:
        return character
    awards = {**ledger.awards, "below-zero": Award(ledger.starting_points)}
    return replace(character, ledger=replace(ledger, starting_points=0, awards=awards))


def write_character(character: Character, image: bytes | None) -> bytes:
    body = values.dump(replace(character, profile=replace(character.profile, portrait="")))
    portrait = {"portrait": b64encode(image).decode()} if image else {}
    return write_document({**body, **portrait}, FORMAT, VERSION)
