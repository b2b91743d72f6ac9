"""Catalogues of entries that sheets copy from."""
