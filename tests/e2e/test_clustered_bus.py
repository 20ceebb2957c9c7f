"""What only a cluster of NATS servers does to a write."""

import asyncio
import json
import time
from contextlib import ExitStack

import nats
import nats.errors
import pytest
from nats.js.errors import APIError

from kubedns.local import programs
from kubedns.local.ports import free_port
from kubedns.local.process import Process
from kubedns_common.bus import link as link_module
from kubedns_common.bus import subjects
from kubedns_common.bus.link import ZONES, Link, StaleError
from tests.support.backends import is_listening
from tests.support.waiting import eventually


@pytest.fixture
def url(tmp_path):
    """The address of one of three NATS servers that form a cluster."""
    if programs.version(programs.find("nats-server")) < (2, 11):
        pytest.skip("an older nats-server does not hold back a write while another is under way")
    ports = [(free_port(), free_port()) for _ in range(3)]
    routes = json.dumps([f"nats://127.0.0.1:{route}" for _, route in ports])
    with ExitStack() as cleanup:
        for port, route in ports:
            config = tmp_path / f"{port}.conf"
            config.write_text(
                f'server_name: n{port}, listen: "127.0.0.1:{port}"\n'
                f'jetstream {{ store_dir: "{tmp_path / str(port)}" }}\n'
                f'cluster {{ name: test, listen: "127.0.0.1:{route}", routes: {routes} }}\n'
            )
            node = Process("nats", [programs.find("nats-server"), "-c", config], tmp_path / f"{port}.log")
            cleanup.callback(node.kill)
            node.start()
        node.wait_until(lambda: is_listening(("127.0.0.1", port)))
        yield f"nats://127.0.0.1:{port}"


async def test_a_write_behind_one_that_is_under_way_is_judged_by_its_sequence(url, monkeypatch):
    monkeypatch.setattr(link_module, "TIMEOUT", 10)
    names = (f"{subjects.ZONES}.test.{number}" for number in range(10_000))

    async def outcomes():
        """Return what became of three writes, or None if the attempt shows nothing, as before an election."""
        try:
            async with await nats.connect(url) as client:
                link = Link(client, replicas=3)
                await link.ensure_stream(ZONES)
                name = next(names)
                start = await link.put(name, b"", after=0)
                sent = time.monotonic()
                # All three are sent before the first is stored.
                writes = [link.put(name, b"", after=after) for after in (start, start + 1, 0)]
                results = await asyncio.gather(*writes, return_exceptions=True)
        except (nats.errors.Error, OSError):
            return None
        if time.monotonic() - sent > link_module.TIMEOUT:  # After a stall, a write is not sent again.
            return None
        refusals = [each for each in results if isinstance(each, APIError) and each.code == 400]
        if any(isinstance(each, nats.errors.Error) for each in results) and not refusals:
            return None
        seen = [each - start if isinstance(each, int) else type(each) for each in results]
        # The first write may be held back too. The second can then overtake it, and is rightly stale.
        return None if seen == [1, StaleError, StaleError] else seen

    assert await eventually(outcomes, 120) == [1, 2, StaleError]
