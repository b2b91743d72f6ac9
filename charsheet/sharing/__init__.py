"""Getting a group in: pregens, characters that change hands, guests and share links."""
