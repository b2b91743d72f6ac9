"""Characters: storing them, changing them, and their pages."""
