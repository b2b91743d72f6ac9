"""Tables of entries, from whatever people have, and back.

`reading` takes a file through these steps:

readers      bytes to rows of cells
structure    rows to tables, with their headers and titles
columns      what each column holds, and `table_kinds` what each table does
roles        what each row is: an entry, a heading or a further attack
matching     which entry a row updates
entries      a row to an entry, with `cells/` for each cell and `kinds/` for each kind
"""
