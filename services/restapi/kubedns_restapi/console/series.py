"""The last half hour of one zone in numbers, in a fixed amount of memory. No I/O."""

from array import array
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from kubedns_common.answer.query import NOERROR, NXDOMAIN, SERVFAIL

SLOT_SECONDS = 30
SLOTS = 60
RCODE_NAMES = ("NOERROR", "NXDOMAIN", "SERVFAIL", "Other")

_COLUMN_OF_RCODE = {NOERROR: 0, NXDOMAIN: 1, SERVFAIL: 2}
_OTHER_COLUMN, _DELAY_COLUMN, _COLUMNS = 3, 4, 5
_LAST_ROW = (SLOTS - 1) * _COLUMNS  # the position of its first cell
_SHORTEST_DELAY = 1e-6  # A zero stands for no change.


class Slot(NamedTuple):
    start: int
    replies: list[float]  # in the order of RCODE_NAMES
    delay: float  # the longest time from a change to its answer, in seconds, or 0


class Series:
    """A table with a row for each slot of time. The last row is that of `_newest`."""

    def __init__(self) -> None:
        self._cells = array("f", [0]) * (SLOTS * _COLUMNS)
        self._newest = 0

    def add_replies(self, counts: Mapping[int, int], now: float) -> None:
        self._advance(now)
        for rcode, count in counts.items():
            self._cells[_LAST_ROW + _COLUMN_OF_RCODE.get(rcode, _OTHER_COLUMN)] += count

    def add_delay(self, seconds: float, now: float) -> None:
        self._advance(now)
        at = _LAST_ROW + _DELAY_COLUMN
        self._cells[at] = max(self._cells[at], seconds, _SHORTEST_DELAY)

    def cells(self, now: float) -> "array[float]":
        """Return a copy of the table, whose last row is that of the present slot."""
        passed = min(max(_slot_at(now) - self._newest, 0), SLOTS) * _COLUMNS
        return self._cells[passed:] + array("f", [0]) * passed

    def _advance(self, now: float) -> None:
        if _slot_at(now) != self._newest:
            self._cells, self._newest = self.cells(now), _slot_at(now)


def combined(tables: Iterable["array[float]"], now: float) -> list[Slot]:
    """Return the slots of several zones together, the oldest first."""
    zeros = Series().cells(now)  # With these, there are slots even if there is no table.
    by_cell = list(zip(zeros, *tables, strict=True))
    slots = []
    for row in range(SLOTS):
        cells = by_cell[row * _COLUMNS : (row + 1) * _COLUMNS]
        start = (_slot_at(now) - SLOTS + 1 + row) * SLOT_SECONDS
        slots.append(Slot(start, [sum(each) for each in cells[:_DELAY_COLUMN]], max(cells[_DELAY_COLUMN])))
    return slots


def _slot_at(now: float) -> int:
    return int(now // SLOT_SECONDS)
