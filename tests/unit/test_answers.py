"""What each kind of question gets: rcode, AA and all three sections."""

import dns.message
import dns.name
import dns.rdata
import pytest

from tests.support.dns_client import Reply
from tests.support.objects import entry, records, zone
from tests.support.world import World, key, zone_key

SOA = "ns1.ex.test. ops.ex.test. 7 7200 1800 1209600 300"
NEGATIVE = [f"ex.test. 300 SOA {SOA}"]
EU_NEGATIVE = ["eu.ex.test. 60 SOA ns1.ex.test. eu\\.team.ex.test. 7 7200 1800 1209600 60"]
WEB = "web.ex.test. 3600 A 192.0.2.1"
DS = "1 13 2 " + "ab" * 32
SUB_NS = ["sub.ex.test. 3600 NS ns.other.test.", "sub.ex.test. 3600 NS ns.sub.ex.test."]
GLUE = ["ns.sub.ex.test. 3600 A 192.0.2.53"]


def answer(*lines, additional=()):
    return Reply("NOERROR", True, list(lines), [], list(additional))


def no_data(*lines, soa=NEGATIVE):
    return Reply("NOERROR", True, list(lines), soa, [])


def no_name(*lines, soa=NEGATIVE):
    return Reply("NXDOMAIN", True, list(lines), soa, [])


REFERRAL = Reply("NOERROR", False, [], SUB_NS, GLUE)
REFUSED = Reply("REFUSED", False, [], [], [])


@pytest.fixture(scope="module")
def world():
    sip = {"service": "SIP", "records": [{"protocol": "TCP", "port": 5060, "host": "web", "weight": 3}]}
    return World(
        zone(domains="Ex.Test", TTL=3600, nameServers=["ns1.ex.test", "ns2.other.test."]),
        entry("ns1", A=["192.0.2.2"], AAAA=["2001:db8::2"]),
        entry("web", "Web.", A=["192.0.2.1"], TXT=["hello"]),
        entry("deep", "a.b", A=["192.0.2.3"], TTL=60),
        entry("apex", "", records=records(MX="10 web")),
        entry("alias", "apex.dns", A=["192.0.2.9"], TXT=["not at the apex"]),
        entry("wild", "*.apps", A=["192.0.2.4"]),
        entry("beside-wild", "x.ent.apps", TXT=["t"]),
        entry("wild-alias", "*.c", CNAME="web.ex.test"),
        entry("www", CNAME="WEB.ex.test"),
        entry("to-apex", CNAME="ex.test"),
        entry("out", CNAME="other.test"),
        entry("dangling", CNAME="nope.ex.test"),
        entry("loop1", CNAME="loop2.ex.test"),
        entry("loop2", CNAME="loop1.ex.test"),
        entry("to-sub", CNAME="w.sub.ex.test"),
        entry("to-eu", CNAME="nope.eu.ex.test"),
        entry("to-tenant", CNAME="www.tenant.test"),
        entry("old", records=records(DNAME="@")),
        entry("long", records=records(DNAME=".".join(["x" * 60] * 4) + ".")),
        entry("sub", NS=["ns.sub.ex.test", "ns.other.test"], records=records(DS=DS)),
        entry("unsigned", NS=["ns.sub.ex.test"]),
        entry("glue", "ns.sub", A=["192.0.2.53"]),
        entry("hidden", "w.sub", A=["192.0.2.1"]),
        entry("sip", "voice", SRV=sip),
        entry("idn", "Faß", A=["192.0.2.5"]),
        zone("eu", "EU", parentRef="main", email="eu.team@ex.test", minimumTTL=60),
        entry("shop", zone="eu", A=["192.0.2.6"]),
        entry("eu-ds", "eu", records=records(DS=DS)),
        zone("child", "sub2.ex.test"),
        entry("child-cut", "sub2", NS=["ns1.ex.test"], records=records(DS=DS)),
        zone("island", "x.y.ex.test"),
        zone("tenant", "tenant.test", namespace="tenant"),
        entry("www", zone="tenant", namespace="tenant", A=["192.0.2.7"]),
    )


WWW = "www.ex.test. 3600 CNAME web.ex.test."
DNAME = "old.ex.test. 3600 DNAME ex.test."
ISLAND = ["x.y.ex.test. 300 SOA ns.dns.x.y.ex.test. ops.ex.test. 7 7200 1800 1209600 300"]
APEX_NS = ["ex.test. 3600 NS ns1.ex.test.", "ex.test. 3600 NS ns2.other.test."]
NS1 = ["ns1.ex.test. 3600 A 192.0.2.2", "ns1.ex.test. 3600 AAAA 2001:db8::2"]
CASES = {
    "web A": answer(WEB),
    "a.b A": answer("a.b.ex.test. 60 A 192.0.2.3"),
    "xn--fa-hia A": answer("xn--fa-hia.ex.test. 3600 A 192.0.2.5"),
    "web ANY": answer(WEB),
    # Names that exist are never denied.
    "b A": no_data(),
    "b ANY": no_data(),
    **{f"web {rtype}": no_data() for rtype in ("AAAA", "CAA", "HTTPS", "TYPE65280", "MX", "SOA", "NS")},
    "nope A": no_name(),
    "x.web A": no_name(),
    "y A": no_data(),  # another root zone lies below it
    # The apex.
    "@ SOA": answer(f"ex.test. 3600 SOA {SOA}"),
    "@ NS": answer(*APEX_NS, additional=NS1),
    "@ MX": answer("ex.test. 3600 MX 10 web.ex.test.", additional=[WEB]),
    "@ A": answer("ex.test. 3600 A 192.0.2.9"),
    "@ TXT": no_data(),
    "@ DS": no_data(),
    "apex.dns A": answer("apex.dns.ex.test. 3600 A 192.0.2.9"),
    # Wildcards.
    "one.apps A": answer("one.apps.ex.test. 3600 A 192.0.2.4"),
    "two.labels.apps A": answer("two.labels.apps.ex.test. 3600 A 192.0.2.4"),
    "*.apps A": answer("*.apps.ex.test. 3600 A 192.0.2.4"),
    "one.apps MX": no_data(),
    "apps A": no_data(),
    "ent.apps A": no_data(),
    "y.ent.apps A": no_name(),
    "x.*.apps A": no_name(),
    "x.c A": answer("x.c.ex.test. 3600 CNAME web.ex.test.", WEB),
    # Aliases.
    "www A": answer(WWW, WEB),
    "www CNAME": answer(WWW),
    "www ANY": answer(WWW),
    "www AAAA": no_data(WWW),
    "to-apex DS": no_data("to-apex.ex.test. 3600 CNAME ex.test."),
    "out A": answer("out.ex.test. 3600 CNAME other.test."),
    "to-tenant A": answer("to-tenant.ex.test. 3600 CNAME www.tenant.test."),
    "dangling A": no_name("dangling.ex.test. 3600 CNAME nope.ex.test."),
    "loop1 A": answer("loop1.ex.test. 3600 CNAME loop2.ex.test.", "loop2.ex.test. 3600 CNAME loop1.ex.test."),
    "to-sub A": Reply("NOERROR", True, ["to-sub.ex.test. 3600 CNAME w.sub.ex.test."], SUB_NS, GLUE),
    "to-eu A": no_name("to-eu.ex.test. 3600 CNAME nope.eu.ex.test.", soa=EU_NEGATIVE),
    "web.old A": answer(DNAME, "web.old.ex.test. 3600 CNAME web.ex.test.", WEB),
    "web.old CNAME": answer(DNAME, "web.old.ex.test. 3600 CNAME web.ex.test."),
    "old DNAME": answer(DNAME),
    "old A": no_data(),
    f"{'y' * 20}.long A": Reply(
        "YXDOMAIN", True, [f"long.ex.test. 3600 DNAME {('x' * 60 + '.') * 4}"], [], []
    ),
    # Cuts.
    **dict.fromkeys(["sub A", "sub NS", "sub ANY", "w.sub A", "ns.sub A", "nope.sub DS"], REFERRAL),
    "unsigned A": Reply("NOERROR", False, [], ["unsigned.ex.test. 3600 NS ns.sub.ex.test."], GLUE),
    "sub DS": answer(f"sub.ex.test. 3600 DS {DS}"),
    "unsigned DS": no_data(),
    "sub2 DS": answer(f"sub2.ex.test. 3600 DS {DS}"),
    "sub2 NS": answer("sub2.ex.test. 300 NS ns.dns.sub2.ex.test."),
    "x.y DS": no_data(soa=ISLAND),  # the zone above has no cut here, and would deny the name
    # SRV.
    "_sip._tcp.voice SRV": answer(
        "_sip._tcp.voice.ex.test. 3600 SRV 0 3 5060 web.ex.test.", additional=[WEB]
    ),
    "_sip._udp.voice SRV": no_name(),
    "_sip._tcp.voice A": no_data(),
    "voice SRV": no_data(),
    # A nested zone.
    "shop.eu A": answer("shop.eu.ex.test. 300 A 192.0.2.6"),
    "nope.eu A": no_name(soa=EU_NEGATIVE),
    "eu A": no_data(soa=EU_NEGATIVE),
    "eu NS": answer(*(f"eu.{line}".replace("3600", "300") for line in APEX_NS), additional=NS1),
    "eu DS": answer(f"eu.ex.test. 3600 DS {DS}"),
    # Not ours, or not offered.
    "other.test. A": REFUSED,
    "test. NS": REFUSED,
    ". NS": REFUSED,
    "badex.test. A": REFUSED,
    "@ AXFR": REFUSED,
}


@pytest.mark.parametrize("tcp", [False, True])
@pytest.mark.parametrize("question", CASES)
def test_reply(world, question, tcp):
    name, rtype = question.split()
    if name == "@":
        name = "ex.test"
    elif not name.endswith("."):
        name = f"{name}.ex.test"
    assert world.ask(name, rtype, tcp=tcp) == CASES[question]


@pytest.mark.parametrize("name", ["wEB.eX.tEST", "WwW.Ex.TeSt", "NoPe.EX.test", "W.suB.ex.TEST"])
def test_question_keeps_the_case_of_the_client(world, name):
    reply = dns.message.from_wire(world.wire(name))
    assert reply.question[0].name.to_text() == name + "."
    assert reply.sections[1:] == dns.message.from_wire(world.wire(name.lower())).sections[1:]


def test_empty_parent_goes_with_its_last_child():
    world = World(zone(), entry("deep", "a.b", A=["192.0.2.1"]))
    assert world.ask("b.ex.test").rcode == "NOERROR"
    world.delete(key("deep"))
    assert world.ask("b.ex.test").rcode == "NXDOMAIN"


@pytest.mark.parametrize(
    ("text", "lengths"), [("x" * 600, [255, 255, 90]), ("é" * 300, [255, 255, 90]), ("", [0])]
)
def test_text_is_split_by_bytes(text, lengths):
    world = World(zone(), entry("t", TXT=[text]))
    (rrset,) = dns.message.from_wire(world.wire("t.ex.test", "TXT", tcp=True)).answer
    (record,) = rrset
    assert [len(part) for part in record.strings] == lengths
    assert b"".join(record.strings).decode() == text


def test_endless_chains_are_cut_off():
    hops = [entry(f"h{at}", CNAME=f"h{at + 1}.ex.test") for at in range(40)]
    world = World(zone(), *hops, entry("grow", records=records(DNAME="a.grow")))
    reply = world.ask("h0.ex.test")
    assert (reply.rcode, reply.aa, len(reply.answer)) == ("NOERROR", True, 16)
    assert len(world.ask("x.grow.ex.test").answer) == 17


def test_root_domain_can_be_served():
    world = World(zone(domains="."), entry("a", A=["192.0.2.1"]))
    assert world.ask("a.").values == ["192.0.2.1"]
    assert world.ask(".", "DS") == no_data(soa=[". 300 SOA ns.dns. ops.ex.test. 7 7200 1800 1209600 300"])


def test_without_a_whole_version_the_answer_is_servfail():
    world = World(zone())
    world.catalog.put(zone_key("child"), None, [b"\x03sub\x02ex\x04test\0"])
    assert world.ask("www.sub.ex.test").rcode == "SERVFAIL"
    world.catalog.complete = False
    assert {world.ask(name).rcode for name in ("ex.test", "nope.ex.test", "other.test")} == {"SERVFAIL"}


@pytest.mark.parametrize(
    ("rtype", "value"),
    [
        ("AAAA", "::ffff:192.0.2.1"),
        ("AFSDB", "1 db"),
        ("CAA", '0 issue "ca.example"'),
        ("CDS", DS),
        ("CERT", "1 2 3 YWJj"),
        ("DNSKEY", "257 3 13 YWJj"),
        ("HINFO", '"x86" "linux"'),
        ("HTTPS", '1 svc port=8443 alpn="h2,h3"'),
        ("LOC", "52 22 23.000 N 4 53 32.000 E -2.00m 0.50m 10000m 10m"),
        ("MX", "10 @"),
        ("NAPTR", '100 10 "S" "SIP+D2U" "" _sip._udp'),
        ("NSEC3PARAM", "1 0 0 -"),
        ("PTR", "a\\.b.other.test."),
        ("RP", "ops info"),
        ("SRV", "1 2 3 target"),
        ("SSHFP", "4 2 " + "ab" * 32),
        ("SVCB", "0 svc"),
        ("TLSA", "3 1 1 " + "ab" * 32),
        ("TXT", '"a\\059b" "\\200"'),
        ("URI", '10 1 "https://ex.test/"'),
        ("TYPE65280", "\\# 3 01 02 03"),
        ("TYPE65281", "\\# 0"),
    ],
)
def test_every_type_is_served_as_written(rtype, value):
    world = World(zone(), entry("r", records=records(**{rtype: value})))
    (rrset,) = dns.message.from_wire(world.wire("r.ex.test", rtype)).answer
    (got,) = rrset
    assert got == dns.rdata.from_text("IN", rtype, value, dns.name.from_text("ex.test"), relativize=False)
