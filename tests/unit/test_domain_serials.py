"""What `snapshot` and a server remember of a domain's serial, and what a secondary can do to it."""

import pytest

from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.serials import MODULUS, is_newer, next_serial
from kubedns_common.answer.table import Table
from kubedns_common.api.keys import Shard
from kubedns_common.bus.reports import MAX_REMEMBERED, SecondarySerial, ServedVersion
from kubedns_common.bus.versions import index_item
from kubedns_nameserver.serve.zones.disk import Disk
from kubedns_nameserver.serve.zones.store import ZoneStore
from kubedns_nameserver.snapshot.holders import Holder, Holders
from kubedns_nameserver.snapshot.secondaries import MAX_LEAD, Secondaries
from tests.support.objects import zone
from tests.support.world import World, zone_key

MAIN, NEXT, THEIRS = zone_key(), zone_key("next"), zone_key("main", "other")
EX, EU = b"\2ex\4test\0", b"\2eu\2ex\4test\0"
ADDRESS = "192.0.2.9:53"


def hold(holders, key, *apexes, serial=None):
    """Give the zone these apexes, and return their former holders."""
    holders.compiled(key, frozenset(apexes), serial)
    former = holders.former_holders(key)
    holders.inherited(key, former)
    return list(filter(None, former.values()))


@pytest.mark.parametrize(
    ("shared", "heir", "inherits"), [(True, THEIRS, True), (False, THEIRS, False), (False, NEXT, True)]
)
def test_a_domain_passes_its_serial_on_once_and_only_on_the_same_servers(shared, heir, inherits):
    holders = Holders(shared=shared)
    hold(holders, MAIN, EX, EU)
    hold(holders, MAIN, EX, serial=7)
    assert hold(holders, heir, EU) == ([Holder(MAIN, 7)] if inherits else [])
    assert hold(holders, heir, EU) == []


def test_zones_that_hold_a_domain_side_by_side_do_not_push_each_other():
    holders = Holders(shared=False)
    assert [hold(holders, key, EX) for key in (MAIN, NEXT, MAIN, NEXT)] == [[]] * 4


def test_a_tenant_cannot_make_us_forget_anothers_domain():
    holders = Holders(shared=True)
    hold(holders, MAIN, EX)
    hold(holders, MAIN, serial=7)
    hold(holders, THEIRS, *(b"\5%05d\0" % number for number in range(2 * MAX_REMEMBERED)))
    hold(holders, THEIRS, serial=1)
    assert sum(holder is not None for _, holder in holders.take_changes()) == MAX_REMEMBERED + 1
    assert hold(holders, NEXT, EX) == [Holder(MAIN, 7)]


def content_of(key, *objects):
    world = World(*objects)
    return world.engine.view.root(key).content()


def put(store, key, content, serial):
    store.install(key, content.version(serial), content.pages)


def list_zones(store, **domains):
    table = Table()
    for name, domain in domains.items():
        table.put(*index_item(zone_key(name), (domain,)))
    store.set_index(table.content().version(1), table.content().pages)


WITH_NESTED = zone(), zone("eu", "eu", parentRef="main")


async def test_a_restarted_server_has_a_new_zone_pass_the_serial_of_a_nested_one(tmp_path):
    disk = Disk(tmp_path)
    store = ZoneStore(Catalog(), "default", Shard(), disk)
    put(store, MAIN, content_of(MAIN, *WITH_NESTED), 500)
    store.drop(MAIN)
    await store._save()
    disk.close()
    disk = Disk(tmp_path)
    store = ZoneStore(Catalog(), "default", Shard(), disk)
    store.restore()
    disk.close()

    content = content_of(NEXT, zone("next", "eu.ex.test"))
    assert not store.keeps_serials(NEXT, content.version(500))
    assert store.served_version(NEXT) == ServedVersion(500, "", serving=False)
    assert [store.accepts(NEXT, content.head(serial)) for serial in (500, 501)] == [False, True]
    assert store.keeps_serials(NEXT, content.version(501))
    put(store, NEXT, content, 501)
    assert store.served_version(NEXT).serving


def test_a_nested_zone_is_served_until_its_new_root_is_loaded_and_is_never_denied():
    catalog = Catalog()
    store = ZoneStore(catalog, "default", Shard(), None)
    list_zones(store, main=EX)
    put(store, MAIN, content_of(MAIN, *WITH_NESTED), 1)
    list_zones(store, main=EX, eu=EU)
    assert (catalog.closest(EU), store.successors(MAIN)) == (EX, [zone_key("eu")])
    put(store, MAIN, content_of(MAIN, zone()), 2)
    assert catalog.domains[EU] is None


def test_the_clock_does_not_take_a_serial_round_past_one_that_is_in_use():
    own, inherited = 2026122501, 4_000_000_000
    serial = next_serial([(own, "old"), (inherited, "")], "new", now=1_800_000_000, floor=0)
    assert is_newer(serial, own) and is_newer(serial, inherited)


class ZoneWithSecondary:
    """A zone with one secondary, whose serial moves as `snapshot` would move it."""

    def __init__(self, serial=100):
        self.serial, self.content, self.secondaries = serial, "first", Secondaries()
        self.secondaries.set_listed([("192.0.2.9", 53)])

    def hear(self, theirs, own=None, address=ADDRESS):
        """Report that a secondary has the serial `theirs`, and return whether that is news."""
        heard = SecondarySerial(address, self.serial if own is None else own, theirs)
        is_news = self.secondaries.hear(heard, ServedVersion(self.serial, self.content, True))
        while self.secondaries.to_pass:
            self.serial = (self.secondaries.to_pass.pop() + 1) % MODULUS
        return is_news


@pytest.mark.parametrize(
    ("ours", "theirs", "then"),
    [
        (100, 99, 100),
        (100, 100, 100),
        (100, None, 100),
        (100, 250, 251),
        (MODULUS - 5, 3, 4),
        (3, MODULUS - 5, 3),
        (100, 100 + MAX_LEAD + 1, 100),
    ],
)
def test_only_a_secondary_that_is_ahead_is_passed(ours, theirs, then):
    primary = ZoneWithSecondary(ours)
    primary.hear(theirs)
    assert primary.serial == then


def test_a_secondary_that_is_always_ahead_is_passed_once():
    primary = ZoneWithSecondary()
    for content in "abc":
        primary.content = content
        primary.hear(primary.serial + 10)
    assert primary.serial == 111


def test_a_secondary_that_follows_and_then_runs_ahead_is_passed_once_for_each_content():
    primary = ZoneWithSecondary()
    for _ in range(3):
        primary.hear(primary.serial + 10)
        primary.hear(primary.serial)
    assert primary.serial == 111
    primary.serial, primary.content = 112, "second"
    primary.hear(200)
    assert primary.serial == 201


def test_servers_that_disagree_do_not_make_the_status_flap():
    primary = ZoneWithSecondary()
    reports = [(None, 100), (98, 100), (100, 99), (97, 100), (99, 100)]
    assert [primary.hear(*report) for report in reports] == [True, True, False, False, True]
    assert not any(primary.hear(*report) for report in reports)
    assert not primary.hear(5000, address="192.0.2.10:53") and primary.serial == 100
    assert primary.secondaries.status([]) == [{"address": ADDRESS, "serial": 99}]


def test_a_new_leader_keeps_the_status_of_the_secondaries_that_are_still_listed():
    written = [{"address": ADDRESS, "serial": 99}, {"address": "192.0.2.10:53", "serial": 5}]
    assert ZoneWithSecondary().secondaries.status(written) == written[:1]
