"""Playing at the table: rolls, the log, the play view and encounters."""
