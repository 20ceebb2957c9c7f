"""Waiting for a condition."""

import asyncio
import inspect
import time
from contextlib import asynccontextmanager


def _pause(started):
    """Return a pause that grows with time, so that probes do not starve what they wait for."""
    return min(0.2, 0.02 + (time.monotonic() - started) / 8)


def until(probe, timeout=30):
    """Call `probe` until it returns something true, and return that."""
    started = time.monotonic()
    while not (result := probe()):
        assert time.monotonic() < started + timeout, f"still {result!r} after {timeout} s"
        time.sleep(_pause(started))
    return result


async def eventually(probe, timeout=30):
    """`until` for async tests. `probe` may be a coroutine function."""
    started = time.monotonic()
    while True:
        result = probe()
        if inspect.isawaitable(result):
            result = await result
        if result:
            return result
        assert time.monotonic() < started + timeout, f"still {result!r} after {timeout} s"
        await asyncio.sleep(_pause(started))


@asynccontextmanager
async def running(job):
    """Run the job beside the block, and fail if it ends before the block does."""
    task = asyncio.create_task(job)
    try:
        yield
        assert not task.done(), task.exception()
    finally:
        task.cancel()
        await asyncio.wait([task])
