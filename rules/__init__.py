"""The game, in plain Python. docs/architecture.md lists what is public."""

from rules import dice, skills

__all__ = ["dice", "skills"]
