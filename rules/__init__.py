"""The game, in plain Python. docs/architecture.md lists its rooms, and what is public."""

# So that `import rules` is enough for the public names.
from rules import dice, odds, skills, weapons

__all__ = ["dice", "odds", "skills", "weapons"]
