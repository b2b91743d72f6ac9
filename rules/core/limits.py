"""Bounds on what a character holds, far above real use. Forms and file readers enforce them."""

import re
from decimal import Decimal
from typing import Annotated

from annotated_types import Interval, MaxLen, Predicate

NAME_LENGTH = 200
PROSE_LENGTH = 200_000
KEPT_LENGTH = 1_000_000
ROWS = 1_000
LIST_LENGTH = 500
POINTS = 1_000_000
LEVEL = 10_000
ENTRIES = 50_000
MEASURE = 10**9
PRICE = 10**12
NESTING = 20
WISHES = 30
EFFECTS = 30

KEY_LENGTH = 40
# The rest apply only to new input: see `campaign.size_limits`.
LONGEST_NAME = 1_000
MODIFIERS_APPLIED = 10_000
COMPARISONS = 300_000
FORMULA_LENGTH = 50_000
BLANKS = 200

# Keys stand in URLs and element ids.
Key = Annotated[
    str, MaxLen(KEY_LENGTH), Predicate(lambda key: bool(re.fullmatch(r"[\w-]+", key, re.ASCII)))
]
Name = Annotated[str, MaxLen(NAME_LENGTH)]
Prose = Annotated[str, MaxLen(PROSE_LENGTH)]
Points = Annotated[int, Interval(ge=-POINTS, le=POINTS)]
Modifier = Annotated[int, Interval(ge=-LEVEL, le=LEVEL)]
Amount = Annotated[Decimal, Interval(ge=-POINTS, le=POINTS)]
Count = Annotated[int, Interval(ge=0, le=MEASURE)]
# Kilograms, metres or a quantity.
Measure = Annotated[Decimal, Interval(ge=0, le=MEASURE)]
Price = Annotated[Decimal, Interval(ge=-PRICE, le=PRICE)]
Short = MaxLen(LIST_LENGTH)
