"""Statuses give way to a bulk load and to an overloaded API server, and none is lost."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from kubedns_common.api.keys import ENTRY, Key
from kubedns_common.service.queue import WorkQueue
from kubedns_common.service.tasks import race
from kubedns_nameserver.snapshot.throttle import GAP, QUEUED, SLOW, BulkLoads, ConcurrencyLimit


class Clock:
    """Time passes only when the test says so."""

    now = 0.0

    def __call__(self):
        return self.now


def keys(count, namespace="a"):
    return [Key("", namespace, ENTRY, f"n{n}") for n in range(count)]


@pytest.mark.parametrize(
    ("steps", "changes", "pause", "held"),
    [
        (1, 199, 0.1, False),
        (20, 10, 0.1, True),
        (300, 1, 0.1, False),
        (5, 150, GAP, False),
        (230, 50, 0.25, True),
        (250, 50, 0.25, False),
    ],
)
def test_only_a_namespace_in_a_bulk_load_waits(steps, changes, pause, held):
    clock = Clock()
    loads = BulkLoads(WorkQueue("test", None, 1), clock)
    for _ in range(steps):
        clock.now += pause
        loads.count(keys(changes) + keys(1, "b"))
    assert loads.postpone(keys(1)[0]) == held
    assert not loads.postpone(keys(1, "b")[0])


@pytest.mark.parametrize(("steps", "held"), [(19, False), (20, True), (590, True), (610, False)])
async def test_generated_entries_wait_in_a_slow_load_too(steps, held):
    queue, clock = WorkQueue("test", None, 1), Clock()
    loads = BulkLoads(queue, clock)
    for _ in range(steps):
        clock.now += 0.1
        loads.count(keys(1))
    generated, written = keys(2)
    assert (loads.postpone(generated, is_generated=True), loads.postpone(written)) == (held, False)
    loads.release()
    assert not queue.depth()
    clock.now += GAP
    loads.release()
    assert queue.depth() == (1 if held else 0)


async def test_what_was_held_is_all_written_once_the_load_ends_and_blocks_no_one():
    written, done = [], asyncio.Event()

    async def write(key):
        written.append(key)
        if len(written) == 601:
            done.set()

    queue, clock = WorkQueue("test", write, 1), Clock()
    loads = BulkLoads(queue, clock)
    loads.count(keys(600))
    assert all(map(loads.postpone, keys(600)))
    loads.release()
    assert not queue.depth()
    clock.now += GAP
    loads.release()
    assert queue.depth() == QUEUED
    (other,) = keys(1, "b")
    queue.add(other)
    await race(loads.run(), queue.run(), done.wait(), asyncio.sleep(30))
    assert written.pop(1) == other
    assert written == keys(600)


async def test_slow_writes_narrow_the_window_to_one_and_time_widens_it():
    clock = Clock()
    limit = ConcurrencyLimit(8, clock)
    async with AsyncExitStack() as under_way:
        for _ in range(8):
            await under_way.enter_async_context(limit.enter())
        clock.now += 2 * SLOW
    assert limit.current() == 1

    async def second():
        async with limit.enter():
            pass

    async with limit.enter():
        waiting = asyncio.create_task(second())
        await asyncio.sleep(0)
        assert not waiting.done()
    await waiting
    clock.now += 60
    assert limit.current() == 8
