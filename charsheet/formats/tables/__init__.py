"""Import of a supplement's entries from tables in many formats, and export to XLSX and CSV.

`reading` takes a file through these packages, which all draw on `vocabulary/`:

readers/  bytes to `grids` of cells
layout/   grids to tables: their headers, what each column holds, and what each row is
cells/    one cell to a value
kinds/    which cells each kind of entry has
entries/  rows to entries, matched with those that they update

`export` writes the tables that `entries.exported_rows` recognises when they come back.
"""
