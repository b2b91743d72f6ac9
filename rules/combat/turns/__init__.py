"""Whose turn it is, the maneuvers, and the actions that a turn holds."""
