"""The rolls and choices that a fight waits for: strikes, defenses, harm and spells."""
