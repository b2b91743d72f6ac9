"""Reading a row's id from a request."""


def read_id(sent: str) -> int:
    """Return the id that a request names, or 0, which no row has."""
    return int(sent) if sent.isdecimal() and len(sent) < 19 else 0
