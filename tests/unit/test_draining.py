"""When a draining server leaves, on a clock that the test moves."""

import asyncio
import selectors

import pytest

from kubedns_common.service.process import Health, Runner


class _JumpingSelector(selectors.DefaultSelector):
    """A selector that moves its clock on instead of waiting. At `stall_at`, the process stalls for 20 s."""

    def __init__(self, stall_at):
        super().__init__()
        self.now, self._stall_at = 0, stall_at

    def select(self, timeout):
        self.now += timeout
        if self.now == self._stall_at:
            self.now += 20
        return []


@pytest.mark.parametrize(
    ("drain", "limit", "last_query", "stall_at", "leaves"),
    [
        (0, 0, 99, None, 0),
        (2, 0, 0, None, 2),
        (10, 0, 99, None, 10),
        (10, 3, 99, None, 10),
        (10, 40, 0, None, 10),
        (10, 40, 5, None, 10),
        (10, 40, 8, None, 13),
        (10, 40, 30, None, 35),
        (10, 40, 99, None, 40),
        (0, 40, 0, None, 5),
        (10, 40, 0, 6, 30),
    ],
)
def test_the_end_of_a_drain(drain, limit, last_query, stall_at, leaves):
    clock, health = _JumpingSelector(stall_at), Health()
    health.count_queries = lambda: min(clock.now, last_query)
    loop = asyncio.SelectorEventLoop(clock)
    loop.time = lambda: clock.now
    try:
        loop.run_until_complete(Runner(drain_seconds=drain, drain_limit_seconds=limit).drain(health))
    finally:
        loop.close()
    assert clock.now == leaves
