"""A change is served before the zone's status has its serial, and the serial still has one content."""

import pytest

from tests.support.objects import condition, entry, zone
from tests.support.stack import paused
from tests.support.waiting import until

A, B, C = ["192.0.2.1"], ["192.0.2.2"], ["192.0.2.3"]
DATED = 2026122501  # It is ahead of the clock, which would otherwise keep serials apart by luck.


def serial_in_status(cluster):
    return cluster.get(zone())["status"]["serial"]


@pytest.fixture
def unrecorded(stack, cluster, proxy, tmp_path):
    """Serve B under a serial that the leader cannot write to the zone's status, and give that serial."""
    stack.watcher = stack.add_watcher()
    proxied = cluster.kubeconfig(tmp_path / "proxied", server=proxy.url)
    stack.snapshot = stack.add_snapshot(f"--kubeconfig={proxied}")
    stack.server = stack.add_server(f"--data-dir={tmp_path / 'zones'}")
    cluster.serve(zone(serial=DATED), entry("web", A=A))
    before = serial_in_status(cluster)
    proxy.fail = lambda request: 500 if request.path.endswith("/hostedzones/main/status") else None
    cluster.apply(entry("web", A=B))
    stack.server.answers("web.ex.test", B)
    assert (serial_in_status(cluster), stack.server.serial()) == (before, before + 1)
    return before + 1


def test_ready_and_the_next_version_wait_for_the_status(stack, cluster, proxy, unrecorded):
    cluster.reaches(entry("web"), "Pending")
    cluster.apply(entry("other", A=C))
    cluster.reaches(entry("other"), "Pending")
    assert (stack.server.serial(), condition(cluster.get(entry("web")))["status"]) == (unrecorded, "False")
    proxy.fail = lambda request: None
    cluster.reaches(entry("other"))
    assert serial_in_status(cluster) == stack.server.serial() == unrecorded + 1


def test_a_successor_that_hears_of_no_version_skips_the_spare(stack, cluster, proxy, unrecorded):
    stack.snapshot.kill()
    stack.server.kill()
    stack.wipe_broker()
    cluster.apply(entry("web", A=C))
    proxy.fail = lambda request: None
    stack.watcher.stop()  # so that the successor never sees B
    stack.broker.start()
    stack.watcher.start()
    stack.snapshot.start()
    newcomer = stack.add_server()
    newcomer.answers("web.ex.test", C)
    assert newcomer.serial() == unrecorded + 1


def test_another_shard_takes_over_an_unrecorded_version_while_its_publisher_is_frozen(
    stack, cluster, unrecorded
):
    stack.add_snapshot("--runtime=other")
    other = stack.add_server("--runtime=other")
    with paused(stack.snapshot):
        cluster.serve(zone(serial=DATED, runtime="other"))
        assert serial_in_status(cluster) == other.serial() == unrecorded
        cluster.serve(entry("web", A=C))
    assert other.serial() == unrecorded + 2  # the former leader may still count the next one as its own


def test_a_leader_that_is_stopped_records_its_spare(stack, cluster, proxy, unrecorded):
    stack.broker.stop()  # without a link, nothing else writes a serial
    until(lambda: not stack.snapshot.is_ready())
    proxy.fail = lambda request: None
    assert serial_in_status(cluster) == unrecorded - 1
    stack.snapshot.stop()
    assert serial_in_status(cluster) == unrecorded
