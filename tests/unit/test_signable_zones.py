"""What the compiler makes of `spec.dnssec`, and what it refuses."""

import pytest

from kubedns_common.answer.nodes import DNSKEY, RRset
from kubedns_common.api.keys import TRUSTED
from kubedns_common.dnssec.domain_keys import DomainKeys
from kubedns_common.dnssec.policy import DnssecPolicy
from kubedns_common.dnssec.schedule import Schedule
from kubedns_common.dnssec.signer import sign
from tests.support.check_command import check
from tests.support.dnssec import APEX, signing_key
from tests.support.edits import DS
from tests.support.objects import entry, records, zone
from tests.support.world import World, key, zone_key

SIGNED = {"status": {"dnssec": {"domains": [{"name": "ex.test.", "step": "Signed"}]}}}
LEFT = {"status": {"dnssec": {"domains": [{"name": "ex.test.", "step": "Unsigned"}]}}}
WWW = entry("www", A=["192.0.2.1"], TTL=200_000)


def signing_world(*objects):
    world = World().restarted(can_sign=True)
    world.apply(*objects)
    return world


def signing(world):
    return world.engine.view.signing(zone_key())


def content_hash(world):
    return world.engine.view.root(zone_key()).content_hash()


def test_the_fields_are_read():
    fields = {"algorithm": "ED25519", "keyLifetime": "365d", "keyGeneration": 2, "validity": "48h"}
    world = signing_world(zone(dnssec=fields | {"import": ["old"]}))
    assert signing(world).policy == DnssecPolicy(False, "ED25519", 365 * 86400, 2, 2 * 86400, ("old",))
    assert signing(signing_world(zone(dnssec={}))).policy == DnssecPolicy()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"validity": "1m"}, "spec.dnssec.validity: 1m is too short; use at least 24m"),
        ({"keyLifetime": "soon"}, "spec.dnssec.keyLifetime: "),
        ({"keyGeneration": 0}, "spec.dnssec.keyGeneration: 0 is out of range"),
        ({"import": ["../x"]}, "spec.dnssec.import: "),
        ({"algorithm": "RSASHA1"}, "spec.dnssec.algorithm"),
    ],
)
def test_a_bad_field_is_named(fields, message):
    assert signing_world(zone(dnssec=fields)).verdicts[zone_key()].invalid.message.startswith(message)


def test_only_a_root_zone_has_the_field():
    world = signing_world(zone(), zone("eu", "eu", parentRef="main", dnssec={}))
    assert world.verdicts[zone_key("eu")].invalid.reason == "InvalidNesting"


def test_an_engine_that_cannot_sign_says_so_and_serves_the_same_bytes():
    world = World(zone(dnssec={}), WWW)
    assert world.verdicts[zone_key()].obstacle.reason == "SigningRefused"
    assert content_hash(world) == content_hash(World(zone(), WWW))
    world.apply(zone(dnssec={}) | SIGNED)
    assert world.verdicts[zone_key()].frozen


REFUSED = [
    {"domains": ["ex.test", "in.ex.test"]},
    {"domains": ["ex.test", *(f"d{number}.test" for number in range(100))]},
    {"domains": ["ex.test", ".".join(["x" * 56] * 4)]},
    {"sources": {"skydns": {}}},
    {"sources": {"services": {}}},
    {"forward": {"stubs": {"in.ex.test": ["192.0.2.9"]}}},
]


@pytest.mark.parametrize("spec", REFUSED)
def test_what_cannot_be_signed_is_served_unsigned(spec):
    world = signing_world(zone(dnssec={}, **spec) | {TRUSTED: True}, WWW)
    assert (world.verdicts[zone_key()].obstacle.reason, signing(world).policy) == ("SigningRefused", None)
    assert content_hash(world) == content_hash(World(zone(**spec) | {TRUSTED: True}, WWW))


@pytest.mark.parametrize("spec", [*REFUSED, {"parentRef": "top", "domains": "ex"}])
def test_on_a_signed_zone_such_an_edit_is_refused_even_with_the_field_gone(spec):
    world = signing_world(zone("top", "top.test"), zone(dnssec={}) | SIGNED, WWW)
    before = content_hash(world)
    world.apply(zone(**spec))
    for each in (world, world.restarted(can_sign=True), world.restarted(can_sign=True, follower=True)):
        assert each.verdicts[zone_key()].invalid.reason == "SigningRefused"
        assert (content_hash(each), signing(each).policy) == (before, DnssecPolicy())


def test_dataplane_pods_cannot_sign():
    world = signing_world(zone(dnssec={}) | {"status": {"workload": {"serverMode": "dataplane"}}})
    assert "dataplane" in world.verdicts[zone_key()].obstacle.message


def test_ttls_are_capped_until_the_zone_has_left():
    world = signing_world(zone(), WWW)
    unsigned = content_hash(world)
    world.apply(zone(dnssec={}) | SIGNED, entry("www", A=["192.0.2.1"], TTL=100_000))
    assert world.ask("www.ex.test").answer == ["www.ex.test. 86400 A 192.0.2.1"]
    assert world.engine.view.root(zone_key()).largest_ttl == 200_000
    world.apply(zone(dnssec={"state": "Unsigned"}), WWW)
    assert content_hash(world) != unsigned
    world.apply(zone(dnssec={"state": "Unsigned"}) | LEFT)
    assert content_hash(world) == unsigned


def test_a_vanished_field_keeps_the_zone_signed_with_a_warning():
    world = signing_world(zone(dnssec={}) | SIGNED, WWW)
    before = content_hash(world)
    world.apply(zone())
    assert (content_hash(world), signing(world).policy) == (before, DnssecPolicy(vanished=True))
    assert "signing goes on" in world.verdicts[zone_key()].warnings[0]


def test_a_nested_zone_is_folded_in_and_its_apex_goes_on_existing():
    host = entry("host", zone="eu", A=["192.0.2.2"])
    world = signing_world(zone(), zone("eu", "eu", parentRef="main"), host, entry("star", "*", TXT=["x"]))
    world.apply(zone(dnssec={}))
    assert world.ask("host.eu.ex.test").answer
    assert content_hash(world) == content_hash(world.restarted(can_sign=True))
    world.delete(key("host"))
    for rtype in ("SOA", "NS", "TXT", "A"):
        reply = world.ask("eu.ex.test", rtype)
        assert (reply.rcode, reply.answer, reply.authority[0].split()[0]) == ("NOERROR", [], "ex.test.")
    assert world.ask("host.eu.ex.test", "TXT").rcode == "NXDOMAIN"


@pytest.mark.parametrize(
    ("name", "rtype", "value", "is_hidden"),
    [
        ("a", "NSEC", "b.ex.test. A", True),
        ("a", "RRSIG", "A 13 3 300 20300101000000 20200101000000 1 ex.test. AAAA", True),
        ("@", "NSEC3PARAM", "1 0 0 -", True),
        ("@", "DNSKEY", "257 3 13 AAAA", True),
        ("@", "CDS", DS, True),
        ("a", "DS", DS, True),
        ("eu", "DS", DS, True),
        ("cut", "DS", DS, False),
        ("_dsboot.other.test._signal", "CDS", DS, False),
    ],
)
def test_the_signers_own_types_are_hidden_while_it_signs(name, rtype, value, is_hidden):
    others = zone("eu", "eu", parentRef="main"), entry("cut", NS=["ns.other.test."])
    world = signing_world(zone(), *others, entry("it", name, records=records(**{rtype: value})))
    unsigned = content_hash(world)
    world.apply(zone(dnssec={}))
    fault = world.verdicts[key("it")].fault
    assert (fault and fault.reason) == ("Hidden" if is_hidden else None)
    world.apply(zone())
    assert (world.verdicts[key("it")].fault, content_hash(world)) == (None, unsigned)


def test_such_a_record_that_the_brake_holds_gives_way_in_silence():
    world = signing_world(zone(dnssec={}, protection={}))
    before = content_hash(world)
    world.engine.hold(zone_key(), {APEX: {DNSKEY: RRset(DNSKEY, 300, (bytes(8),))}})
    assert (content_hash(world), world.engine.view.verdict(zone_key()).fault) == (before, None)


def test_a_new_root_zone_below_a_signed_one_needs_a_delegation():
    world = signing_world(zone(dnssec={}) | SIGNED)
    world.apply(zone("below", "in.ex.test"))
    assert world.verdicts[zone_key("below")].invalid.reason == "DomainConflict"
    world.apply(entry("in", NS=["ns.other.test."]))
    assert world.verdicts[zone_key("below")].fault is None
    world.delete(key("in"))
    assert world.verdicts[zone_key("below")].fault is None
    assert "add an NS entry" in world.verdicts[zone_key()].warnings[0]


@pytest.mark.parametrize("cure", ["delegate", "delete"])
def test_a_root_zone_that_was_there_first_keeps_signing_from_starting(cure):
    world = signing_world(zone("below", "in.ex.test"), zone(dnssec={}))
    assert world.verdicts[zone_key("below")].fault is None
    assert (world.verdicts[zone_key()].obstacle.reason, signing(world).policy) == ("SigningRefused", None)
    if cure == "delegate":
        world.apply(entry("in", NS=["ns.other.test."]))
    else:
        world.delete(zone_key("below"))
    assert (world.verdicts[zone_key()].fault, signing(world).policy) == (None, DnssecPolicy())


def test_a_name_has_no_more_types_than_can_be_signed():
    def of_types(name, numbers):
        return entry(name, "many", records=records(**{f"TYPE{65000 + n}": "\\# 1 00" for n in numbers}))

    world = signing_world(zone(dnssec={}), of_types("a", range(50)), of_types("b", range(50, 100)))
    full = content_hash(world)
    world.apply(of_types("c", [100]))
    faults = {name: world.engine.view.verdict(key(name)).fault for name in "abc"}
    assert (faults["a"], faults["b"], faults["c"].reason, content_hash(world)) == (None, None, "Hidden", full)
    assert "(TYPE65100) would have over 100 types" in faults["c"].message
    keys = {APEX: DomainKeys.single(signing_key())}
    assert sign(world.engine.view.root(zone_key()).content(), keys, Schedule.at(2e9, zone_key()))


@pytest.mark.parametrize(
    ("objects", "exit_code", "told"),
    [
        ([zone(dnssec={}), entry("www", A=["192.0.2.1"])], 0, "faults: 0"),
        ([zone(dnssec={"import": ["kept-in-the-cluster"]})], 0, "faults: 0"),
        ([zone(dnssec={"validity": "1s"})], 1, "spec.dnssec.validity"),
        ([zone(dnssec={}, sources={"skydns": {}})], 1, "(SigningRefused)"),
        ([zone(dnssec={}), entry("own", records=records(NSEC="a.ex.test. A"))], 1, "(Hidden)"),
        ([zone(dnssec={}), zone("inner", "a.ex.test")], 1, "delegate"),
    ],
)
def test_check_judges_a_zone_by_the_rules_of_signing(tmp_path, objects, exit_code, told):
    result = check(tmp_path, *objects)
    assert (result.exit_code, told in result.output) == (exit_code, True), result.output
