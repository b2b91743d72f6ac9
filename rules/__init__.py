"""The game, in plain Python. docs/architecture.md lists what is public."""

from rules import dice, skills, weapons

__all__ = ["dice", "skills", "weapons"]
