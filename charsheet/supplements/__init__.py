"""Supplements: the catalogues of items, skills, traits and templates that sheets copy from."""
