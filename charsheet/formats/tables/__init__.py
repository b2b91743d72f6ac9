"""Weapon tables, from whatever people have.

readers: bytes to rows of cells. structure: rows to tables with headers. columns: what each column
holds. cells and the modules beside it: what each cell says. weapons: all of that, as items.
"""
