class IllegalError(Exception):
    """Well-formed, but against the rules at this point of the hand."""
