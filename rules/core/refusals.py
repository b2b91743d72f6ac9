"""Errors and validation problems, as codes and arguments that the caller puts into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.core.figures import Number


class Refusal(ValueError):
    """The error for an action or an input that the rules don't allow."""

    def __init__(self, code: str, **arguments: object) -> None:
        super().__init__(code, arguments)
        self.code = code
        self.arguments = arguments

    def __str__(self) -> str:
        details = ", ".join(f"{name}={value}" for name, value in self.arguments.items())
        return f"{self.code} ({details})" if details else self.code


@dataclass(frozen=True)
class Problem:
    """Something wrong with a character as it stands."""

    code: str
    subject: str = ""
    arguments: Mapping[str, object] = field(default_factory=dict)
    # How bad it is, to tell whether a change makes it worse.
    size: Number = 1
    # Whether a character that is still being created may take it on.
    tolerated: bool = True

    @property
    def id(self) -> str:
        return f"{self.code}:{self.subject}"
