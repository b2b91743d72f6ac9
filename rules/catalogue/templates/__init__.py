"""Templates: archetypes, races, lenses and kits, each a part of a character with choices in it."""
