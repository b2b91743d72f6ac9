"""Tables of entries, from whatever people have, and back.

`reading` takes a file through these steps:

readers       bytes to rows of cells
structure     rows to tables, with their headers and titles. `transposing` turns those on their side
columns       what each column holds, and `table_kinds` what each table does
roles         what each row is: an entry of some kind, a heading or a further attack
matching      which rows are one entry, and which entry they update
entries       a row to an entry, with `cells/` for each cell and `kinds/` for each kind
translations  rows of two names, laid over the result

`export` writes the tables that `exported_rows` recognises when they come back.
"""
