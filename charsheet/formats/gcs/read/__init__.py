"""GCS sheets and libraries, version 5.

Each module turns one part of a file into the JSON of a `rules` value, which `values.load`
then checks.
"""
