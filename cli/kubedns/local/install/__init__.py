"""Installing missing programs into the Python environment."""


class Unavailable(Exception):
    """This source cannot supply the program. The next one may."""
