"""Foes that are quick to make: NPCs from a few figures, and creatures."""
