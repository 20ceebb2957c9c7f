"""SOA serials, compared as RFC 1982 says."""

from collections.abc import Iterable

MODULUS = 2**32


def is_newer(serial: int, other: int) -> bool:
    return 0 < (serial - other) % MODULUS < MODULUS // 2


def next_serial(known: Iterable[tuple[int, str]], content_hash: str, *, now: int, floor: int) -> int:
    """The serial for this content, given every (serial, content hash) that anyone remembers."""
    highest: int | None = None
    hashes: set[str] = set()
    for serial, known_hash in known:
        if highest is None or is_newer(serial, highest):
            highest, hashes = serial, set()
        if serial == highest:
            hashes.add(known_hash)
    if highest is None:
        return max(now % MODULUS, floor)
    # A jump of half the number space or more would read as a step back.
    if floor <= highest or not is_newer(floor, highest):
        if hashes == {content_hash}:
            return highest
        floor = 0
    now %= MODULUS
    return max((highest + 1) % MODULUS, floor, now if is_newer(now, highest) else 0)
