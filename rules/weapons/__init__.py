"""The weapon rules, as pure functions."""

from rules.weapons.hits import effective_dr

__all__ = ["effective_dr"]
