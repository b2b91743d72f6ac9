"""A campaign's journal: dated entries and pictures, and whom each is revealed to."""
