"""Services that die or freeze."""

import signal
import time
from pathlib import Path

import pytest

from kubedns_common.api.keys import DEFAULT_STATE_NAMESPACE
from kubedns_common.kube.resources import collection_path
from tests.support.cluster import Cluster
from tests.support.stack import paused
from tests.support.waiting import until

LEADERS = ("watcher", "snapshot", "deployer", "cname-provider", "replicator")
SERVERS = ("pool-a", "single", "restapi")

HEAD, PAGE = r"\.main\.head ", r"\.main\.page\."
MID_PUBLISH = {
    "snapshot-before-pages": ("snapshot", "put", PAGE),
    "snapshot-before-head": ("snapshot", "put", HEAD),
    "snapshot-before-signed-head": ("snapshot", "put", r"\.signed\.head "),
    "snapshot-before-tidying": ("snapshot", "remove", "ZONES"),
    "watcher-before-object": ("watcher", "put", r"\.main-hot "),
    "watcher-between-markers": ("watcher", "put", r"\.Marker\._ .*complete"),
}


@pytest.mark.parametrize("role", [*LEADERS, *SERVERS])
def test_killed(system, healed, dice, role):
    pod = system.pod(role)
    system.endure(dice.random())
    system.excuse(role, down=True)
    pod.kill()
    system.endure(edits=10)
    pod.restart()
    healed()


@pytest.mark.parametrize("role", SERVERS)
def test_frozen(system, healed, dice, role):
    system.excuse(role, down=True)
    with paused(system.pod(role)):
        system.endure(dice.uniform(11, 13))
    healed()


@pytest.mark.parametrize("role", LEADERS)
def test_a_frozen_leader_is_replaced_and_wakes(system, healed, dice, role):
    leader = system.pod(role)
    is_alone = len(system.pods[role]) == 1
    if is_alone:
        system.add(role).wait()
    system.endure(dice.random())
    with paused(leader):
        system.await_successor(role, leader)
        system.endure(edits=15)
    assert not leader.leads(role)
    healed()
    assert "NotLeaderError" not in leader.log_file.read_text()
    if is_alone:
        system.pods[role].remove(leader)
        leader.stop()


@pytest.mark.parametrize("role", ["watcher", "snapshot"])
def test_a_frozen_leader_wakes_to_a_free_lease(system, healed, role):
    """It leads again at once, with all that it knew when it froze."""
    leader = system.pod(role)
    with paused(leader):
        second = system.await_successor(role, leader)
        system.endure(edits=25)
        second.stop()
    second.restart()
    healed()


def test_a_standby_that_lags_takes_over(system, healed):
    """Its watches have gone silent, and it does not know yet."""
    leader = system.pod("watcher")
    (standby,) = set(system.pods["watcher"]) - {leader}
    system.proxy.stall(standby.host.inner)
    system.endure(edits=8)
    leader.stop()
    system.await_successor("watcher", leader)
    leader.restart()
    healed()


@pytest.mark.parametrize(
    ("point", "signum"),
    [
        ("snapshot-before-pages", signal.SIGKILL),
        ("snapshot-before-head", signal.SIGKILL),
        pytest.param("snapshot-before-head", signal.SIGSTOP, marks=pytest.mark.short),
        ("snapshot-before-signed-head", signal.SIGKILL),
        ("snapshot-before-tidying", signal.SIGSTOP),
        ("watcher-before-object", signal.SIGSTOP),
        ("watcher-between-markers", signal.SIGKILL),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_leader_in_mid_publish(system, healed, point, signum):
    role, *where = MID_PUBLISH[point]
    leader = system.pod(role)
    leader.call("signal_before", *where, signum)
    if "markers" in point:
        with system.proxy.failing(lambda request: "corednsentries" in request.path and 500):
            system.proxy.cut()  # what a new list brings goes between markers
            system.endure(edits=5)
    if signum == signal.SIGKILL:
        until(lambda: not leader.running)
        leader.restart()
    else:
        until(leader.is_stopped)
        with paused(leader):
            system.await_successor(role, leader)
            system.endure(edits=15)
    healed()


@pytest.mark.parametrize("days", [-400, 400])
def test_clocks_are_set(system, healed, tmp_path, days):
    """The API server and the checker keep the true time, so a signature by the false one would be bogus."""
    library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
    assert library, "install libfaketime"
    offset = tmp_path / "offset"
    offset.write_text("+0")
    faked = {
        "LD_PRELOAD": str(library),
        "FAKETIME_TIMESTAMP_FILE": str(offset),
        "FAKETIME_CACHE_DURATION": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "FAKETIME_FORCE_MONOTONIC_FIX": "0",
    }
    system.excuse(*system.servers, down=True)
    with system.writer.held():
        for pod in system.all():
            pod.stop()
            pod.env |= faked
        for pod in system.all():
            pod.start()
        for pod in system.all():
            pod.wait()
    system.converge()
    system.endure(edits=10)
    offset.write_text(f"{days:+}d")
    try:
        until(lambda: all(abs(pod.call("clock") - time.time()) > 86400 for pod in system.all()))
        system.endure(edits=15)
        leader = system.pod("snapshot")
        leader.stop()  # its successor has no serial in memory
        leader.restart()
        healed()
    finally:
        offset.write_text("+0")
        for pod in system.all():
            for name in faked:
                del pod.env[name]


def test_the_signed_zones_key_is_deleted(system, healed):
    """The leader writes it back, so its successor has it."""
    cluster, secrets = Cluster(system.plane), collection_path("Secret", DEFAULT_STATE_NAMESPACE)
    assert cluster.call("DELETE", secrets)["items"]
    until(lambda: cluster.call("GET", secrets)["items"])
    leader = system.pod("snapshot")
    leader.stop()
    system.endure(edits=10)
    leader.restart()
    healed()


def test_at_rest_after_all_that_nothing_is_stored(system):
    """The quiet time is longer than a watch, a Lease or a report lasts."""

    def written():
        return [system.brokers.state(name)["last_seq"] for name in ("OBJECTS", "ZONES")]

    def is_quiet():
        before = written()
        system.endure(11)
        return written() == before

    with system.writer.held():
        system.settle()
        # A condition may follow Ready, and the signed zone has a new version each minute.
        assert any(is_quiet() for _ in range(3))
