"""A character as a GCS sheet, for GCS and for Foundry's Game Aid.

Each module writes one part from our values alone. `rows` and `sheets` then lay that over the
original of whatever came from GCS, so that only what was changed here is written anew.
"""
