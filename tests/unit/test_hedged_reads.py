"""Reads of the bus are repeated when they get lost, but not when they only queue."""

import asyncio
import itertools

import pytest

from kubedns_common.bus import hedged_reads
from kubedns_common.bus.link import each
from kubedns_common.service.tasks import forever
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def short_patience(monkeypatch):
    monkeypatch.setattr(hedged_reads, "PATIENCE", 0.005)


@pytest.mark.parametrize("count", [1, 2, 3, 300])
@pytest.mark.parametrize("first_lost", range(3))
async def test_every_read_ends_although_a_third_get_lost(count, first_lost):
    reads, sent = hedged_reads.HedgedReads(), itertools.count()

    async def read(number):
        if next(sent) % 3 == first_lost:
            await forever()
        return number

    async with asyncio.timeout(30):
        assert await each(range(count), lambda n: reads.insist(lambda: read(n))) == list(range(count))


async def test_reads_that_only_queue_are_not_all_repeated():
    reads, connection, sent = hedged_reads.HedgedReads(), asyncio.Lock(), []

    async def pass_through():
        await asyncio.sleep(0.02)
        async with connection:
            await asyncio.sleep(0.001)

    async def read():
        reply = asyncio.create_task(pass_through())
        sent.append(reply)
        await asyncio.shield(reply)  # it takes its time even if no one waits for it

    await each(range(256), lambda _: reads.insist(read))
    assert len(sent) < 256 * 1.25


async def test_a_failure_ends_all_attempts():
    async def read():
        await asyncio.wait_for(forever(), 0.05)

    before = asyncio.all_tasks()
    with pytest.raises(TimeoutError):
        await hedged_reads.HedgedReads().insist(read)
    await eventually(lambda: asyncio.all_tasks() == before)
