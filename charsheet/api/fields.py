"""The types of what a request sends, with the bounds of the pages' fields."""

from typing import Annotated

from ninja import Field, Schema
from pydantic import ConfigDict, StringConstraints

from rules.core import limits

Id = Annotated[int, Field(ge=1, lt=2**63)]
# One line, with no control characters.
Name = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True,
        min_length=1,
        max_length=limits.NAME_LENGTH,
        pattern=r"^[^\x00-\x1f]*$",
    ),
]


class Input(Schema):
    """A request's body. A misspelt field is refused, and not ignored."""

    model_config = ConfigDict(extra="forbid")
