"""What a cell says: a number, a measure, damage, properties."""
