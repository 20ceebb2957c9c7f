"""The compiled loop gives the bytes of the general path, or leaves the query to it."""

import importlib
import os
import pickle
import random
import struct
import subprocess
import sys
from collections import Counter

import dns.edns
import dns.message
import dns.name
import pytest

from kubedns_common.answer.query import AA, NOERROR, NXDOMAIN, RCODE, TC
from kubedns_common.dnssec.domain_keys import DomainKeys
from kubedns_nameserver.serve.geoip import Database
from kubedns_nameserver.serve.native.src.build import SHARED_CONSTANTS, SOURCES, build, read_constant
from tests.support import compiled, geo, needs
from tests.support.cluster_dns import cluster_dns
from tests.support.compiled import Pair, compare, names_in
from tests.support.compiled_messages import assert_same_reply_counts, header, wire
from tests.support.compiled_zones import ONE, TWO, policies, signed_tangles, tangles
from tests.support.dns_client import identity_in
from tests.support.dnssec import SignedWorld, every_kind, signing_key
from tests.support.geo import EU, US
from tests.support.objects import entry, zone
from tests.support.pages import ROOT
from tests.support.views import viewed_zone
from tests.support.world import World, zone_key

pytestmark = pytest.mark.usefixtures("compiled_loop")

FUZZ_ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 6000))
LONG = ".".join(["l" * 60] * 3)
BADCOOKIE = 23


@pytest.fixture(scope="module")
def world():
    rng = random.Random(1)
    chain = [entry(f"c{n}", CNAME=f"c{n + 1}") for n in range(20)]
    long = [zone("long", f"{LONG}.test", email=f"{'e' * 60}@{LONG}"), entry("x", "x" * 60, "long", A=[ONE])]
    return World(zone(), *chain, *long, *tangles(rng, 30))


@pytest.mark.parametrize("protected", [False, True])
def test_both_paths_give_the_same_bytes(world, protected):
    pair = Pair(world.catalog, protected=protected)
    replies = compare(pair, names_in(world.versions.values()), random.Random(protected), 8000)
    given = [header(reply) for reply in replies if reply]
    assert replies.count(None) < len(replies) * 0.4
    # The random queries must have met each kind of reply, long chains and additional records among them.
    assert {each.flags for each in given} == {0, TC, AA, AA | TC}
    rcodes = {NOERROR, NXDOMAIN, BADCOOKIE & RCODE} if protected else {NOERROR, NXDOMAIN}
    assert {each.rcode for each in given} == rcodes
    assert max(each.answers for each in given) >= 16
    assert max(each.additionals for each in given) > 5
    assert pair.mirror.excess_counts() == pair.guard.excess
    assert (b"" in replies) == protected
    assert_same_reply_counts(pair)


@pytest.mark.parametrize("identity", [b"", b"pod-0"])
def test_the_loop_tells_the_identity_itself_and_leaves_failures_to_python(identity):
    pair = Pair(World(zone(), entry("web", A=[ONE]), entry("lb", ALIAS="lb.test")).catalog, identity=identity)

    def ask(name):
        return pair.agree(dns.message.make_query(name, "A", options=[dns.edns.NSIDOption(b"")]).to_wire())

    assert identity_in(dns.message.from_wire(ask("web.ex.test"))) == (identity or None)
    assert (ask("lb.ex.test"), ask("out.test")) == (None, None)


def test_the_root_zone():
    world = World(zone(domains="."), entry("a", A=[ONE]), entry("b", NS=["ns.b"]))
    assert any(compare(Pair(world.catalog), names_in(world.versions.values()), random.Random(1), 500))


def test_places_are_chosen_alike(tmp_path):
    world = policies()
    world.catalog.geo_database = Database(geo.write_database(tmp_path / "geo.mmdb"), ("datacenter",))
    names = [
        dns.name.from_text(f"{label}.geo.test").to_wire() for label in ("near", "alias", "mail", "other")
    ]
    pair = Pair(world.catalog)
    assert sum(map(bool, compare(pair, names, random.Random(1), 2000))) > 1300
    packet = wire("near.geo.test")
    addresses, _ = geo.seen(dns.message.from_wire(pair.agree(packet, f"{US}9")))
    assert addresses == [f"{US}1"]

    # A worker answers by itself what has been worked out once, until the database changes.
    before = pair.compiled(packet, f"{US}9", on_event_loop=False)
    assert before == pair.general(packet, f"{US}9")
    moved = geo.write_database(tmp_path / "moved.mmdb", {f"{EU}0/24": {"datacenter": "eu"}})
    world.catalog.geo_database = Database(moved, ("datacenter",))
    assert pair.compiled(packet, f"{US}9", on_event_loop=False) is None
    assert pair.agree(packet, f"{US}9") not in (before, None)


@pytest.mark.parametrize(("name", "mode"), [("turns", "order"), ("heavy", "order"), ("heavy", "pick")])
def test_draws_give_the_same_replies_as_often(name, mode):
    pair, packet, draws = Pair(policies(mode).catalog), wire(f"{name}.geo.test"), 4000
    in_c = Counter(pair.compiled(packet) for _ in range(draws))
    in_python = Counter(pair.general(packet) for _ in range(draws))
    assert in_c.keys() == in_python.keys() and len(in_c) > 2
    for reply in in_c:
        standard_deviation = (in_c[reply] + in_python[reply]) ** 0.5
        assert abs(in_c[reply] - in_python[reply]) < 6 * standard_deviation


def test_the_copy_follows_each_change_at_once():
    world = World(zone(), entry("web", A=[ONE]))
    pair, catalog = Pair(world.catalog), world.catalog

    def rcode(name):
        """Return None if the compiled loop passes the query on."""
        reply = pair.agree(wire(name))
        return None if reply is None else header(reply).rcode

    packet = wire("web.ex.test")
    before = pair.agree(packet)
    with catalog.together():
        world.apply(entry("web", A=[TWO]))
        assert pair.compiled(packet) == before
    assert pair.agree(packet) not in (before, None)
    assert (rcode("b.ex.test"), rcode("a.b.ex.test")) == (NXDOMAIN, NXDOMAIN)
    catalog.put(zone_key("late"), None, [b"\1a\1b\2ex\4test\0"])
    assert (rcode("b.ex.test"), rcode("a.b.ex.test")) == (NOERROR, None)
    catalog.put(zone_key("late"), None)
    assert (rcode("b.ex.test"), rcode("a.b.ex.test")) == (NXDOMAIN, NXDOMAIN)
    world.delete(zone_key())
    assert rcode("web.ex.test") is None


def test_a_skydns_zone_is_left_to_the_general_path():
    world = World(zone(namespace="dns-system", sources={"skydns": {}}))
    pair, packet = Pair(world.catalog), wire("ex.test", "SOA")
    assert pair.compiled(packet) is None
    assert header(pair.general(packet)).answers == 1


def test_nothing_is_answered_before_the_catalog_is_complete():
    world = World(zone())
    world.catalog.complete = False
    assert Pair(world.catalog).compiled(wire("ex.test")) is None


def test_the_build_reads_each_constant_as_an_import_gives_it():
    for path, _, names in SHARED_CONSTANTS:
        top = next(
            at for at, part in enumerate(path.parts) if part in ("kubedns_common", "kubedns_nameserver")
        )
        module = importlib.import_module(".".join(path.with_suffix("").parts[top:]))
        for name in names.split():
            read, imported = read_constant(path, name), getattr(module, name)
            if isinstance(imported, struct.Struct):
                read, imported = read.format, imported.format
            assert read == imported, name


def test_the_constants_are_read_without_any_installed_package():
    header = subprocess.check_output([sys.executable, "-IS", SOURCES / "build.py", "--constants"], text=True)
    assert {"#define TYPE_AAAA 28", "#define RECORD_HEAD_BYTES 12"} <= set(header.splitlines())


def test_a_constant_that_has_moved_stops_the_build(tmp_path):
    path = tmp_path / "nodes.py"
    path.write_text("from types_of_records import AAAA\nFAMILY = {16: AAAA}\n")
    with pytest.raises(LookupError, match="does not assign AAAA: correct SHARED_CONSTANTS"):
        read_constant(path, "AAAA")


def test_fuzzing_under_sanitizers(world, tmp_path):
    needs.program("cc")
    library = build(tmp_path, "-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
    signed = signed_tangles() | {zone_key(): SignedWorld(*every_kind()).version}
    keys = {b"\5views\4test\0": DomainKeys.single(signing_key())}
    signed[zone_key("views")] = SignedWorld(*viewed_zone("views.test", dnssec={}), keys=keys).version
    viewed = World(*viewed_zone("viewed.test", "viewed")).versions
    zones = tmp_path / "zones"
    zones.write_bytes(
        pickle.dumps((world.versions, policies().versions, cluster_dns().versions, signed, viewed))
    )
    runtime = subprocess.check_output(["cc", "-print-file-name=libasan.so"], text=True).strip()
    done = subprocess.run(
        [sys.executable, "-m", compiled.__name__, library, zones, str(FUZZ_ROUNDS)],
        env=os.environ | {"LD_PRELOAD": runtime, "ASAN_OPTIONS": "detect_leaks=0"},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-6000:]
