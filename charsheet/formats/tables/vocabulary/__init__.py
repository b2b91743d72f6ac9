"""The words that people use in tables: for columns, for kinds of entry, and in cells."""
