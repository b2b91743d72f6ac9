"""The kinds of entry that a table can hold."""
