"""Where the tables of a grid are, what each column holds, and what each row is."""
