"""Rolls and fights, as pure functions that are handed their dice."""
