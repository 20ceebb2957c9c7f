"""The work queue, and the helpers that run and pace a service's tasks."""

import asyncio

import pytest
import uvloop

from kubedns_common.api.keys import ENTRY, Key
from kubedns_common.service.queue import WorkQueue
from kubedns_common.service.tasks import Pace, forever, race
from tests.support.waiting import eventually


async def test_a_key_waits_once_and_has_one_worker():
    calls, release = [], asyncio.Event()

    async def handle(key):
        calls.append(key)
        await release.wait()

    async def drive():
        queue.add("a")
        await eventually(lambda: calls)
        for key in "aaab":
            queue.add(key)
        await eventually(lambda: "b" in calls)
        assert calls == ["a", "b"]
        release.set()
        await queue.attempted("ab")

    queue = WorkQueue("test", handle, workers=4)
    await race(queue.run(), drive())
    assert calls == ["a", "b", "a"]


async def test_a_failing_key_is_retried_and_holds_up_no_other():
    calls = []

    async def handle(key):
        calls.append(key)
        if key == "bad" and calls.count(key) < 3:
            raise OSError

    queue = WorkQueue("test", handle, workers=1)
    queue.add("bad")
    queue.add("good")
    await race(queue.run(), eventually(lambda: len(calls) == 4))
    assert calls == ["bad", "good", "bad", "bad"]


async def test_race_raises_the_first_failure_and_stops_a_job_that_swallows_a_cancellation():
    stopped = []

    async def stubborn():
        try:
            await forever()
        except asyncio.CancelledError:
            try:
                await forever()
            finally:
                stopped.append(True)

    async def failing():
        raise KeyError

    with pytest.raises(KeyError):
        await race(stubborn(), failing())
    assert stopped


def test_a_tiny_delay_is_a_timer_on_uvloop_too():
    async def run():
        done = asyncio.Event()

        async def handle(key):
            done.set()

        queue = WorkQueue("tiny", handle, 1)
        queue.add("key", 0.0001)
        queue.add("key", 60)
        await race(queue.run(), asyncio.wait_for(done.wait(), 10))
        return done.is_set()

    assert uvloop.run(run())


async def test_a_namespace_does_not_wait_behind_the_backlog_of_another():
    done = []

    async def handle(key):
        done.append(key.name)

    queue = WorkQueue("test", handle, 1)
    for name in ("a1", "a2", "a3", "b1", "b2"):
        queue.add(Key("", name[0], ENTRY, name))
    await race(queue.run(), eventually(lambda: len(done) == 5))
    assert done == ["a1", "b1", "a2", "b2", "a3"]


async def test_only_the_source_of_a_flood_waits_for_it_to_gather(monkeypatch):
    monkeypatch.setattr(Pace, "PAUSE", 3600)
    pace = Pace()
    for _ in range(Pace.FLOOD):
        pace.note("flood")
    pace.end_batch()
    gathering = asyncio.create_task(pace.gather())
    pace.note("flood")
    await asyncio.wait([gathering], timeout=0.01)
    assert not gathering.done()
    pace.note("other")
    await asyncio.wait_for(gathering, 30)
