"""A pool's server with far more zones to load or to drop than it works on at once."""

import pytest

from kubedns_common.api.keys import DEFAULT_CLUSTER, Key, Shard
from kubedns_common.bus import subjects
from kubedns_common.bus.link import ZONES, each
from kubedns_common.bus.versions import Slot
from kubedns_common.compile.engine import Engine
from kubedns_nameserver.snapshot.index import Index
from tests.support.objects import zone
from tests.support.stack import Stack, paused
from tests.support.waiting import until

COUNT = 400  # If each zone held one of 8 workers for a second, they would outlast `until`.


def still_leader():
    """Stand in for the check that raises an error once a writer has lost its lease."""


@pytest.fixture
def stack(tmp_path):
    """A broker without an API server, since the test publishes the zones itself."""
    stack = Stack(tmp_path, None)
    yield stack
    stack.close()
    assert "Traceback" not in stack.logs()


def test_zones_do_not_wait_for_work_that_is_queued_behind_them(stack):
    engine = Engine()
    zones = [zone(f"z{n}", f"z{n}.test") for n in range(COUNT)]
    engine.apply({Key.of(obj): obj for obj in zones})
    contents = {key: engine.view.root(key).content() for key in engine.view.roots()}
    keys = sorted(contents)
    *others, last = keys

    def publish(serial, changed, listed):
        """Write the heads first, so that the index is the last thing that the server hears of."""

        async def write(link):
            async def put(key):
                slot = await Slot.load(link, subjects.zone(DEFAULT_CLUSTER, key))
                await slot.write(contents[key].head(serial), contents[key].pages, still_leader)

            await link.ensure_stream(ZONES)
            await each(changed, put)
            index = Index(link, subjects.index(DEFAULT_CLUSTER, Shard("", "")), still_leader)
            await index.load()
            for key in keys:
                index.put(key, contents[key].domains if key in listed else ())
            await index.flush()

        stack.on_bus(write)

    def serials():
        return [server.serial(f"{key.name}.test") for key in keys]

    publish(1, others, set(others))
    server = stack.add_server().wait()
    until(lambda: serials() == [1] * len(others) + [None])
    with paused(server):
        publish(2, keys, set(keys))
    until(lambda: serials() == [2] * COUNT)
    publish(3, [], {last})
    until(lambda: serials() == [None] * len(others) + [2])
