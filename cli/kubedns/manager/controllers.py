"""The Go operator's controllers and groups, as `--controllers` and `--workers` name them. No I/O."""

from collections.abc import Iterable

ZONES, ENTRIES = "hostedzone", "corednsentry"
SERVER = frozenset({"server.hostedzone", "server.corednsentry"})
REPLICATION = frozenset({"replication.hostedzone", "replication.corednsentry"})

_ALL = frozenset({ZONES, ENTRIES, *SERVER, *REPLICATION})
_GROUPS = {"all": _ALL, "operator": frozenset({ZONES, ENTRIES}), "server": SERVER, "replication": REPLICATION}


def _members(name: str) -> frozenset[str]:
    if name not in _GROUPS and name not in _ALL:
        raise ValueError(f"{name!r} is none of {', '.join([*_GROUPS, *sorted(_ALL)])}")
    return _GROUPS.get(name, frozenset({name}))


def _items(values: Iterable[str]) -> list[str]:
    return [item.strip() for value in values for item in value.split(",") if item.strip()]


def select(values: Iterable[str]) -> frozenset[str]:
    """From left to right: a name or `+name` adds, `-name` removes, and a leading removal starts from all."""
    items = _items(values)
    chosen = _ALL if not items or items[0].startswith("-") else frozenset()
    for item in items:
        members = _members(item.lstrip("+-"))
        chosen = chosen - members if item.startswith("-") else chosen | members
    if chosen & SERVER not in (SERVER, frozenset()):
        raise ValueError("server must be selected as a whole")
    if not chosen:
        raise ValueError("nothing is selected")
    return chosen


def workers(values: Iterable[str]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for item in _items(values):
        name, _, number = item.partition("=")
        if not (number.isascii() and number.isdigit() and 0 < int(number) <= 1000):
            raise ValueError(f"{item!r} is not CONTROLLER=NUMBER, with 1 to 1000")
        counts |= dict.fromkeys(_members(name), int(number))
    return counts
