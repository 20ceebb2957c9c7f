"""The console's pages and memory, on the compiler alone."""

import asyncio
import html
import random
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import dns.message
import pytest
import yaml

from kubedns_common.answer.pages import signed_hash
from kubedns_common.api.keys import BATCH, Known, Shard
from kubedns_common.bus.reports import Report, ServedVersion
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.turns import give_way
from kubedns_nameserver.serve.responder import Responder
from kubedns_restapi.app import create_app
from kubedns_restapi.console import activity, events, records
from kubedns_restapi.console.access import Sight
from kubedns_restapi.console.app import Console
from kubedns_restapi.console.series import SLOT_SECONDS, SLOTS, Series, combined
from kubedns_restapi.insight.listing import Listing
from kubedns_restapi.insight.replicas import Reports
from kubedns_restapi.insight.requests import locked
from kubedns_restapi.lookup import LookupFailedError, RestLookup
from tests.support.edits import EditedWorld
from tests.support.objects import dns_record, dns_zone, endpoint, entry, target, zone
from tests.support.world import World, key, zone_key

A = ["192.0.2.1"]
MAIN = "/console/zones/default/HostedZone/main"
ALL = Sight("", None)


class Rig:
    """A console and REST that follow a world, and hear reports as restapi does."""

    def __init__(self, *objects, world=None, guard=None):
        self.world = world or World()
        self.rest = RestLookup(Engine(follower=True), "default")
        console = Console(self.rest, guard)
        self.activity = console.activity
        self._app = console.before(create_app(self.rest, "list", guard))
        self.reports = Reports("default")
        self.rest.index.census = self.reports.census
        self.reports.on_new_version = self.activity.note_new_version
        self.reports.on_replies = self.activity.note_replies
        self.world.observers.append(self.rest.apply)
        self.world.apply(*objects)

    async def get(self, address, stamp=""):
        path, _, query = address.partition("?")
        scope = {"type": "http", "method": "GET", "scheme": "http", "path": path}
        scope |= {"query_string": query.encode(), "headers": [(b"kubedns-stamp", stamp.encode())]}
        sent = []

        async def send(message):
            sent.append(message)

        await self._app(scope, None, send)
        return sent[0]["status"], sent[1]["body"].decode()

    async def text(self, address):
        """Return what a reader sees."""
        status, page = await self.get(address)
        assert status == 200, page
        return " ".join(html.unescape(re.sub("<[^>]*>", "", page)).split())

    def events(self, sight=ALL):
        return [(each.about.name, each.text) for each in reversed(self.activity.events.latest(sight, 1000))]

    def content_hash(self):
        return self.rest.index.view.root(zone_key()).content_hash()


@pytest.mark.parametrize("seed", range(3))
async def test_after_random_edits_every_page_opens_and_lists_what_is_served(seed, caplog):
    rig = Rig(world=EditedWorld(random.Random(seed)))
    rig.world.start()
    index = rig.rest.index
    for _ in range(60):
        rig.world.edit()
        for root in index.view.roots():
            listed = [
                each.name for section in index.listing(root).sections.values() for each in section.names
            ]
            assert sorted(listed) == sorted(index.view.root(root).served)
    await rig.text("/")
    await rig.text("/console/activity")
    for each in index.zones:
        for tab in ("", "/history", "/records"):
            status, page = await rig.get(f"/console/zones/{each.namespace}/{each.kind}/{each.name}{tab}")
            assert status == 200
        for link in re.findall(r'href="([^"]*(?:yaml|explain)\?[^"]*)"', page)[:20]:
            assert (await rig.get(html.unescape(link)))[0] in ((200, 404) if "yaml" in link else (200,))
    assert "lost the events" not in caplog.text


async def test_pages_and_searches_reach_every_name_once(monkeypatch):
    monkeypatch.setattr(records, "SEARCH_SLICE", 7)
    names = [f"h{number:03}" for number in range(70)]
    rig = Rig(
        zone(domains=["a.test", "b.test"]), entry("many", names, A=A), entry("odd", "h013", TXT=["Rare"])
    )

    async def walk(address):
        found = []
        while address:
            _, page = await rig.get(address)
            found += re.findall(r'Copy as YAML: (\S+ \w+)"', page)
            address = html.unescape("".join(re.findall(r'rel="next" href="([^"]*)"', page)))
        return found

    addresses = [f"{name}.{domain}.test A" for domain in "ab" for name in names]
    assert [each for each in await walk(f"{MAIN}/records") if each.endswith(" A")] == addresses
    for query in ("type=a", "q=192.0.2.1", "q=default/many"):
        assert await walk(f"{MAIN}/records?{query}") == addresses
    assert await walk(f"{MAIN}/records?q=rARE") == ["h013.a.test TXT", "h013.b.test TXT"]


@pytest.mark.parametrize(
    ("address", "status"),
    [
        (f"{MAIN}/records?start=-1", 400),
        (f"{MAIN}/records?start=9999999999", 200),
        (f"{MAIN}/records?type=nonsense", 400),
        (f"{MAIN}/history?serial=x", 400),
        (f"{MAIN}/yaml", 400),
        (f"{MAIN}/yaml?name=none.ex.test", 404),
        ("/console/zones/default/HostedZone/none", 404),
        ("/console/zones/default/Secret/main", 404),
        ("/console/explain?name=a..b", 400),
        ("/console/static/..", 404),
        ("/console/none", 404),
    ],
)
async def test_a_wrong_address_gets_a_page_that_says_so(address, status):
    got, page = await Rig(zone()).get(address)
    assert (got, page[:15]) == (status, "<!doctype html>")


async def test_a_search_for_a_wrong_type_keeps_its_form():
    _, page = await Rig(zone()).get(f"{MAIN}/records?q=www&type=nonsense")
    assert "is not a type of record" in page
    assert 'name="q" value="www"' in page


async def test_yaml_of_another_kind_is_an_entry_with_the_same_records():
    rig = Rig(zone(sources={"dnsEndpoints": {}}), endpoint("web", target("on.ex.test", A, ttl=30)))
    shown = await rig.text(f"{MAIN}/yaml?name=on.ex.test&type=A")
    assert "spec: zoneRef: main dnsNames: ['on'] records: - type: A values: [192.0.2.1] TTL: 30" in shown


TEXTS = ['"a: b # \\"c\\" </pre>"', '"\\010---\\010\\200" "two"']
LAB = "/console/zones/default/DNSZone/lab"


@pytest.mark.parametrize(
    ("the_zone", "edits", "name", "rtype"),
    [
        (zone(), [entry("www", A=A), entry("www", A=["wrong"])], "www.ex.test", "A"),
        (zone(), [entry(f"e{n}", "www", A=[f"192.0.2.{n}"]) for n in range(12)], "www.ex.test", "A"),
        (zone(), [entry("www", records=[{"type": "TXT", "values": TEXTS}])], "www.ex.test", "TXT"),
        (
            zone(domains=["ex.test", "in.ex.test"], sources={"dnsEndpoints": {}}),
            [endpoint("web", target("*.in.ex.test", A))],
            "*.in.ex.test",
            "A",
        ),
        (dns_zone(), [dns_record(f"r{n}", "TXT", TEXTS[n], "no") for n in range(2)], "no.lab.test", "TXT"),
        (dns_zone(), [dns_record("mail", "MX", "10 mx", "@", ttl="90")], "lab.test", "MX"),
    ],
)
async def test_a_copy_gives_the_same_records(the_zone, edits, name, rtype):
    rig = Rig(the_zone)
    for obj in edits:
        rig.world.apply(obj)
    _, page = await rig.get(f"{LAB if the_zone['kind'] == 'DNSZone' else MAIN}/yaml?name={name}&type={rtype}")
    (copied,) = re.findall('(?s)<pre id="manifest">(.*?)</pre>', page)
    elsewhere = World(the_zone, *yaml.safe_load_all(html.unescape(copied)))

    def served(world):
        (rrset,) = dns.message.from_wire(world.wire(name, rtype, tcp=True)).answer
        return rrset.ttl, set(rrset)

    assert served(elsewhere) == served(rig.world)


async def test_pages_that_wait_for_a_compile_leave_threads_for_the_others():
    rig = Rig(zone())
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(2))
    with rig.rest.lock:
        waiting = [asyncio.create_task(locked(rig.rest, int)) for _ in range(5)]
        await asyncio.sleep(0)  # Each of them runs until it waits.
        async with asyncio.timeout(60):
            assert (await rig.get("/console/activity"))[0] == 200
    assert await asyncio.gather(*waiting) == [0] * 5


@pytest.mark.parametrize("address", ["/", "/?namespace=default", "/api/v1/status/default?namespace=default"])
async def test_the_first_look_at_a_zone_keeps_no_other_tenant_waiting(address, monkeypatch):
    rig = Rig(zone(), zone("main", "other.test", "other"))
    has_begun, may_end = threading.Event(), threading.Event()
    catch_up = Listing.catch_up

    def catch_up_slowly(listing, root):
        if root.zone.key == zone_key():
            has_begun.set()
            while not may_end.wait(0.001):
                give_way()
        catch_up(listing, root)

    def change_the_other_zone():
        with rig.rest.lock.of(frozenset({("", "other")})):
            rig.rest.apply({key("www", namespace="other"): entry("www", namespace="other", A=A)})

    monkeypatch.setattr(Listing, "catch_up", catch_up_slowly)
    first_look = asyncio.create_task(rig.get(address))
    try:
        assert await asyncio.to_thread(has_begun.wait, 60)
        async with asyncio.timeout(60):
            await asyncio.to_thread(change_the_other_zone)
            _, answer = await rig.get("/api/v1/zones/default/other/main/www.other.test")
        assert A[0] in answer
    finally:
        may_end.set()
    assert (await first_look)[0] == 200


@pytest.mark.parametrize(
    "address", ["/api/v1/explain/default#{}/www.ex.test", "/console/explain?name=www.ex.test&member={}"]
)
async def test_explain_does_not_tell_a_tenant_which_members_a_fleet_has(address):
    async def admit_tenant(authorization, cluster, namespace):
        if "#" in cluster or namespace != "default":
            raise LookupFailedError(403, "you may not get hostedzones in this namespace")

    rig = Rig(guard=admit_tenant)
    rig.rest.apply({}, Known(frozenset({"east"})))
    statuses = [(await rig.get(address.format(member)))[0] for member in ("east", "none")]
    assert statuses == [403, 403]


def test_namespaces_that_are_gone_are_forgotten():
    rig = Rig(zone(), entry("lost", namespace="stays", A=A))
    for number in range(3 * activity.SPARE_TENANTS):
        rig.world.apply(entry("www", namespace=f"preview-{number}", A=A))
        rig.world.delete(key("www", namespace=f"preview-{number}"))
    namespaces = [namespace for _, namespace in rig.activity.tenants()]
    assert {"default", "stays"} <= set(namespaces)
    assert len(namespaces) < 2 * activity.SPARE_TENANTS


async def test_the_overview_has_the_key_step_the_ds_and_the_secondaries():
    domain = {"name": "ex.test.", "step": "AwaitingNewDS", "ds": ["7 13 2 AB"], "keyTags": [6, 7]}
    domain["waitsUntil"] = "2030-01-02T03:04:05Z"
    status = {"serial": 9, "dnssec": {"domains": [domain]}}
    status["secondaries"] = [{"address": "192.0.2.8:53", "serial": 8}, {"address": "192.0.2.9:53"}]
    rig = Rig()
    rig.rest.apply({zone_key(): zone() | {"status": status}})
    shown = await rig.text(MAIN)
    assert "ex.test. IN DS 7 13 2 AB" in shown
    assert "at least until 2030-01-02 03:04:05 UTC" in shown
    assert "192.0.2.8:53 8 Differs Secondary 192.0.2.9:53 No serial" in shown
    steps = re.findall(r'<li( class="done"| aria-current="step"|)>\s*<b>', (await rig.get(MAIN))[1])
    assert steps == [' class="done"', ' aria-current="step"', "", ""]


async def test_zones_in_trouble_come_first_and_their_own_fault_before_others():
    broken = zone("late", "z.test", email="nobody")
    rig = Rig(zone("early", "a.test"), broken, entry("www", zone="late", A=A))
    shown = await rig.text("/")
    assert (
        shown.index("default/late")
        < shown.index("default/www")
        < shown.index("z.test")
        < shown.index("a.test")
    )


def test_events_tell_of_changes_and_faults_but_not_of_the_first_load():
    rig = Rig(zone(), entry("old", A=A))
    assert rig.events() == []
    for addresses in (A, ["x"], ["192.0.2.2"]):
        rig.world.apply(entry("www", A=addresses))
    rig.world.delete(key("www"))
    texts = [text.partition(":")[0] for _, text in rig.events()]
    changes = ["was changed", "spec.A[0]", "was changed", "has no fault any more"]
    assert texts == ["was added", *changes, "was deleted, or has left its zone"]

    rig.rest.apply({key("batch", BATCH): None, key("part"): entry("part", A=A)})
    assert "part" not in dict(rig.events())


def test_a_busy_namespace_neither_hides_nor_disturbs_another():
    rig, quiet = Rig(zone(), zone("main", "other.test", "quiet")), Sight("", ["quiet"])
    rig.world.apply(entry("www", namespace="quiet", A=A))
    revision = rig.activity.revision(quiet)
    for batch in range(6):
        rig.world.apply(*(entry(f"e{batch}-{number}", A=A) for number in range(30)))
    assert rig.events()[-1] == ("", f"{30 - events.MAX_PER_STEP} more changed")
    assert len(rig.events()) == events.MAX_KEPT + 1
    assert (rig.events(quiet), rig.activity.revision(quiet)) == ([("www", "was added")], revision)


async def test_a_page_is_sent_again_only_after_a_change(monkeypatch):
    monkeypatch.setattr("kubedns_restapi.console.pages.REFRESH_SECONDS", 10**12)
    rig = Rig(zone())
    (stamp,) = re.findall('data-stamp="(.*?)"', (await rig.get("/"))[1])
    assert await rig.get("/", stamp) == (204, "")
    rig.world.apply(entry("www", A=A))
    assert (await rig.get("/", stamp))[0] == 200


def test_a_change_counts_as_answered_once_every_server_has_it():
    rig = Rig(zone())

    def report(replica, serial, content_hash):
        version = ServedVersion(serial, content_hash, serving=True)
        rig.reports._take(Shard(), Report(replica, "run", {zone_key(): version}))

    for replica in "ab":
        report(replica, 1, rig.content_hash())
    rig.world.apply(entry("www", A=A))
    report("a", 2, signed_hash(rig.content_hash(), b"keys"))
    assert not any(slot.delay for slot in rig.activity.slots(ALL))
    report("b", 2, signed_hash(rig.content_hash(), b"keys"))
    assert any(slot.delay for slot in rig.activity.slots(ALL))
    assert rig.events()[-1][1].startswith("every server answers with serial 2")


def test_each_reply_reaches_the_chart_of_its_zone_once():
    rig = Rig(zone(), zone("main", "other.test", "other"), entry("www", A=A))
    responder = Responder(rig.world.catalog)

    def report(scope, *names):
        for name in names:
            responder.answer(dns.message.make_query(name, "A").to_wire(), False, ("127.0.0.1", 1))
        (data,) = Report("a", "run", {}, replies=responder.take_reply_counts()).encode()
        rig.reports._take(scope, Report.decode(data))

    def totals(namespace):
        slots = rig.activity.slots(Sight("", [namespace]))
        return [sum(column) for column in zip(*(slot.replies for slot in slots), strict=True)]

    report(Shard(), "www.ex.test", "www.ex.test", "no.ex.test", "no.other.test", "nowhere.test")
    report(Shard())
    report(zone_key(), "www.ex.test", "other.test")  # A zone's own pod cannot speak for another zone.
    assert (totals("default"), totals("other")) == ([3, 1, 0, 0], [0, 1, 0, 0])


def test_a_series_forgets_what_is_older_than_its_slots():
    series, start = Series(), 1000 * SLOT_SECONDS
    series.add_replies({0: 5, 5: 1}, start)
    series.add_replies({2: 2}, start + 2 * SLOT_SECONDS)

    def filled(slots_later):
        now = start + slots_later * SLOT_SECONDS
        return {slot.start: slot.replies for slot in combined([series.cells(now)], now) if any(slot.replies)}

    later = {start + 2 * SLOT_SECONDS: [0, 0, 2, 0]}
    assert filled(2) == filled(SLOTS - 1) == {start: [5, 0, 0, 1]} | later
    assert (filled(SLOTS), filled(5 * SLOTS)) == (later, {})
