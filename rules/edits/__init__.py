"""Edits, such as "raise this skill by one": each takes a sheet and returns a new character.

An edit says what is wanted. `rules.campaign.validation.check` says whether it is allowed.
"""
