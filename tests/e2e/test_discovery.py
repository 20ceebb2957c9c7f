"""Cluster DNS and SkyDNS, through the API server and NATS."""

import time
from contextlib import ExitStack
from datetime import UTC, datetime

import dns.flags
import dns.message
import dns.query
import dns.reversename
import pytest

from kubedns_common.api.keys import Key
from kubedns_common.compile.sources.service import TOLERATE_UNREADY
from kubedns_common.kube.client import object_path
from tests.support.cluster import Cluster
from tests.support.discovery import WEB, CoreDns, member, part, pod, service, sky
from tests.support.objects import entry, zone
from tests.support.stack import Stack
from tests.support.waiting import until

SHOP = "shop.svc.cluster.local"
NXDOMAIN, NODATA = "NXDOMAIN", []

SERVICES = [
    service("api", "10.96.7.1", ports=[WEB, {"name": "dns", "port": 53, "protocol": "UDP"}]),
    part("api", member("10.8.0.1")),
    service("plain", "10.96.7.2", ports=[{"port": 443}]),
    service("six", "fd00:10:96::703"),
    service("both", "10.96.7.4", "fd00:10:96::704"),
    service("db"),
    part("db", member("10.8.1.1", "db-0", True), member("10.8.1.2"), member("10.8.1.3", "db-2", False)),
    part("db", member("10.8.1.4", "db-0"), suffix="b"),
    service("dual"),
    part("dual", member("10.8.2.1", "one")),
    part("dual", member("fd00:8::1", "one"), member("fd00:8::2"), suffix="b"),
    service("round"),
    part("round", member("fd00:9::")),
    service("down"),
    part("down", member("10.8.3.1", "sick", False)),
    service("eager", publishNotReadyAddresses=True),
    part("eager", member("10.8.4.1", "sick", False)),
    service("old", annotations={TOLERATE_UNREADY: "true"}),
    part("old", member("10.8.5.1", "sick", False)),
    service("away", type="ExternalName", externalName="www.out.test"),
    service("near", type="ExternalName", externalName=f"api.{SHOP}."),
]


def reverse(address):
    return str(dns.reversename.from_address(address))


# Each row has a name, a type, and the values or the rcode of the reply. So has each row of LOOKUPS.
CHECKLIST = {
    "schema version": [("dns-version.cluster.local", "TXT", ['"1.1.0"'])],
    "cluster IP": [
        (f"api.{SHOP}", "A", ["10.96.7.1"]),
        (f"API.{SHOP.upper()}", "A", ["10.96.7.1"]),
        (f"api.{SHOP}", "AAAA", NODATA),
        (f"plain.{SHOP}", "A", ["10.96.7.2"]),
        (f"six.{SHOP}", "AAAA", ["fd00:10:96::703"]),
        (f"six.{SHOP}", "A", NODATA),
        (f"none.{SHOP}", "A", NXDOMAIN),
    ],
    "dual stack": [(f"both.{SHOP}", "A", ["10.96.7.4"]), (f"both.{SHOP}", "AAAA", ["fd00:10:96::704"])],
    "cluster IP SRV": [
        (f"_web._tcp.api.{SHOP}", "SRV", [f"0 100 80 api.{SHOP}."]),
        (f"_dns._udp.api.{SHOP}", "SRV", [f"0 100 53 api.{SHOP}."]),
        (f"_dns._tcp.api.{SHOP}", "SRV", NXDOMAIN),
        (f"_web._tcp.plain.{SHOP}", "SRV", NXDOMAIN),
    ],
    "SRV on the plain name": [
        (f"plain.{SHOP}", "SRV", [f"0 100 443 plain.{SHOP}."]),
        (f"api.{SHOP}", "SRV", [f"0 50 53 api.{SHOP}.", f"0 50 80 api.{SHOP}."]),
    ],
    "cluster IP PTR": [
        (reverse("10.96.7.4"), "PTR", [f"both.{SHOP}."]),
        (reverse("fd00:10:96::704"), "PTR", [f"both.{SHOP}."]),
    ],
    "headless": [
        (f"db.{SHOP}", "A", ["10.8.1.1", "10.8.1.2", "10.8.1.4"]),
        (f"db.{SHOP}", "AAAA", NODATA),
        (f"dual.{SHOP}", "AAAA", ["fd00:8::1", "fd00:8::2"]),
        (f"down.{SHOP}", "A", NXDOMAIN),
    ],
    "host names": [
        (f"db-0.db.{SHOP}", "A", ["10.8.1.1", "10.8.1.4"]),
        (f"one.dual.{SHOP}", "A", ["10.8.2.1"]),
        (f"one.dual.{SHOP}", "AAAA", ["fd00:8::1"]),
    ],
    "generated host names": [
        (f"10-8-1-2.db.{SHOP}", "A", ["10.8.1.2"]),
        (f"fd00-8--2.dual.{SHOP}", "AAAA", ["fd00:8::2"]),
        (f"10-8-0-1.api.{SHOP}", "A", ["10.8.0.1"]),
    ],
    "headless SRV": [
        (f"_web._tcp.db.{SHOP}", "SRV", [f"0 50 8080 10-8-1-2.db.{SHOP}.", f"0 50 8080 db-0.db.{SHOP}."])
    ],
    "headless PTR": [
        (reverse("10.8.1.1"), "PTR", [f"db-0.db.{SHOP}."]),
        (reverse("10.8.1.2"), "PTR", [f"10-8-1-2.db.{SHOP}."]),
        (reverse("fd00:8::2"), "PTR", [f"fd00-8--2.dual.{SHOP}."]),
    ],
    "PTR behind a cluster IP": [(reverse("10.8.0.1"), "PTR", [f"10-8-0-1.api.{SHOP}."])],
    "an address that ends in zeros": [
        (f"fd00-9--.round.{SHOP}", "AAAA", ["fd00:9::"]),
        (f"fd00-9--0.round.{SHOP}", "AAAA", ["fd00:9::"]),
        (reverse("fd00:9::"), "PTR", [f"fd00-9--0.round.{SHOP}."]),
    ],
    "the name server": [("ns.dns.cluster.local", "A", NODATA), ("dns.cluster.local", "A", NODATA)],
    "other namespaces": [
        ("kube-public.svc.cluster.local", "A", NXDOMAIN),
        ("absent.svc.cluster.local", "A", NXDOMAIN),
        ("10-8-0-3.absent.pod.cluster.local", "A", ["10.8.0.3"]),
    ],
    "external name": [
        (f"away.{SHOP}", "CNAME", ["www.out.test."]),
        (f"away.{SHOP}", "A", ["www.out.test.", "web.out.test.", "192.0.2.80"]),
        (f"away.{SHOP}", "AAAA", ["www.out.test.", "web.out.test.", "2001:db8::80"]),
        (f"near.{SHOP}", "A", [f"api.{SHOP}.", "10.96.7.1"]),
    ],
    "readiness": [
        (f"db-2.db.{SHOP}", "A", NXDOMAIN),
        (f"_web._tcp.down.{SHOP}", "SRV", NXDOMAIN),
        (reverse("10.8.1.3"), "PTR", NXDOMAIN),
        (f"sick.old.{SHOP}", "A", ["10.8.5.1"]),
        (f"sick.eager.{SHOP}", "A", ["10.8.4.1"]),
    ],
    "pods": [
        ("10-8-0-3.any.pod.cluster.local", "A", ["10.8.0.3"]),
        ("10-8-0-3.any.pod.cluster.local", "AAAA", NODATA),
        ("fd00-8--3.any.pod.cluster.local", "AAAA", ["fd00:8::3"]),
        ("10-8-0-256.any.pod.cluster.local", "A", NXDOMAIN),
        ("x.10-8-0-3.any.pod.cluster.local", "A", NXDOMAIN),
    ],
    "names above": [
        (SHOP, "A", NODATA),
        ("svc.cluster.local", "A", NODATA),
        ("pod.cluster.local", "A", NODATA),
        ("any.pod.cluster.local", "A", NODATA),
        (f"_tcp.api.{SHOP}", "A", NODATA),
    ],
}
# docs/migrating/kube-dns.md lists these.
UNLIKE_COREDNS = {
    (f"_web._tcp.db.{SHOP}", "SRV"),
    (f"sick.old.{SHOP}", "A"),
    (f"sick.eager.{SHOP}", "A"),
    (f"_tcp.api.{SHOP}", "A"),
    (f"fd00-9--0.round.{SHOP}", "AAAA"),
    (reverse("fd00:9::"), "PTR"),
    ("dns.cluster.local", "A"),
    ("kube-public.svc.cluster.local", "A"),
    ("10-8-0-3.absent.pod.cluster.local", "A"),
    ("x.10-8-0-3.any.pod.cluster.local", "A"),
}


def host(last_octet, **more):
    return {"host": f"198.51.100.{last_octet}"} | more


KEYS = [
    sky("i1.cart.oslo", **host(1, port=80, weight=50, ttl=100)),
    sky("i2.cart.oslo", **host(2, port=80, weight=150, ttl=200)),
    sky("i3.cart.oslo", host="2001:db8::3", port=81),
    sky("i4.cart.oslo", **host(4, port=82, priority=20, weight=97)),
    sky("_hidden.cart.oslo", **host(5)),
    sky("i1.cart.rome", **host(6, ttl=7200)),
    sky("i1.till.rome", **host(7, ttl=7200)),
    sky("UP.case", Host="198.51.100.8", TTL=9),
    *(sky(f"{name}.twin", **host(9, port=1)) for name in "ab"),
    sky("c.twin", **host(10, port=1)),
    sky("a.team", **host(11, group="g1")),
    sky("b.team", **host(12)),
    sky("c.deep.team", **host(13, group="g1")),
    sky("d.deep.team", **host(14, group="g2", mail=True)),
    *(sky(f"{name}.strip", **host(last, port=5, targetstrip=1)) for name, last in (("a", 15), ("b", 16))),
    sky("far", **host(17, port=5, targetstrip=3)),
    sky("named", host="x.i1.cart.rome.sky.test", port=6, targetstrip=1),
    sky("a.post", **host(18, mail=True, priority=5, port=7, targetstrip=1)),
    sky("b.post", host="web.out.test", mail=True, port=25),
    sky("c.post", host="i1.till.rome.sky.test", mail=True),
    sky("d.post", **host(19)),
    sky("a.note", text="x" * 300),
    sky("b.note", text="hello", **host(20)),
    *(sky(f"c{n}", host=f"c{n - 1}.sky.test") for n in range(1, 10)),
    sky("c0", **host(21)),
    sky("ping", host="pong.sky.test"),
    sky("pong", host="ping.sky.test"),
    sky("dead", host="none.sky.test"),
    sky("a.mix", host="c1.sky.test"),
    sky("b.mix", **host(22)),
    sky("c.mix", host="ping.sky.test"),
    sky("ext", host="www.out.test"),
    sky("lost", host="none.out.test"),
    sky("cross", host=f"api.{SHOP}"),
    sky("own", host="written.sky.test"),
    sky("a.ns.dns", **host(53)),
    sky("7.100.51.198", "in-addr.arpa", host="i1.till.rome.sky.test"),
    sky("a.row", "seven.test", **host(1)),
    sky("b.row", "seven.test", **host(2)),
]


def addresses(*last_octets):
    return sorted(f"198.51.100.{octet}" for octet in last_octets)


LOOKUPS = {
    "subtree": [
        ("i1.cart.oslo", "A", addresses(1)),
        ("oslo", "A", addresses(1, 2, 4)),
        ("oslo", "AAAA", ["2001:db8::3"]),
        ("rome", "AAAA", NODATA),
        ("paris", "A", NXDOMAIN),
        ("x.i1.cart.oslo", "A", NXDOMAIN),
        ("_hidden.cart.oslo", "A", addresses(5)),
        ("up.CASE", "A", addresses(8)),
    ],
    "wildcards": [
        ("cart.any", "A", addresses(1, 2, 4, 6)),
        ("i1.*.*", "A", addresses(1, 6, 7)),
        ("*.rome", "A", addresses(6, 7)),
        ("none.*", "A", NODATA),
        ("*.paris", "A", NXDOMAIN),
    ],
    "duplicates": [
        ("twin", "A", addresses(9, 10)),
        ("twin", "SRV", ["10 50 1 a.twin.sky.test.", "10 50 1 c.twin.sky.test."]),
    ],
    "groups": [
        ("team", "A", addresses(11, 12, 13)),
        ("deep.team", "A", addresses(13, 14)),
        ("team", "MX", ["10 d.deep.team.sky.test."]),
    ],
    "alias chains": [
        ("c1", "A", ["c0.sky.test.", *addresses(21)]),
        ("c8", "A", [*(f"c{n}.sky.test." for n in range(7, -1, -1)), *addresses(21)]),
        ("c9", "A", NODATA),
        ("ping", "A", NODATA),
        ("dead", "A", NODATA),
        ("mix", "A", addresses(21, 22)),
        ("own", "A", ["written.sky.test.", *addresses(99)]),
        ("alias", "A", ["rome.sky.test.", *addresses(6, 7)]),
    ],
    "external names": [
        ("ext", "A", ["www.out.test.", "web.out.test.", "192.0.2.80"]),
        ("lost", "A", NODATA),
        ("cross", "A", [f"api.{SHOP}.", "10.96.7.1"]),
    ],
    "SRV weights": [
        (
            "cart.oslo",
            "SRV",
            [
                "10 16 80 i1.cart.oslo.sky.test.",
                "10 33 81 i3.cart.oslo.sky.test.",
                "10 50 80 i2.cart.oslo.sky.test.",
                "20 100 82 i4.cart.oslo.sky.test.",
            ],
        )
    ],
    "targetstrip": [
        ("strip", "SRV", ["10 50 5 strip.sky.test."]),
        ("far", "SRV", ["10 100 5 far.sky.test."]),
        ("named", "SRV", ["10 100 6 i1.cart.rome.sky.test."]),
    ],
    "MX": [("post", "MX", ["10 i1.till.rome.sky.test.", "25 web.out.test.", "5 post.sky.test."])],
    "TXT": [
        ("note", "TXT", ['"hello"', f'"{"x" * 255}" "{"x" * 45}"']),
        ("a.note", "A", NODATA),
        ("a.note", "SRV", NODATA),
    ],
    "CNAME": [("dead", "CNAME", ["none.sky.test."]), ("mix", "CNAME", NODATA), ("c0", "CNAME", NODATA)],
    "NS": [("", "NS", ["a.ns.dns.sky.test."]), ("oslo", "NS", NODATA)],
    "ANY": [("rome", "ANY", addresses(6, 7)), ("a.note", "ANY", [f'"{"x" * 255}" "{"x" * 45}"'])],
    "local": [("local.dns", "A", addresses(7))],
}


@pytest.fixture(scope="module")
def rig(plane, tmp_path_factory):
    """The services with a cluster zone and a SkyDNS zone, and two CoreDNS servers to forward to."""
    folder, cluster = tmp_path_factory.mktemp("discovery"), Cluster(plane)
    with ExitStack() as cleanup:
        cleanup.callback(cluster.clear)
        stack = Stack(folder, plane.kubeconfig)
        cleanup.callback(stack.close)
        records = ["www CNAME web", "web A 192.0.2.80", "web AAAA 2001:db8::80"]
        reverse_zone = folder / "arpa.zone"
        reverse_zone.write_text("@ 60 SOA ns ops 1 1 1 1 60\n1.2.0.192.in-addr 60 PTR far.test.\n")
        stack.outside = CoreDns.serving(folder, "outside", records, more=f"file {reverse_zone} arpa")
        stack.corp = CoreDns.serving(folder, "corp", ["www A 192.0.2.44"], "corp.test")
        cleanup.callback(stack.outside.stop)
        cleanup.callback(stack.corp.stop)
        stack.start()
        stack.idle_watches = watches(cluster)
        forward = {"to": [stack.outside.address], "allow": ["127.0.0.1"]}
        of_services = {"services": {"namespaces": ["*"]}}
        of_keys = {"skydns": {"local": "i1.till.rome.sky.test"}}
        stack.cluster_zone = zone("cluster", "cluster.local", "dns-system", sources=of_services)
        stack.sky_zone = zone(
            "sky", ["sky.test", "seven.test"], "dns-system", sources=of_keys, forward=forward
        )
        written = [
            entry("written", zone="sky", namespace="dns-system", A=addresses(99)),
            entry("alias", zone="sky", namespace="dns-system", CNAME="rome.sky.test."),
        ]
        cluster.apply(*SERVICES, *KEYS)
        cleanup.callback(cluster.delete, *SERVICES)
        cluster.serve(stack.cluster_zone, stack.sky_zone, *written)
        stack.cluster = cluster
        yield stack
    assert "Traceback" not in stack.logs()


def watches(cluster):
    """Return the number of open watches of each kind, by the API server's own count."""
    text = cluster.kubectl("get", "--raw", "/metrics").stdout
    lines = [line for line in text.splitlines() if line.startswith("apiserver_longrunning_requests{")]
    return {
        kind: sum(int(line.split()[-1]) for line in lines if f'resource="{kind}"' in line)
        for kind in ("services", "endpointslices", "pods", "skydnskeys")
    }


def outcome(reply):
    return reply.values if reply.rcode == "NOERROR" else reply.rcode


def message(rig, name, rtype="A", rdclass="IN", source="127.0.0.1"):
    query = dns.message.make_query(name, rtype, rdclass, use_edns=0)
    return dns.query.udp(query, "127.0.0.1", 10, rig.server.dns.port, source)


@pytest.mark.parametrize("topic", CHECKLIST)
def test_the_kubernetes_checklist(rig, topic):
    for name, rtype, expected in CHECKLIST[topic]:
        reply = rig.server.ask(name, rtype, timeout=10, flags=dns.flags.RD)
        assert outcome(reply) == expected, (name, rtype)
        assert reply.answer or "SOA" in reply.authority[0]


def test_coredns_gives_the_same_answers(rig):
    plugin = (
        f"kubernetes cluster.local in-addr.arpa ip6.arpa {{\nkubeconfig {rig.kubeconfig}\npods insecure\n}}"
    )
    theirs = CoreDns(rig.directory, "theirs", f"{plugin}\nforward . {rig.outside.address}")
    try:
        until(lambda: theirs.ask(f"db.{SHOP}").values)
        unlike = {}
        for rows in CHECKLIST.values():
            for name, rtype, expected in rows:
                found = outcome(theirs.ask(name, rtype, timeout=10))
                if found != expected:
                    unlike[name, rtype] = found
    finally:
        theirs.stop(0)
    assert unlike.keys() == UNLIKE_COREDNS, "\n".join(map(str, unlike.items()))


@pytest.mark.parametrize("topic", LOOKUPS)
def test_the_skydns_lookups(rig, topic):
    for name, rtype, expected in LOOKUPS[topic]:
        full = f"{name}.sky.test.".lstrip(".")
        reply = rig.server.ask(full, rtype, timeout=10)
        assert outcome(reply) == expected, (name, rtype)
        assert reply.aa
        if reply.answer:
            assert reply.answer[0].startswith(full)
        else:
            assert reply.authority[0].startswith("sky.test.")


@pytest.mark.parametrize(
    ("name", "rtype", "expected"),
    [
        ("strip.sky.test", "SRV", [f"strip.sky.test. 3600 A {address}" for address in addresses(15, 16)]),
        ("named.sky.test", "SRV", ["i1.cart.rome.sky.test. 7200 A 198.51.100.6"]),
        ("a.post.sky.test", "MX", ["post.sky.test. 3600 A 198.51.100.18"]),
        ("b.post.sky.test", "MX", ["web.out.test. 60 A 192.0.2.80", "web.out.test. 60 AAAA 2001:db8::80"]),
        ("sky.test", "NS", ["a.ns.dns.sky.test. 3600 A 198.51.100.53"]),
        (f"_web._tcp.api.{SHOP}", "SRV", [f"api.{SHOP}. 30 A 10.96.7.1"]),
    ],
)
def test_targets_come_with_their_addresses(rig, name, rtype, expected):
    assert rig.server.ask(name, rtype, timeout=10).additional == expected


def test_skydns_ttls_turns_and_soa(rig):
    ttls = {
        "cart.oslo": 100,
        "i1.cart.rome": 7200,
        "rome": 3600,
        "c0": 3600,
        "up.case": 9,
        "ext": 60,
        "c1": 3600,
    }
    assert {name: message(rig, f"{name}.sky.test").answer[0].ttl for name in ttls} == ttls
    assert len({message(rig, "oslo.sky.test").answer[0][0].address for _ in range(60)}) == 3
    assert rig.server.ask("sky.test", "SOA").values[0].startswith("ns.dns.sky.test. ops.ex.test. ")


def test_skydns_reverse_names(rig):
    found = message(rig, reverse("198.51.100.7"), "PTR")
    assert (str(found.answer[0][0]), found.flags & dns.flags.AA) == ("i1.till.rome.sky.test.", 0)
    assert outcome(rig.server.ask(reverse("198.51.100.7"), "TXT")) == NODATA
    assert rig.server.ask(reverse("192.0.2.1"), "PTR", timeout=10).values == ["far.test."]


def test_chaos_names(rig):
    for name in ("version.bind", "version.server", "hostname.bind", "id.server", "authors.bind"):
        assert len(message(rig, name, "TXT", "CH").answer[0][0].strings[0]) > 0
    assert message(rig, "other.bind", "TXT", "CH").rcode() == dns.rcode.SERVFAIL


def test_only_allowed_clients_get_recursion(rig):
    allowed, other = (message(rig, f"away.{SHOP}", source=source) for source in ("127.0.0.1", "127.0.0.2"))
    assert (len(allowed.answer), allowed.flags & dns.flags.RA) == (3, dns.flags.RA)
    assert (len(other.answer), other.flags & dns.flags.RA) == (1, 0)
    alias = message(rig, "ext.sky.test", source="127.0.0.2")
    assert [str(rrset[0]) for rrset in alias.answer] == ["www.out.test."]


def test_a_parent_has_its_childrens_addresses_only_with_skydns(rig):
    rig.cluster.serve(zone(), entry("a", A=addresses(1)), entry("b", A=addresses(2)))
    assert outcome(rig.server.ask("ex.test")) == NODATA
    assert outcome(rig.server.ask("seven.test")) == addresses(1, 2)


def test_stub_keys_send_a_domain_elsewhere(rig):
    stubs = [
        sky(f"a.{domain}.stub.dns", host="127.0.0.1", port=rig.corp.port)
        for domain in ("corp.test", "case.sky.test")
    ]
    assert rig.server.ask("www.corp.test", timeout=10).rcode == "SERVFAIL"
    rig.cluster.apply(*stubs)
    rig.server.answers("www.corp.test", ["192.0.2.44"])
    assert rig.server.ask("www.corp.test").aa and not rig.server.ask("web.out.test", timeout=10).aa
    # A stub goes ahead of local data.
    until(lambda: rig.server.ask("up.case.sky.test", timeout=10).rcode == "SERVFAIL")
    until(lambda: rig.corp.asked("up.case.sky.test"))  # CoreDNS logs after it replies.
    rig.cluster.delete(*stubs)
    rig.server.answers("up.case.sky.test", addresses(8))
    until(lambda: rig.server.ask("www.corp.test", timeout=10).rcode == "SERVFAIL")


def test_a_key_ends_on_time_although_its_object_stays(rig):
    def brief(ends):
        expires = datetime.fromtimestamp(ends, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        return sky("brief", expires=expires, **host(30))

    rig.cluster.apply(brief(time.time() + 100))  # It is seen, however late it arrives.
    assert until(lambda: message(rig, "brief.sky.test").answer)[0].ttl <= 100
    ends = int(time.time()) + 3
    key = brief(ends)
    rig.cluster.apply(key)
    until(lambda: not message(rig, "brief.sky.test").answer)
    assert time.time() >= ends
    rig.cluster.delete(key)
    until(lambda: rig.server.ask("brief.sky.test").rcode == NXDOMAIN)


def test_a_bad_key_fails_alone(rig):
    bad = sky("bad.rome")
    bad["spec"]["value"] = "{"
    rig.cluster.apply(bad)
    until(lambda: "is not a JSON object" in rig.cluster.warnings(bad))
    assert rig.server.ask("rome.sky.test").values == addresses(6, 7)


def test_rest_shows_what_is_discovered(rig):
    for path, records in (
        (f"cluster/both.{SHOP}", {"A": ["10.96.7.4"], "ttl": 30}),
        ("cluster/10-1-2-3.x.pod.cluster.local", {"A": ["10.1.2.3"], "ttl": 30}),
        ("sky/rome.sky.test", {"A": addresses(6, 7), "ttl": 3600}),
    ):
        _, body = rig.restapi.get(f"/api/v1/zones/default/dns-system/{path}")
        assert records in body["infos"][0]["records"]


def test_endpoints_come_and_go(rig):
    rig.cluster.apply(part("down", member("10.8.3.1", "sick", True)))
    rig.server.answers(f"down.{SHOP}", ["10.8.3.1"])
    moved = part("down", member("10.8.3.1", "sick", True))
    moved["metadata"]["labels"] = part("dual")["metadata"]["labels"]
    rig.cluster.apply(moved)
    rig.server.answers(f"dual.{SHOP}", ["10.8.2.1", "10.8.3.1"])
    assert rig.server.ask(f"down.{SHOP}").rcode == NXDOMAIN


def test_kinds_are_watched_only_while_a_zone_asks(rig):
    def watched_kinds():
        return {kind for kind, count in watches(rig.cluster).items() if count > rig.idle_watches[kind]}

    until(lambda: watched_kinds() == {"services", "endpointslices", "skydnskeys"})
    rig.cluster.request("POST", "/api/v1/namespaces/shop/serviceaccounts", {"metadata": {"name": "default"}})
    app = pod("app", "10.8.9.1")
    rig.cluster.apply(app)
    rig.cluster.patch(app, {"status": app["status"]}, "/status")
    rig.cluster_zone["spec"]["sources"]["services"]["pods"] = "verified"
    rig.cluster.serve(rig.cluster_zone)
    assert outcome(rig.server.ask("10-8-9-1.shop.pod.cluster.local")) == ["10.8.9.1"]
    assert outcome(rig.server.ask("10-8-9-2.shop.pod.cluster.local")) == NXDOMAIN
    assert not any(b"hunter2" in each.data for each in rig.stored("OBJECTS").values())
    rig.cluster.call("DELETE", object_path(Key.of(app)))
    rig.cluster.delete(rig.cluster_zone, rig.sky_zone)
    until(lambda: not watched_kinds())
    late = service("late", "10.96.7.9")
    rig.cluster.apply(late)
    rig.cluster.serve(rig.cluster_zone)
    assert outcome(rig.server.ask(f"late.{SHOP}")) == ["10.96.7.9"]
    rig.cluster.delete(late)
