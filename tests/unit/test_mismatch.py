"""When a follower reports that its content is not the published one."""

import logging

import pytest

from kubedns_common.answer.table import Table
from kubedns_common.api.generated import REPLICATION
from kubedns_common.api.keys import AWAITS, Key
from kubedns_common.compile.engine import Engine
from kubedns_restapi.mismatch import GRACE, LEADER_IDLE, MismatchMonitor
from tests.support.objects import entry, zone
from tests.support.world import zone_key

MAIN = zone_key()


class Follower:
    """A follower's engine and its monitor, on a clock that the test sets."""

    def __init__(self, only=None):
        self.now, self.edits = 0, 0
        self.engine = Engine(follower=True)
        self.monitor = MismatchMonitor(self.engine.view, "it matters", only, lambda: self.now)
        self.take({MAIN: zone()})

    def take(self, objects):
        self.monitor.update(objects, self.engine.apply(objects))

    def content_hash(self):
        return self.engine.view.root(MAIN).content_hash()

    def edit(self):
        self.edits += 1
        edited = entry("web", TXT=[str(self.edits)])
        self.take({Key.of(edited): edited})
        return self.content_hash()

    def sees_published(self, content_hash, obj=None):
        self.take({MAIN: (obj or zone()) | {"status": {"contentHash": content_hash}}})

    def after(self, seconds):
        """Let the time pass, and return the zones that the monitor reports."""
        self.now += seconds
        return self.monitor.report()


def warnings(caplog):
    return [record.getMessage() for record in caplog.records if record.levelno == logging.WARNING]


def test_each_lasting_mismatch_is_logged_once(caplog):
    follower = Follower()
    follower.sees_published(follower.content_hash())
    for episode in (1, 2):
        assert follower.after(10 * GRACE) == []
        compiled = follower.edit()
        assert follower.after(GRACE - 1) == []
        assert follower.after(1) == [MAIN]
        assert compiled in warnings(caplog)[-1] and str(MAIN) in warnings(caplog)[-1]
        follower.edit()
        follower.sees_published(f"other-{episode}")
        assert follower.after(0) == follower.after(10 * GRACE) == [MAIN]
        follower.sees_published(follower.content_hash())
        assert (follower.after(0), len(warnings(caplog))) == ([], episode)


def test_a_leader_that_is_always_one_change_behind_is_no_mismatch():
    follower = Follower()
    behind = follower.content_hash()
    for _ in range(20):
        newest = follower.edit()
        follower.sees_published(behind)
        behind = newest
        assert follower.after(GRACE - 1) == []


def test_a_busy_leader_may_publish_states_that_the_follower_skipped():
    follower = Follower()
    for step in range(100):
        follower.edit()
        follower.sees_published(f"skipped-{step}")
        assert follower.after(LEADER_IDLE - 1) == []
    assert follower.after(1) == [MAIN]


def test_changes_do_not_hide_a_leader_that_publishes_nothing():
    follower = Follower()
    follower.sees_published(follower.edit())
    for _ in range(int(GRACE)):
        follower.edit()
        reported = follower.after(1)
    assert reported == [MAIN]


REPLICATED = zone() | {"metadata": zone()["metadata"] | {"finalizers": [REPLICATION]}}


@pytest.mark.parametrize(
    "change",
    [
        lambda follower: follower.sees_published("other", zone() | {AWAITS: "a kind cannot be listed"}),
        lambda follower: follower.sees_published("other", REPLICATED),
        lambda follower: follower.sees_published("other", zone(parentRef="missing")),
        lambda follower: follower.take({MAIN: zone()}),
        lambda follower: follower.take({MAIN: None}),
    ],
    ids=["frozen", "replicated", "no root zone", "no published hash", "deleted"],
)
def test_zones_that_are_not_compared(change):
    follower = Follower()
    follower.sees_published("other")
    assert follower.after(GRACE) == [MAIN]
    change(follower)
    assert follower.after(0) == follower.after(10 * GRACE) == []


def test_a_pod_reports_only_its_own_zone():
    for only, reported in ((MAIN, [MAIN]), (zone_key("other"), [])):
        follower = Follower(only)
        follower.sees_published("other")
        assert follower.after(GRACE) == reported


def test_a_comparison_encodes_no_page(monkeypatch):
    monkeypatch.delattr(Table, "content")
    follower = Follower()
    follower.sees_published("other")
    follower.edit()
    assert follower.after(GRACE) == [MAIN]


def test_a_protected_zones_delay_is_no_mismatch():
    follower, protected = Follower(), zone(protection={"delay": "5m"})
    follower.sees_published(follower.content_hash(), protected)
    for _ in range(5):  # Each removal may be served for the delay, and for that once more by a new leader.
        follower.edit()
        assert follower.after(2 * 300 + GRACE - 1) == []
    assert follower.after(1) == [MAIN]


@pytest.mark.parametrize(("reason", "reported"), [("NamesMissing", []), ("RecordsRemoved", [MAIN])])
def test_a_zone_whose_brake_stops_its_versions_is_not_compared(reason, reported):
    follower = Follower()
    status = {"contentHash": "old", "conditions": [{"type": "Held", "status": "True", "reason": reason}]}
    follower.take({MAIN: zone(protection={}) | {"status": status}})
    assert follower.after(10 * GRACE) == reported
