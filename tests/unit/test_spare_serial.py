"""Leaders that die, go on with stale views and remember nothing of each other never share a serial."""

import random

import pytest

from kubedns_common.answer.serials import MODULUS, UsedSerial, is_newer
from kubedns_nameserver.snapshot.spare_serial import SpareSerial
from tests.support.world import zone_key

DATED = 2026122501  # ahead of the clock, which would else keep serials apart by luck
FIRST = UsedSerial(DATED, "first")


def write(spare, before, content_hash, used=(), floor=0):
    after = UsedSerial(spare.choose(zone_key(), before, used, content_hash, floor), content_hash)
    spare.recorded(before, after, used)
    return after


@pytest.fixture
def owner():
    spare = SpareSerial()
    assert write(spare, None, "first", floor=DATED) == FIRST
    return spare


def test_the_spare_is_taken_once_and_comes_back_with_its_record(owner):
    assert owner.take(FIRST, [], "second", DATED) == DATED + 1
    assert owner.take(FIRST, [], "third", DATED) is None
    second = write(owner, FIRST, "second")
    assert (second.serial, owner.take(second, [], "third", DATED)) == (DATED + 1, DATED + 2)


@pytest.mark.parametrize(
    ("in_status", "used", "content_hash", "floor"),
    [
        (FIRST, [], "first", 0),
        (UsedSerial(DATED + 2, "another's"), [], "second", 0),
        (FIRST, [UsedSerial(DATED + 1, "a server's")], "second", 0),
        (FIRST, [], "second", DATED + 100),
    ],
)
def test_the_spare_is_only_for_new_content_that_needs_no_later_serial(
    owner, in_status, used, content_hash, floor
):
    assert owner.take(in_status, used, content_hash, floor) is None


@pytest.mark.parametrize(
    ("used", "content_hash", "serial", "gets_a_spare"),
    [
        ([], "first", DATED, False),
        ([], "second", DATED + 2, True),
        ([UsedSerial(DATED + 1, "second")], "second", DATED + 1, False),
        ([UsedSerial(DATED + 1, "second")], "third", DATED + 2, True),
    ],
)
def test_a_new_leader_adopts_what_is_published_and_else_skips_the_spare(
    used, content_hash, serial, gets_a_spare
):
    successor = SpareSerial()
    after = write(successor, FIRST, content_hash, used)
    assert (after.serial, successor.take(after, used, "later", 0) is not None) == (serial, gets_a_spare)


class Leader:
    """What one leader knows: its spare, the status as it last read it, and what it has published."""

    def __init__(self, status):
        self.spare = SpareSerial()
        self.view = status
        self.published = []


@pytest.mark.parametrize("seed", range(40))
def test_a_serial_has_one_content_and_the_status_never_goes_back(seed):
    rng = random.Random(seed)
    status = UsedSerial(rng.choice([DATED, MODULUS - 20]), "a")
    contents = {status.serial: status.content_hash}
    leaders = [Leader(status), Leader(status)]
    spares = 0
    for _ in range(400):
        at, content_hash = rng.randrange(2), rng.choice("abc")
        if rng.random() < 0.05:
            leaders[at] = Leader(status)
        leader = leaders[at]
        if rng.random() < 0.7:
            leader.view = status
        heard = leaders[1 - at].published[-1:] if rng.random() < 0.3 else []
        used = leader.published[-1:] + heard
        serial = leader.spare.take(leader.view, used, content_hash, 0)
        if serial is not None:
            spares += 1
        else:
            serial = leader.spare.choose(zone_key(), leader.view, used, content_hash, 0)
            if leader.view != status:
                continue  # the write's precondition fails
            assert not is_newer(status.serial, serial)
            status = UsedSerial(serial, content_hash)
            if rng.random() < 0.1:
                continue  # the write is stored, but its reply is lost
            leader.spare.recorded(leader.view, status, used)
            leader.view = status
        assert contents.setdefault(serial, content_hash) == content_hash
        leader.published.append(UsedSerial(serial, content_hash))
    assert spares > 20
