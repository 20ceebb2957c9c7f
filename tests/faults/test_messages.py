"""Messages that no service of this release meant to send."""

import asyncio
from contextlib import suppress

import msgpack
import pytest
from nats.js.errors import NotFoundError

from kubedns_common.api.keys import Shard
from kubedns_common.bus import subjects
from kubedns_common.bus.link import EXPECTED_SEQUENCE

UNSTORED = [subjects.pool_reports("default", Shard()), subjects.sync("default", Shard())]


@pytest.mark.parametrize("delay", [0, 3])
@pytest.mark.parametrize("guard", ["kept", "stripped"])
def test_duplicates(system, healed, dice, delay, guard):
    """Without its guard, a late copy overwrites the newer message."""

    async def repeat(client):
        async def again(message):
            await asyncio.sleep(dice.uniform(0, delay))
            headers = dict(message.headers or {})
            if guard == "stripped" and ".zones." in message.subject:
                headers.pop(EXPECTED_SEQUENCE, None)
            await client.publish(message.subject, message.data, headers=headers or None)

        async def hear(message):
            copies.append(asyncio.create_task(again(message)))

        copies = []
        subscription = await client.subscribe("kubedns.v1.>", cb=hear)
        await asyncio.to_thread(system.endure, edits=25)
        await subscription.unsubscribe()
        await asyncio.gather(*copies)
        return len(copies)

    assert system.brokers.run(repeat) > 50
    healed()


def malformed(dice, data, headers):
    body = dice.choice(
        [b"", dice.randbytes(40), data[: len(data) // 2], msgpack.packb({"format": 1}), b"\x90"]
    )
    return body, dice.choice([headers, None, headers | {"Kubedns-Action": "exploded"}])


def newer(dice, data, headers):
    return msgpack.packb({"format": 2, "serial": "soon"}), headers | {"Kubedns-Schema": "2"}


@pytest.mark.parametrize("spoil", [pytest.param(malformed, marks=pytest.mark.short), newer])
def test_stored_messages_are_overwritten(system, healed, dice, spoil):
    """Afterwards, new processes must find all that they need."""

    async def overwrite(client):
        jetstream = client.jetstream()
        for stream, names in stored.items():
            for subject in names:
                if dice.random() < 0.4 or any(word in subject for word in ("steady", "Marker", "kept.head")):
                    with suppress(NotFoundError):
                        old = await jetstream.get_last_msg(stream, subject)
                        headers = {k: v for k, v in (old.headers or {}).items() if k.startswith("Kubedns")}
                        body, headers = spoil(dice, old.data or b"", headers)
                        await jetstream.publish(subject, body, headers=headers or None)
        for subject in UNSTORED * 5:
            await client.publish(subject, spoil(dice, b"\x81\xa6format\x01", {})[0])
        await client.flush()

    stored = {stream: system.brokers.subjects(stream) for stream in ("OBJECTS", "ZONES")}
    system.brokers.run(overwrite)
    system.excuse("pool-b", down=True, empty=True)
    pod = system.pod("pool-b")
    pod.kill()
    for file in system.disks["pool-b"].path.iterdir():
        file.unlink()
    pod.restart()
    healed()
