"""Bytes in, `rules` values out, and back. Nothing here knows of Django."""
