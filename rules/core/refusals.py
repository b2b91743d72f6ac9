"""Why something isn't allowed, as a code and arguments that the caller puts into words."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.core.figures import Number


class Refusal(ValueError):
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
    # How bad it is, so that a change can be told to worsen it.
    size: Number = 1
    # Whether a character that is still being created may take it on.
    tolerated: bool = True

    @property
    def id(self) -> str:
        return f"{self.code}:{self.subject}"
