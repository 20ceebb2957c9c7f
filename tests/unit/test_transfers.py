"""AXFR, IXFR and TSIG, with dnspython as the secondary."""

import asyncio
import random
import time

import dns.flags
import dns.message
import dns.rcode
import dns.rrset
import dns.tsig
import pytest

from kubedns_common.answer.causes import TOO_MANY_TRANSFERS
from kubedns_common.api import keyfile
from kubedns_common.api.keys import Key
from kubedns_common.api.tsig import ALGORITHMS, TsigKey
from kubedns_nameserver.serve.handlers.transfer import history, signing, slots
from kubedns_nameserver.serve.handlers.transfer.primary import Primary
from tests.support.check_command import check
from tests.support.discovery import service, sky
from tests.support.dns_client import cause_in
from tests.support.objects import endpoint, entry, target, zone
from tests.support.peers import key_secret
from tests.support.primary import ACME, KEYS, OPEN, OTHER, SECRET, XFR, Server
from tests.support.world import World, zone_key

A, B = ["192.0.2.1"], ["192.0.2.2"]


def question(rtype="AXFR", name="ex.test", signed=None, serial=None, **options):
    query = dns.message.make_query(name, rtype, **options)
    if serial is not None:
        query.authority.append(dns.rrset.from_text(f"{name}.", 0, "IN", "SOA", f". . {serial} 0 0 0 0"))
    if signed:
        query.use_tsig(signed)
    return query


def lines(copy):
    return sorted(line.replace(" IN ", " ") for line in copy.to_text(relativize=False).splitlines())


def kinds(replies):
    return [dns.rdatatype.to_text(rrset.rdtype) for reply in replies for rrset in reply.answer]


async def test_a_copy_has_every_name_of_its_domain():
    server = Server(
        zone(domains=["ex.test", "alias.test"], transfer=OPEN, sources={"dnsEndpoints": {}}),
        zone("eu", "eu", parentRef="main"),
        zone("bare", "bare", parentRef="main"),
        entry("shop", zone="eu", A=A),
        entry("sub", NS=["ns.sub.ex.test."]),
        entry("glue", "ns.sub", A=B),
        entry("hidden", "w.sub", A=B),
        entry("deep", "*.a.b", A=A),
        endpoint("geo", target("geo.ex.test", A + B, ttl=30, strategy="geoip")),
    )
    assert [line for line in lines(await server.copy()) if " SOA " not in line] == [
        "*.a.b.ex.test. 300 A 192.0.2.1",
        r"bare.ex.test. 0 TYPE65432 \# 1 00",
        r"eu.ex.test. 0 TYPE65432 \# 1 00",
        "ex.test. 300 NS ns.dns.ex.test.",
        "geo.ex.test. 30 A 192.0.2.1",
        "geo.ex.test. 30 A 192.0.2.2",
        "ns.sub.ex.test. 300 A 192.0.2.2",
        "shop.eu.ex.test. 300 A 192.0.2.1",
        "sub.ex.test. 300 NS ns.sub.ex.test.",
    ]
    assert kinds(server.replies).count("SOA") == 2
    nested = await server.copy("EU.alias.test")
    fields = [line.lower().split() for line in lines(nested)]
    assert [(owner, rtype) for owner, _ttl, rtype, *_ in fields] == [
        ("eu.alias.test.", "ns"),
        ("eu.alias.test.", "soa"),
        ("shop.eu.alias.test.", "a"),
    ]
    for name in ("sub.ex.test", "b.ex.test", "nope.ex.test"):
        assert await server.rcode(question(name=name)) == "NOTAUTH"
    assert await server.rcode(question(), tcp=False) == "NOTIMP"
    assert await server.rcode(question("IXFR")) == "FORMERR"


async def test_a_copy_denies_no_registered_name_and_no_pod():
    def main(**spec):
        return zone(transfer=OPEN, sources={"services": {}, "skydns": {}}, **spec)

    def registered(name, **value):
        return sky(name, "ex.test", "default", **value)

    server = Server(
        main(),
        service("db", "10.0.0.9", namespace="default"),
        registered("a.web", host=A[0]),
        registered("blank"),
    )
    copy = await server.copy()
    server.apply(registered("b.web", host=B[0]), main(nameServers=["ns.other.test."]))
    await server.copy(into=copy)
    assert lines(copy) == lines(await server.copy())
    assert {
        "web.ex.test. 3600 A 192.0.2.1",
        "web.ex.test. 3600 A 192.0.2.2",
        "b.web.ex.test. 3600 A 192.0.2.2",
        "pod.ex.test. 300 NS ns.other.test.",
    } <= set(lines(copy))
    assert copy.get_node("db.default.svc.ex.test.")
    assert bool(copy.get_node("blank.ex.test.")) == (server.world.ask("blank.ex.test").rcode == "NOERROR")


@pytest.mark.parametrize(
    ("transfer", "signed", "host", "rcode"),
    [
        (None, None, "127.0.0.1", "REFUSED"),
        (None, ACME, "127.0.0.1", "REFUSED"),
        ({}, None, "127.0.0.1", "REFUSED"),
        ({"notify": ["127.0.0.1"]}, None, "127.0.0.1", "REFUSED"),
        (OPEN, None, "::ffff:127.0.0.1", "NOERROR"),
        (OPEN, None, "192.0.2.9", "REFUSED"),
        ({"keys": ["xfr"]}, XFR, "192.0.2.9", "NOERROR"),
        ({"keys": ["xfr"]}, None, "127.0.0.1", "REFUSED"),
        ({"keys": ["xfr"]}, ACME, "127.0.0.1", "REFUSED"),
        ({"keys": ["absent"]}, None, "127.0.0.1", "REFUSED"),
        ({"keys": ["xfr", "acme"]}, ACME, "127.0.0.1", "NOERROR"),
        (OPEN | {"keys": ["xfr"]}, XFR, "127.0.0.1", "NOERROR"),
        (OPEN | {"keys": ["xfr"]}, XFR, "192.0.2.9", "REFUSED"),
        (OPEN | {"keys": ["xfr"]}, None, "127.0.0.1", "REFUSED"),
    ],
)
async def test_who_may_transfer(transfer, signed, host, rcode):
    server = Server(zone(updates=[{"key": "acme"}], **({} if transfer is None else {"transfer": transfer})))
    for query, tcp in ((question(signed=signed), True), (question("IXFR", signed=signed, serial=1), False)):
        assert await server.rcode(query, host=host, tcp=tcp) == rcode


@pytest.mark.parametrize("seed", range(4))
async def test_ixfr_gives_what_axfr_gives(seed):
    """The edits wrap the serial, and change the page count, the cuts and the nesting."""
    rng = random.Random(seed)
    server = Server(zone(transfer=OPEN), serial=2**32 - 20)
    copy = await server.copy()
    for _ in range(60):
        name = rng.choice(["a", "b.a", "c.b.a", "*.a", "eu", "x.eu", *"defghijklm"])
        ttl = rng.choice([5, 9])
        data = rng.choice([{"A": A}, {"A": A + B}, {"NS": ["b.a.ex.test."]}, {"CNAME": "d"}, {"TXT": [name]}])
        random_entry = entry(f"e{rng.randrange(20)}", name, TTL=ttl, **data)
        obj = rng.choice([random_entry] * 5 + [zone("eu", "eu", parentRef="main")])
        if rng.random() < 0.3 and Key.of(obj) in server.world.objects:
            server.apply(delete=[Key.of(obj)])
        else:
            server.apply(obj)
        if rng.random() < 0.5:
            await server.copy(into=copy)
            assert kinds(server.replies).count("SOA") in (1, 4)
            assert lines(copy) == lines(await server.copy())
    assert len(lines(copy)) > 5


async def test_an_ixfr_in_which_only_a_view_changes_has_only_the_new_serial():
    def steered(inside):
        for_office = {"name": "inside", "addresses": [inside], "views": ["office"]}
        public = {"name": "public", "addresses": A}
        return entry("www", targets=[for_office, public]), entry("intranet", targets=[for_office])

    server = Server(zone(transfer=OPEN, views=[{"name": "office", "networks": ["127.0.0.0/8"]}]))
    server.apply(*steered("10.0.0.8"), *(entry(f"h{n}", A=A) for n in range(20)))
    copy = await server.copy()
    server.apply(*steered("10.0.0.9"))
    await server.copy(into=copy)
    sent = [rrset[0].to_text() for reply in server.replies for rrset in reply.answer]
    assert [text.split()[2] for text in sent] == ["102", "101", "102", "102"]
    assert copy == await server.copy()


async def test_ixfr_by_the_secondarys_serial(monkeypatch):
    monkeypatch.setattr(history, "MAX_VERSIONS", 2)
    server = Server(zone(transfer=OPEN), entry("web", A=A))
    server.apply(entry("big", TXT=["x" * 600]))
    server.apply(entry("web", A=B))
    server.apply(entry("web", A=A + B))
    for serial, tcp, expected in [
        (103, True, "SOA"),
        (104, True, "SOA"),  # this replica lags
        (102, True, "SOA SOA SOA A SOA"),
        (102, False, "SOA SOA SOA A SOA"),
        (100, False, "SOA"),
    ]:
        assert kinds(await server.send(question("IXFR", serial=serial), tcp=tcp)) == expected.split()
    whole_zone = await server.send(question("IXFR", serial=100))
    assert sorted(kinds(whole_zone)) == ["A", "A", "NS", "SOA", "SOA", "TXT"]
    server.apply(entry("big", TXT=["y" * 600]))
    assert kinds(await server.send(question("IXFR", serial=103), tcp=False)) == ["SOA"]


def test_the_history_is_bounded_by_the_zones_size():
    server = Server(zone(transfer=OPEN))
    for turn in range(30):
        server.apply(entry("big", TXT=[f"{turn}" + "x" * 60_000]))
    kept = [serial for serial in range(100, 130) if server.primary._history.find(zone_key(), serial)]
    assert kept == list(range(125, 130))


async def test_a_transfer_is_one_version_and_lets_other_work_run():
    names = [f"n{n}" for n in range(1500)]
    addresses = [f"10.0.{n // 250}.{n % 250}" for n in range(1010)]
    server = Server(
        zone(transfer={"keys": ["xfr"]}),
        entry("many", names, A=A),
        entry("text", "t" * 63, TXT=["x" * 63_000]),
        entry("wide", "w" * 63, A=addresses),
    )
    transfer, turns = asyncio.create_task(server.copy(signed=XFR)), 0
    while not transfer.done():
        await asyncio.sleep(0)
        turns += 1
        if turns == 5:
            server.apply(entry("many", names, A=B))
    copied = lines(transfer.result())
    assert turns > 15
    assert len(copied) == 1500 + 1010 + 3
    assert not any(B[0] in line for line in copied)


async def test_stalled_transfers_are_bounded_and_leave_room_for_other_namespaces(monkeypatch):
    monkeypatch.setattr(slots, "MAX_WAIT", 0.01)
    server = Server(*(zone(domains=f"{team}.test", namespace=team, transfer=OPEN) for team in "abc"))

    async def stall(team):
        replies = server.responder.answer(
            question(name=f"{team}.test", use_edns=0).to_wire(), True, ("127.0.0.1", 1)
        )
        return dns.message.from_wire(await anext(replies)), replies

    stalled = [await stall(team) for team in "aaaaabbbbc"]
    assert [first.rcode().name for first, _ in stalled] == (["NOERROR"] * 4 + ["SERVFAIL"]) * 2
    assert cause_in(stalled[-1][0]) == TOO_MANY_TRANSFERS
    monkeypatch.setattr(slots, "MAX_WAIT", 30)
    waiting = asyncio.create_task(server.copy("c.test"))
    await asyncio.sleep(0)
    for _, replies in stalled:
        await replies.aclose()
    assert len(lines(await waiting)) == 2


@pytest.mark.parametrize("algorithm", ALGORITHMS)
async def test_an_update_key_gets_signed_answers(algorithm):
    server = Server(zone(updates=[{"key": "a.key"}]), entry("big", TXT=["x" * 420]))
    server.primary.keyring.replace({zone_key(): {"a.key": TsigKey(algorithm, SECRET)}})
    signed = dns.tsig.Key("A.Key", SECRET, dns.tsig.HMAC_MD5 if "md5" in algorithm else algorithm)
    (reply,) = await server.send(question("SOA", "_acme-challenge.ex.test", signed), tcp=False)
    assert (reply.rcode(), len(reply.authority)) == (dns.rcode.NXDOMAIN, 1)
    (reply,) = await server.send(question("TXT", "big.ex.test", signed), tcp=False)
    assert reply.flags & dns.flags.TC and not reply.answer
    assert kinds(await server.send(question("TXT", "big.ex.test", signed, use_edns=0), tcp=False)) == ["TXT"]


def altered(wire, **changes):
    """Return a signed message in which each named field of the TSIG has gone through its function."""
    message, name, record = signing.split(wire)
    fields = {field: change(getattr(record, field)) for field, change in changes.items()}
    data = record.replace(**fields).to_wire()
    return wire[: len(message)] + name.to_wire() + b"\0\xfa\0\xff\0\0\0\0" + len(data).to_bytes(2) + data


def tsig_outcome(reply):
    """Return the rcode, followed by the error and the length of the MAC if the reply has a TSIG."""
    rcode = dns.rcode.to_text(reply[3] & 15)
    signed = signing.split(reply)
    if signed is None:
        return (rcode,)
    return rcode, signed.record.error, len(signed.record.mac)


def has_no_answers(reply):
    return reply[6:8] == b"\0\0"


async def test_the_errors_of_rfc_8945(monkeypatch):
    server = Server(zone(transfer={"keys": ["xfr"]}), zone("main", "b.test", "b", transfer={"keys": ["xfr"]}))
    server.primary.keyring.replace({zone_key(): KEYS, zone_key(namespace="b"): {"xfr": KEYS["acme"]}})
    good = question(signed=XFR).to_wire()
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: 1_000_000)
        old = question(signed=XFR).to_wire()
    signed_twice = good[:11] + b"\2" + good[12:] + good[len(signing.split(good).message) :]
    with_another_namespaces_key = question(name="b.test", signed=XFR).to_wire()
    for wire, expected in [
        (question(signed=ACME).to_wire(), ("NOTAUTH", signing.BADKEY, 0)),  # held, but not named by the zone
        (question(signed=dns.tsig.Key("xfr", SECRET, "hmac-sha1")).to_wire(), ("NOTAUTH", signing.BADKEY, 0)),
        (with_another_namespaces_key, ("NOTAUTH", signing.BADSIG, 0)),
        (altered(good, time_signed=lambda at: at - 1000), ("NOTAUTH", signing.BADSIG, 0)),
        (altered(good, mac=lambda mac: mac[:16]), ("NOTAUTH", signing.BADTRUNC, 32)),
        (altered(good, mac=lambda mac: b""), ("FORMERR",)),
        (altered(good, mac=lambda mac: mac[:15]), ("FORMERR",)),
        (altered(good, mac=lambda mac: mac + b"x"), ("FORMERR",)),
        (signed_twice, ("FORMERR",)),
        (old, ("NOTAUTH", signing.BADTIME, 32)),
    ]:
        (reply,) = await server.raw(wire)
        assert tsig_outcome(reply) == expected
        assert has_no_answers(reply)
    (reply,) = await server.raw(old)
    record = signing.split(reply).record  # BADTIME repeats the client's time, and adds the server's.
    assert record.time_signed == 1_000_000
    assert abs(int.from_bytes(record.other) - time.time()) < 60
    assert len(lines(await server.copy("b.test", signed=dns.tsig.Key("xfr", OTHER)))) == 2


async def test_damaged_requests_get_an_error_and_no_records(caplog):
    server, rng = Server(zone(transfer={"keys": ["xfr"]})), random.Random(1)
    unsigned = Server(zone(transfer=OPEN))
    for _ in range(250):
        wire = bytearray(question("IXFR", signed=XFR, serial=1, use_edns=0).to_wire())
        at = rng.randrange(3, len(wire))
        wire[at] ^= rng.choice([1, 2, 4, 8, 16, 64, 128, 192])  # not 32: case does not count
        assert all(map(has_no_answers, await server.raw(bytes(wire)))), wire.hex()
        wire = bytearray(question("IXFR", serial=1).to_wire())
        wire[rng.randrange(3, len(wire))] = rng.randrange(256)
        await unsigned.raw(bytes(wire), tcp=rng.random() < 0.5)
    assert "cannot answer" not in caplog.text


async def test_the_key_file_is_followed_and_damage_loses_no_key(tmp_path, caplog):
    path = tmp_path / "keys.json"
    keyring = Primary(World().catalog, path, []).keyring
    whole = keyfile.encode({zone_key(): KEYS})
    for content, expected in [
        (None, {}),
        (whole, {zone_key(): KEYS}),
        (whole[:-9], {zone_key(): KEYS}),
        (whole.replace(b'"format":1', b'"format":22'), {zone_key(): KEYS}),
        (None, {}),
    ]:
        if content:
            path.write_bytes(content)
        else:
            path.unlink(missing_ok=True)
        await keyring.reload()
        assert keyring.zones == expected
    assert caplog.text.count("not a file of TSIG keys") == 1
    assert "c3Nz" not in caplog.text  # This is how SECRET begins in base 64.


def test_check_tells_of_keys_that_are_bad_or_missing(tmp_path):
    objects = [
        zone(transfer={"keys": ["absent", "bad", "good", "theirs"]}),
        key_secret("good", "c2VjcmV0"),
        key_secret("bad", "hunter2!"),
        key_secret("unnamed", "hunter2!"),
        key_secret("theirs", "c2VjcmV0", "other"),
    ]
    output = check(tmp_path, *objects).output
    assert [line.split(": ", 1)[1] for line in output.splitlines()] == [
        "warning: HostedZone default/main: no file has Secret default/absent with the field `secret`",
        "error: Secret default/bad: `secret` must be base64 text, as tsig-keygen prints it",
        "warning: HostedZone default/main: no file has Secret default/theirs with the field `secret`",
        "1, entries: 0, faults: 1",
    ]
