"""Installing missing programs into the Python environment. Needs no root and starts no service."""


class Unavailable(Exception):
    """This source cannot supply the program. The next one may."""
