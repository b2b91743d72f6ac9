"""The codes of `rules` and `formats`, put into the reader's language."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from charsheet.wording import numbers, prerequisites
from charsheet.wording.parts import PARTS
from charsheet.wording.refusals import REFUSALS
from rules.core.figures import Part
from rules.core.refusals import Problem, Refusal
from rules.core.text import Text
from rules.entries.prerequisites import Prerequisite


def explain(reason: Refusal | Problem) -> str:
    """Return the message for a refusal or a problem, in the reader's language."""
    return _fill(REFUSALS[reason.code], reason.arguments)


def name_part(part: Part) -> str:
    """Return the label of one part of a figure's sum, in the reader's language."""
    return _fill(PARTS[part.code], {"detail": part.detail}).removesuffix(": ")


def _fill(message: Any, arguments: Mapping[str, object]) -> str:
    """Put arguments into a message. One that it writes after a dollar sign is money."""
    written = {name: _format_argument(value) for name, value in arguments.items()}
    for name, value in arguments.items():
        if isinstance(value, Decimal | int) and f"$%({name})s" in str(message):
            written[name] = numbers.money(value).replace("$", "")
    return str(message % written)


def _format_argument(value: object) -> object:
    match value:
        case Text():
            return numbers.figures(value)
        case Decimal():
            return numbers.number(value)
        case Prerequisite():
            return prerequisites.describe(value)
        case Problem() | Refusal():
            return explain(value)
    return value
