"""From the rows of a table to the entries of a supplement, new or updated."""
