"""Damage as people write it: 1D8 + 2, 1d 10, d6 cortante, 2d-1(2) cut."""

import re
from functools import lru_cache
from typing import NamedTuple

from charsheet.formats.tables.vocabulary import words
from rules.core import limits
from rules.core.refusals import Refusal
from rules.core.text import Text, fold
from rules.dice import Dice
from rules.weapons.damage import parse_damage

_BASIC = {"swing": "sw", "bal": "sw", "thrust": "thr", "emp": "thr"}
_DAMAGE = re.compile(
    r"""(?P<before>(?:fue|str|st|fuerza|strength)\.?\ ?\+\ ?|\d{1,2}-(?=\d{1,2}d)|\+)?
    (?P<basic>(?:swing|thrust|sw|thr|bal|emp)(?![a-z]))?
    (?P<dice>\ ?\+?\ ?\d{0,9}\ ?d(?:\ ?\d{1,9})?(?![a-wyz\d])
        (?:\ ?\+\ ?\d{0,9}d\d{1,9}(?![a-wyz\d])){0,9})?
    (?P<adds>(?:\ ?[+-]\ ?|^)\d{1,4}(?!\d|\ ?d(?![a-z])|[.,]\d))?
    (?P<times>\ ?x\ ?\d{1,4})?
    (?P<divisor>\ ?\(\d{1,3}(?:[.,]\d{1,2})?\))?""",
    re.VERBOSE | re.ASCII,
)
# What is left of "slashing + 1d4 fire" when the second damage is cut off.
_JOINED = re.compile(r"(?:\s(?:[+&-]|plus|and|or|y|o|m[aá]s|mais|e|ou)|(?<=[^\W\d]{4})\+)\s*$")
# What stands between two damages in one cell.
_NEXT = r"(?: ?[/;,\n] ?| (?:or|o|ou) )(?i:(?=\d*d\d|\d+d\b|(?:sw|thr|swing|thrust|bal|emp)\b))"
_SAME_MEANING = str.maketrans("−–—×", "---x")


class WrittenDamage(NamedTuple):
    notation: str
    type: Text
    # Whether that is all that the text says.
    complete: bool


@lru_cache(maxsize=1024)
def read_damage(cell: str, language: str = "en") -> WrittenDamage:
    """Parse damage as people write it into the rules' notation and a damage type."""
    starred = re.sub(r"(?<=[\ddD])\*(?=\d)", "x", cell)
    # Dice in brackets are fragments, and no footnote.
    starred, fragments = re.subn(r"\[\d+d[^\]]*\]", "", starred)
    text = " ".join(words.strip_footnotes(starred).translate(_SAME_MEANING).split())
    found = _DAMAGE.match(text.lower())
    dice = (found["dice"] or "").replace(" ", "").lstrip("+") if found else ""
    if not found or dice == "d" or not (found["basic"] or dice or found["adds"]):
        raise Refusal("bad_damage", text=cell[:40])
    rest = text[found.end() :]
    if rest[:1].isalnum() and not words.is_damage_type(rest):
        raise Refusal("bad_damage", text=cell[:40])
    if re.fullmatch(r" ?[+-].?|[.,]\d.*|[ ,]+\d+", rest) or (rest[:1] == "-" and not dice):
        raise Refusal("bad_damage", text=cell[:40])

    basic = _BASIC.get(found["basic"], found["basic"] or "")
    dice = re.sub(r"(?<!\d)d", "1d", dice)
    notation = "+".join(filter(None, (basic, dice)))
    notation += (found["adds"] or "") + (found["times"] or "")
    damage = parse_damage(notation.replace(" ", ""))
    divisor = found["divisor"] or ""
    # After plain dice and a space, "(2)" is a footnote.
    if damage.gurps or not divisor.startswith(" "):
        damage = parse_damage(f"{damage}{divisor.strip().replace(',', '.')}")

    has_more = re.search(rf"\d|{_NEXT}", rest)
    kind = re.split(rf"[\d(\[/]|^ ?[+-]|{_NEXT}", rest)[0].strip(" ,;") if has_more else rest
    kind = "" if rest.strip().startswith(("+", "-")) else _JOINED.sub("", kind).strip(" ,;()")
    complete = kind == rest.strip(" ,;()") and found["before"] in (None, "+") and not fragments
    named = read_damage_type(kind if kind not in ("o", "or") else "", language)
    return WrittenDamage(str(damage), named, complete)


def read_dice(cell: str) -> Dice:
    """Parse plain dice or a plain number, such as 2D6 + 1, which need nobody's ST."""
    damage = parse_damage((written := read_damage(cell)).notation)
    if damage.strength or written.type or not written.complete:
        raise Refusal("bad_damage", text=cell[:40])
    return damage.dice


def split_damages(cell: str) -> list[str]:
    """Split a cell such as "sw-2 cut / thr imp" into its attacks, if each has a damage type."""
    pieces = re.split(_NEXT, cell, maxsplit=9)
    try:
        return pieces if pieces[1:] and all(read_damage(x).type for x in pieces) else [cell]
    except Refusal:
        return [cell]


def read_damage_type(cell: str, language: str = "en") -> Text:
    known = words.DAMAGE_TYPES.get(fold(cell))
    return known or Text.written_in(language, cell[: limits.NAME_LENGTH])
