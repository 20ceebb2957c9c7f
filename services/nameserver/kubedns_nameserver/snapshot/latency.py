"""How long a change takes, from its arrival until every name server has said that it serves it."""

import time
from collections import deque

from prometheus_client import Gauge, Histogram

from kubedns_common.api.keys import Key

MAX_WAITING = 256  # per zone. The oldest are kept, since they tell how far behind it is

_TOOK = Histogram(
    "kubedns_change_to_answer_seconds",
    "From the arrival of a change until every name server of its zone serves it.",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60),
)
_OLDEST = Gauge(
    "kubedns_unserved_change_age_seconds", "Age of the oldest change that some name server lacks."
)


class Latency:
    def __init__(self) -> None:
        self._waiting: dict[Key, deque[tuple[int, float]]] = {}  # steps of the compiler, and their arrival
        _OLDEST.set_function(self._oldest)

    def changed(self, zone: Key, step: int, arrived: float) -> None:
        waiting = self._waiting.get(zone, deque())
        if len(waiting) < MAX_WAITING:
            waiting.append((step, arrived))
        self._waiting[zone] = waiting

    def served(self, zone: Key, step: int) -> None:
        waiting = self._waiting.get(zone)
        while waiting and waiting[0][0] <= step:
            _TOOK.observe(time.monotonic() - waiting.popleft()[1])
        if not waiting:
            self.forget(zone)

    def forget(self, zone: Key) -> None:
        self._waiting.pop(zone, None)

    def clear(self) -> None:
        self._waiting.clear()

    def _oldest(self) -> float:
        """On the thread of the probes, so it works on copies."""
        now = time.monotonic()
        return max(
            (now - at for waiting in self._waiting.copy().values() for _, at in waiting.copy()), default=0
        )
