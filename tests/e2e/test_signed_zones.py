"""Signed zones as other programs judge them: three zone checkers, Knot's replies, and two validators."""

import base64
import itertools
import random
import re
from dataclasses import replace

import dns.flags
import dns.message
import dns.query
import dns.rcode
import dns.rdatatype
import dns.xfr
import dns.zone
import pytest
import yaml
from click.testing import CliRunner

from kubedns.main import main
from kubedns_common.answer.query import MAX_TCP_BYTES, Query
from kubedns_common.dnssec.domain_keys import DomainKeys
from kubedns_common.dnssec.signing_key import ENTRY_POINT_KEY, ZONE_KEY, Algorithm
from kubedns_nameserver.serve.handlers.transfer import content
from tests.support import dns_client, signed_delegation
from tests.support.dnssec import (
    ADDRESSES,
    APEX,
    CHILD,
    CHILD_KEY,
    CHILDREN_ADDRESS,
    IN_ZONE,
    RANDOM_NAMES,
    SignedWorld,
    cases,
    every_kind,
    signed_zone,
    signing_key,
)
from tests.support.loopback_network import loopback_network
from tests.support.objects import entry, records, zone
from tests.support.programs import run
from tests.support.waiting import until
from tests.support.world import World, zone_key

RESOLVER, ROOT_SERVER, SERVER, KNOT = "127.0.0.1", "127.0.0.2", "127.0.0.3", "127.0.0.5"
ROOT = b"\0"  # This is the root's name in wire format.
KNOT_MAX_ALIASES = 5  # Knot follows fewer in one reply than we do.


def domain_keys(name):
    """Return one of the KEY_SETUPS."""
    ecdsa, edwards = signing_key(), signing_key("", Algorithm.ED25519)
    match name:
        case "P-256":
            return DomainKeys.single(ecdsa)
        case "P-384":
            return DomainKeys.single(signing_key("", Algorithm.ECDSAP384SHA384), offered=False)
        case "two algorithms":
            both = ecdsa, edwards
            return DomainKeys(both, both, both, (edwards,))
        case "RSA with a ZSK":
            ksk, zsk = signing_key("", Algorithm.RSASHA256), signing_key("", Algorithm.RSASHA256, ZONE_KEY)
            return DomainKeys((ksk, zsk), (ksk,), (zsk,), delete_ds=True)


KEY_SETUPS = ["P-256", "P-384", "two algorithms", "RSA with a ZSK"]


@pytest.fixture
def network(tmp_path):
    with loopback_network(tmp_path) as made:
        yield made


def transfer(steps, copy):
    """Apply an AXFR or IXFR to a copy. dnspython refuses to delete a record that the copy lacks."""
    query, serial = dns.xfr.make_query(copy)
    framer = content.Framer(Query.parse(query.to_wire()), MAX_TCP_BYTES)
    with dns.xfr.Inbound(copy, query.question[0].rdtype, serial) as inbound:
        for wire in filter(None, framer.messages(steps)):
            is_complete = inbound.process_message(
                dns.message.from_wire(wire, xfr=True, one_rr_per_rrset=True)
            )
    assert is_complete
    return copy


def axfr(version):
    return transfer(content.whole(version, APEX), dns.zone.Zone("ex.test", relativize=False))


def lines(copy):
    return sorted(copy.to_text(relativize=False).splitlines())


def checker_complaints(copy, directory):
    """Return the output of each zone checker that rejects the copy."""
    file = directory / "copy.zone"
    copy.to_file(str(file), relativize=False)
    results = {
        "ldns-verify-zone": run("ldns-verify-zone", file),
        "dnssec-verify": run("dnssec-verify", "-z", "-o", "ex.test", file),
    }
    # kzonecheck 3.2 rejects any zone that has two combined keys, also one that BIND or ldns has signed.
    if [dnskey.flags for dnskey in copy.find_rdataset(copy.origin, "DNSKEY")] != [ENTRY_POINT_KEY] * 2:
        result = run("kzonecheck", "-d", "on", "-o", "ex.test", file)
        faults = set(re.findall(r"^\[.*?\] (.*)", result.stdout, re.MULTILINE))
        if faults != {"missing glue record"}:  # Random entries do lack glue.
            results["kzonecheck"] = result
    return {program: result.stdout for program, result in results.items() if result.returncode}


@pytest.mark.parametrize("seed", range(4))
def test_axfr_and_ixfr_copies_of_random_zones_pass_the_checkers(network, seed):
    rng = random.Random(seed)
    world = SignedWorld(signed_zone(), keys={APEX: domain_keys(KEY_SETUPS[seed % len(KEY_SETUPS)])})
    world.schedule = replace(world.schedule, tick=world.schedule.tick - 5)
    copy = axfr(world.version)
    for step in range(1, 26):
        old = world.version
        if step % 5 == 0:
            world.schedule = replace(world.schedule, tick=world.schedule.tick + 1)
        if step == 18:
            world.keys = {APEX: domain_keys("P-256")}
        world.edit(rng)
        transfer(content.difference(old, world.version, APEX), copy)
        if step % 5 == 0:
            assert lines(copy) == lines(axfr(world.version))
            assert checker_complaints(copy, network.directory) == {}


def test_each_checker_notices_a_missing_link(network):
    copy = axfr(SignedWorld(*every_kind()).version)
    assert checker_complaints(copy, network.directory) == {}
    del copy[next(name for name, _ in copy.iterate_rdatasets("NSEC3"))]
    assert len(checker_complaints(copy, network.directory)) == 3


def test_capitals_in_the_names_of_obsolete_types_pass_bind_and_ldns(network):
    name = b"\2Up\4Test\0"
    data = dict.fromkeys(["MB", "MG", "MR"], name) | {"MINFO": name + name}
    values = {rtype: rf"\# {len(wire)} {wire.hex()}" for rtype, wire in data.items()}
    world = SignedWorld(signed_zone(), entry("old", records=records(**values)))
    complaints = checker_complaints(axfr(world.version), network.directory)
    complaints.pop("kzonecheck", None)  # It cannot load these types.
    assert complaints == {}


def test_an_ixfr_can_start_and_end_signing():
    world = SignedWorld(signed_zone(), entry("many", [f"h{n}" for n in range(100)], A=ADDRESSES[:1]))
    unsigned = world.root.content()
    versions = [unsigned.version(1), world.signed.version(2), unsigned.version(3)]
    copy = axfr(versions[0])
    for old, new in itertools.pairwise(versions):
        assert lines(transfer(content.difference(old, new, APEX), copy)) == lines(axfr(new))


def test_an_ixfr_of_one_edit_has_only_that_set_and_the_soa():
    world = SignedWorld(*every_kind())
    old = world.version
    world.apply(entry("deep", "a.b.deep", TXT=["edited"]))
    sent = [rrset.rtype for _, rrset in filter(None, content.difference(old, world.version, APEX))]
    half = ["SOA", "RRSIG", "TXT", "RRSIG"]
    assert list(map(dns.rdatatype.to_text, sent)) == ["SOA", *half, *half, "SOA"]


def start_knot(network, source):
    """Serve ex.test from a copy, or as the secondary of the address `source`."""
    if isinstance(source, str):
        sections = f"remote:\n  - id: primary\n    address: {source}\n"
        setting = "master: primary\n    dnssec-validation: on"
    else:
        file = network.directory / "knot.zone"
        source.to_file(str(file), relativize=False)
        sections, setting = "", f"file: {file}"
    sections += "acl:\n  - id: peers\n    address: 127.0.0.0/8\n    action: [transfer, notify]\n"
    sections += "log:\n  - target: stderr\n    any: info\n"
    knot = signed_delegation.knot(
        network, KNOT, f"{sections}zone:\n  - domain: ex.test\n    acl: peers\n    {setting}"
    )
    knot.wait_until(lambda: dns_client.ask(53, "ex.test", "SOA", host=KNOT, timeout=1).answer)
    return knot


def nsec3_records(reply):
    return {line for line in reply.authority if " NSEC3 " in line}


def test_a_validating_secondary_follows_by_ixfr(signing_server):
    server = signing_server
    spec = {"dnssec": {}, "transfer": {"allow": ["127.0.0.0/8"], "notify": [KNOT]}}
    server.write(**spec)
    server.start()
    until(lambda: server.ask("ex.test", "DNSKEY").answer)
    knot = start_knot(server.network, signed_delegation.OURS)
    for count in (100, 1):  # The chain's only leaf splits, and is merged again.
        server.write(
            entry("many", [f"h{number}-{count}" for number in range(count)], A=ADDRESSES[:1]), **spec
        )
        name = f"h0-{count}.ex.test"
        until(lambda name=name: dns_client.ask(53, name, host=KNOT).answer)
        for ask in (dns.query.udp, dns.query.tcp):
            query = dns.message.make_query(f"gone.{name}", "A", want_dnssec=True)
            ours, theirs = (
                dns_client.Reply.of(ask(query, host, 30)) for host in (signed_delegation.OURS, KNOT)
            )
            assert nsec3_records(ours) == nsec3_records(theirs) != set()
    log = knot.log_file.read_text()
    assert "IXFR, incoming" in log and "fallback" not in log and "error" not in log, log


def questions(copy):
    names = {name for name, node in copy.items() if not node.get_rdataset("IN", "NSEC3")}
    names = {name.to_text() for name in names if b"many" not in name.labels[1:]}
    # For a missing name that starts with *, Knot 3.2 leaves out the proof of a wildcard answer.
    names |= {f"{name}.ex.test." for name in RANDOM_NAMES if name[0] not in "@*"}
    for name, prefix in itertools.product(sorted(names), ["", "q.r."]):
        for rtype in ("A", "TXT", "DS", "MX"):
            yield prefix + name, rtype


def comparable(reply):
    """Leave out what servers are free in: the order of sets, and what they add to the last section."""
    return reply.rcode, reply.aa, sorted(reply.answer), sorted(reply.authority)


@pytest.mark.parametrize("seed", [None, 2, 3])
def test_replies_match_knot_serving_the_copy(network, seed):
    if seed is None:
        world = SignedWorld(*every_kind())
    else:
        world = SignedWorld(signed_zone())
        rng = random.Random(seed)
        for _ in range(15):
            world.edit(rng)
    copy = axfr(world.version)
    start_knot(network, copy)
    compared = 0
    for name, rtype in questions(copy):
        ours = dns_client.Reply.of(world.ask(name, rtype))
        if ours.rcode == "SERVFAIL" or name == "pick.ex.test.":  # A copy has no policies.
            continue
        if sum(line.split()[2] == "CNAME" for line in ours.answer) >= KNOT_MAX_ALIASES:
            continue
        query = dns.message.make_query(name, rtype, want_dnssec=True, flags=0)
        theirs = dns_client.Reply.of(dns.query.tcp(query, KNOT, 30))
        assert comparable(ours) == comparable(theirs), (name, rtype)
        compared += 1
    assert compared > 100


def test_diff_leaves_out_what_a_signer_adds(network):
    objects = every_kind()
    file = network.directory / "objects.yaml"

    def diff(*objects, flags=()):
        file.write_text(yaml.safe_dump_all(objects))
        return CliRunner().invoke(main, ["diff", *flags, str(file), f"@{KNOT}"])

    start_knot(network, axfr(SignedWorld(*objects).version))
    assert "\tRRSIG\t" in diff(*objects, flags=["--keep-dnssec"]).stdout
    objects[0]["spec"]["dnssec"] = {}
    same = diff(*objects)
    assert (same.exit_code, same.stdout) == (0, "")
    changed = diff(*objects, entry("new", A=ADDRESSES[:1])).stdout.splitlines()
    assert changed[2:] == ["-new.ex.test.\t300\tIN\tA\t192.0.2.0"]


def serve_hierarchy(network, keys):
    """Serve a signed root, ex.test below it, and its two children. Return the root's key."""
    root_key = signing_key("root")
    ds = [key.ds_text(APEX) for key in keys.key_signers]
    root = SignedWorld(
        zone("main", ".", nameServers=["root-server."]),
        entry("root-server", A=[ROOT_SERVER]),
        entry("delegation", "ex.test", NS=["ns.elsewhere.test."], records=records(DS=ds)),
        entry("server", "ns.elsewhere.test", A=[SERVER]),
        keys={ROOT: DomainKeys.single(root_key)},
    )
    www, servers = entry("www", A=ADDRESSES[:1]), ["ns.x.plain.ex.test"]
    children = SignedWorld(
        zone("main", "secure.ex.test", nameServers=servers), www, keys={CHILD: DomainKeys.single(CHILD_KEY)}
    )
    plain = World(
        zone("main", "plain.ex.test", nameServers=servers), www, entry("ns", "ns.x", A=[CHILDREN_ADDRESS])
    )
    children.catalog.put(zone_key("plain"), plain.versions[zone_key()])
    network.serve(root.catalog, ROOT_SERVER)
    network.serve(children.catalog, CHILDREN_ADDRESS)
    return root_key


def start_unbound(network, root_key):
    return signed_delegation.start_unbound(network, f"DS {root_key.ds_text(ROOT)}", "aggressive-nsec: no")


def anchor_file(directory, key):
    public = base64.b64encode(key.public).decode()
    file = directory / "anchor.conf"
    file.write_text(
        f'trust-anchors {{ ex.test. static-key {key.flags} 3 {key.algorithm.value} "{public}"; }};'
    )
    return file


def resolve(name, rtype):
    """Return Unbound's rcode, and whether it has validated the reply."""
    reply = dns.query.tcp(dns.message.make_query(name, rtype, want_dnssec=True), RESOLVER, 30)
    return dns.rcode.to_text(reply.rcode()), bool(reply.flags & dns.flags.AD)


@pytest.mark.parametrize("kind", KEY_SETUPS)
def test_unbound_validates_every_kind_of_answer(network, kind):
    world = SignedWorld(*every_kind(), keys={APEX: domain_keys(kind)})
    network.serve(world.catalog, SERVER)
    unbound = start_unbound(network, serve_hierarchy(network, domain_keys(kind)))
    below = {"NOERROR": "www.secure/A into-cut/A", "NXDOMAIN": "gone.secure/A"}
    for name, rtype, rcode in [*cases(IN_ZONE), *cases(below)]:
        assert resolve(name, rtype) == (rcode, True), (name, rtype, unbound.log_file.read_text())
    assert resolve("www.plain.ex.test", "A") == ("NOERROR", False)

    world.keys = {APEX: DomainKeys.single(signing_key("unknown to the parent"))}
    world.sign()
    assert resolve("a.b.deep.ex.test", "TXT") == ("SERVFAIL", False)


def test_delv_validates_every_kind_of_answer(network):
    network.serve(SignedWorld(*every_kind()).catalog, SERVER)

    def delv(name, rtype, key):
        return run(
            "delv", f"@{SERVER}", "-a", anchor_file(network.directory, key), "+root=ex.test", name, rtype
        ).stdout

    # Unbound 1.17 cannot validate a wildcard's answer for another name that starts with *.
    for name, rtype, _ in [*cases(IN_ZONE), *cases({"NOERROR": "*.y.wild/A *.y.wild/TXT"})]:
        printed = delv(name, rtype, signing_key())
        assert "fully validated" in printed and "unsigned" not in printed, (name, rtype, printed)
    assert "fully validated" not in delv("www.ex.test", "A", signing_key("other"))
