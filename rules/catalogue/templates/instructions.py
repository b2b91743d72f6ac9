"""What a template tells the player to do in words, where it has no choice to ask.

Authors write these as an empty group, as a group's name or note, or as a note of the template.
"""

import re
from collections.abc import Iterator

from rules.catalogue.templates.picks import Plan
from rules.character import Instruction
from rules.core import limits
from rules.core.text import Text
from rules.sheet.folders import is_folder

_AN_ORDER = re.compile(
    r"\b(choose|chosen|pick|spend|buy|take|distribute|remove|must|points (in|of|from)"
    r"|elige|escoge|gasta|compra|reparte|quita|debes?|puntos (en|de))\b",
    re.IGNORECASE,
)
_POINTS = re.compile(r"(?<![-+\d])(\d{1,3}) (?:more )?(?:points?|puntos?)\b", re.IGNORECASE)
# So many spells or skills, at a point each.
_ENTRIES = re.compile(
    r"(?<![-+\d])(\d{1,3}) (?:\w+ ){0,2}(?:spells|skills|hechizos|habilidades)\b", re.IGNORECASE
)
_AN_ALTERNATIVE = re.compile(r"\s*(or|o) ", re.IGNORECASE)


def find_instructions(plan: Plan) -> dict[str, Instruction]:
    """Return the instructions in what a plan takes, each by the key of its group or note."""
    notes = plan.template.notes
    of_notes = {"notes": Instruction(notes)} if _AN_ORDER.search(notes.read("en")) else {}
    return dict(_of_groups(plan)) | of_notes


def _of_groups(plan: Plan) -> Iterator[tuple[str, Instruction]]:
    template = plan.template
    asked = {outer for key in template.choices for outer in template.path_to_top(key)}
    for key in plan.walk():
        entry, choice = template.rows[key].entry, template.choices.get(key)
        if key in template.items or not entry.container or not is_folder(entry):
            continue
        words = Text.joined(": ", [each for each in (entry.name, entry.description) if each])
        if template.children(key):
            if key not in asked and _AN_ORDER.search(words.read("en")):
                yield key, Instruction(words, has_group=True)
        elif choice:
            yield key, Instruction(words, min(max(int(choice.bound.number), 0), limits.MEASURE))
        else:
            yield key, Instruction(words, _points_named(words.read("en")))


def _points_named(words: str) -> int:
    """Return the points that an instruction spends. An alternative to another spends no more."""
    if _AN_ALTERNATIVE.match(words):
        return 0
    return sum(map(int, _POINTS.findall(words) or _ENTRIES.findall(words)))
