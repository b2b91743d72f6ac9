"""A fight as it is stored, its scene, and the events that go to the log."""
