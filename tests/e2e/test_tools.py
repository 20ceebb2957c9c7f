"""import, export, diff, explain and status, against BIND and a running system."""

import json
import os
import re
import shlex
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from kubedns.local import web
from kubedns.local.ports import free_port
from kubedns.local.process import Process
from kubedns.main import main
from kubedns.progress import STEP
from kubedns_common.api.keys import GROUP
from kubedns_common.compile.sources.exposure import HOSTNAMES
from tests.support import dns_client, needs
from tests.support.accounts import account_token
from tests.support.closed import ClosedBroker
from tests.support.cluster import Cluster
from tests.support.discovery import service, sky
from tests.support.geo import write_database
from tests.support.objects import endpoint, entry, target, zone
from tests.support.pages import blocks
from tests.support.peers import key_secret
from tests.support.stack import Service, Stack, loopback, paused
from tests.support.waiting import until

A = ["192.0.2.1"]
SECRET = "c2VjcmV0IGZvciB0ZXN0cyBvbmx5Lg=="
KEY_FILE = f'# made up\nkey "transfer" {{\n\talgorithm hmac-sha512;\n\tsecret "{SECRET}";\n}};\n'
HEAD = "$TTL 300\n@ SOA ns1 first\\.last 2026122501 7200 1800 1209600 60\n@ 3600 NS ns1\nns1 A 192.0.2.53\n"
SHA256 = "34" * 32
TYPES = rf"""
@ 600 MX 10 mail
@ TXT "v=spf1 -all"
@ TXT "two" "strings; \"quoted\" \255"
@ CAA 0 issue "ca.example.net"
@ HTTPS 1 . alpn=h2,h3 ipv4hint=192.0.2.1
@ DNSKEY 256 3 15 l02Woi0iS8Aa25FQkUd9RMzZHJpBoRQwAQEX1SxZJA4=
mail AAAA 2001:db8::25
mail 0 A 192.0.2.25
mail HINFO "PC" "Linux"
mail SSHFP 4 2 {SHA256}
mail LOC 52 22 23.000 N 4 53 32.000 E -2.00m 1m 10000m 10m
mail RP ops.example.net. mail
mail EUI48 00-00-5e-00-53-2a
mail EUI64 00-00-5e-ef-10-00-00-2a
mail DHCID AAIBY2/AuCccgoJbsaxcQc9TUapptP69lOjxfNuVAA2kjEA=
www CNAME mail
*.apps A 192.0.2.20
old DNAME example.net.
sub NS ns.sub
sub DS 1 13 2 {SHA256}
ns.sub A 192.0.2.54
_sip._tcp SRV 10 5 5060 mail
_25._tcp.mail TLSA 3 1 1 {SHA256}
_dns SVCB 1 mail alpn=dot port=853
_ftp._tcp URI 10 1 "ftp://ftp.example.net/"
1.0/25 PTR mail
odd\.label\032 SPF "v=spf1 -all"
misc NAPTR 100 10 "u" "E2U+sip" "!^.*$!sip:info@example.net!" .
misc AFSDB 1 mail
misc KX 10 mail
misc CERT PKIX 0 0 AQID
misc OPENPGPKEY AQIDBA==
misc SMIMEA 3 0 1 {SHA256}
misc APL 1:192.0.2.0/24 !2:2001:db8::/32
misc IPSECKEY 10 1 2 192.0.2.38 AQID
misc CSYNC 66 3 A NS
misc NID 10 0014:4fff:ff20:ee64
misc TYPE4000 \# 3 010203
"""
FOREIGN = """\
www A 192.0.2.1
www NSEC foreign.test. A NSEC
www RRSIG A 13 3 300 20400101000000 20200101000000 1 foreign.test. AAAA
shop TYPE65401 \\# 18 0377777707666f726569676e047465737400
"""
MANY = "".join(f"h{n // 50} A 10.0.{n // 250}.{n % 250}\n" for n in range(STEP))
# Each domain has its zone file, and who may transfer it.
ZONES = {
    "open.test": (HEAD + TYPES, "127.0.0.1"),
    "example.org": (HEAD + "www A 192.0.2.10\n", "key transfer"),
    "closed.test": (HEAD + TYPES, "none"),
    "foreign.test": (HEAD + FOREIGN, "127.0.0.1"),
    "big.test": (HEAD + MANY, "127.0.0.1"),
}


def kubedns(*arguments, **env):
    result = CliRunner().invoke(main, list(map(str, arguments)), env=env, catch_exceptions=False)
    assert SECRET not in result.output
    return result


def write_manifests(path, *objects):
    path.write_text(yaml.safe_dump_all(objects))
    return path


def as_bind_reads(domain, text, folder):
    """Return the records of a zone file as BIND prints them, each as a tuple of its words."""
    path = folder / "checked.db"
    path.write_text(text)
    command = [needs.program("named-checkzone"), "-i", "local", "-k", "ignore", "-D", "-o", "-", domain, path]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return sorted(tuple(line.split()) for line in run.stdout.splitlines() if re.search(r"\sIN\s", line))


@pytest.fixture(scope="module")
def bind(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("bind"), free_port()
    config = f"""{KEY_FILE} controls {{ }};
        options {{
            directory "{folder}"; pid-file none; session-keyfile none; check-names primary ignore;
            listen-on port {port} {{ 127.0.0.1; }}; listen-on-v6 {{ none; }};
            recursion no; dnssec-validation no; notify no;
        }};"""
    for domain, (text, allowed) in ZONES.items():
        (folder / f"{domain}.zone").write_text(f"$ORIGIN {domain}.\n{text}")
        config += f'zone {domain} {{ type primary; file "{domain}.zone"; allow-transfer {{ {allowed}; }}; }};'
    (folder / "named.conf").write_text(config)
    (folder / "transfer.key").write_text(KEY_FILE)
    named = Process(
        "named", [needs.program("named"), "-g", "-n1", "-4", "-c", folder / "named.conf"], folder / "log"
    )
    named.start()
    named.wait_until(lambda: "all zones loaded" in named.log_file.read_text())
    until(lambda: all(dns_client.ask(port, f"ns1.{domain}").values for domain in ZONES))
    named.folder, named.server = folder, f"127.0.0.1:{port}"
    yield named
    named.stop()


@pytest.fixture(scope="module")
def nobody():
    """An address of ours at which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield "{}:{}".format(*held.getsockname())


@pytest.mark.parametrize("way", ["file", "axfr"])
def test_import_then_export_keeps_every_record_of_over_30_types(bind, tmp_path, way):
    file = bind.folder / "open.test.zone"
    source = [file] if way == "file" else ["--axfr", bind.server, "open.test"]
    imported = kubedns("import", *source)
    (tmp_path / "zone.yaml").write_text(imported.stdout)
    exported = kubedns("export", tmp_path / "zone.yaml")
    before = as_bind_reads("open.test", file.read_text(), tmp_path)
    assert len({record[3] for record in before}) > 30
    assert as_bind_reads("open.test", exported.stdout, tmp_path) == before
    summary = f"records: {len(before)} taken, 0 changed, 0 left out; warnings: 0\n"
    assert (imported.stderr, exported.stderr) == (summary, "")


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (f"example.org --key hmac-sha512:transfer:{SECRET}", 0, ""),
        ("example.org", 1, "REFUSED; allow transfers"),
        ("example.org --key hmac-sha512:transfer:d3Jvbmc=", 1, "another secret"),
        (f"example.org --key transfer:{SECRET}", 1, "does not know a key"),
        (f"example.org --key {SECRET}", 2, "NAME:SECRET"),
        (f"example.org --key {SECRET}:a:b", 2, "algorithm must be"),
        ("absent.test", 1, "does not have this zone"),
        ("a..b", 2, "not a DNS name"),
    ],
)
def test_a_transfer_needs_the_right_key_and_says_what_is_wrong(bind, arguments, status, said):
    result = kubedns("import", "--axfr", bind.server, *arguments.split())
    assert result.exit_code == status and said in result.stderr
    assert bool(result.stdout) == (status == 0)


def test_a_transfer_loses_its_signatures_and_keeps_the_alias_of_powerdns(bind, tmp_path):
    imported = kubedns("import", "--axfr", bind.server, "foreign.test")
    assert "ALIAS: www.foreign.test." in imported.stdout and "RRSIG" not in imported.stdout
    assert "DNSSEC records are left out (records: 2)" in imported.stderr
    (tmp_path / "zone.yaml").write_text(imported.stdout)
    for flags, is_kept in (([], False), (["--keep-dnssec"], True)):
        compared = kubedns("diff", tmp_path / "zone.yaml", "--server", bind.server, *flags)
        assert ("RRSIG" in compared.stdout) == is_kept
        assert ("NSEC" in compared.stdout) == is_kept


def test_a_transfer_that_breaks_off_gives_nothing(bind):
    with socket.create_server(("127.0.0.1", 0)) as listener:

        def relay_one_message():
            with listener.accept()[0] as client, socket.create_connection(bind.server.split(":")) as real:
                real.sendall(client.recv(512))
                stream = real.makefile("rb")
                size = stream.read(2)
                client.sendall(size + stream.read(int.from_bytes(size)))

        thread = threading.Thread(target=relay_one_message)
        thread.start()
        result = kubedns("import", "--axfr", f"127.0.0.1:{listener.getsockname()[1]}", "big.test")
        thread.join()
    assert (result.exit_code, result.stdout) == (1, "")
    assert "before the end" in result.stderr


def test_a_big_zone_shows_progress(bind):
    result = kubedns("import", "--axfr", bind.server, "big.test")
    assert f"records received: {STEP:,}\n" in result.stderr
    assert result.stdout.count("- 10.0.") == STEP


def test_a_terminal_gets_a_live_display_that_leaves_the_result_alone(bind, tmp_path):
    terminal, stderr = os.openpty()
    command = [sys.executable, "-m", "kubedns", "import", "--axfr", bind.server, "big.test"]
    with (tmp_path / "out.yaml").open("w") as stdout:
        process = subprocess.Popen(command, stdout=stdout, stderr=stderr, env=os.environ | {"TERM": "xterm"})
    os.close(stderr)
    shown = b""
    with open(terminal, "rb", buffering=0) as screen, suppress(OSError):  # raised once the command has ended
        while data := screen.read(4096):
            shown += data
    assert process.wait(60) == 0
    assert b"records received" in shown and b"objects written" in shown and b"\x1b[2K" in shown
    assert (tmp_path / "out.yaml").read_text() == kubedns("import", "--axfr", bind.server, "big.test").stdout


@pytest.mark.parametrize(("domain", "way"), [("open.test", "by AXFR"), ("closed.test", "by queries")])
def test_diff_finds_each_difference_and_says_how_it_looked(bind, tmp_path, domain, way):
    file, text = tmp_path / f"{domain}.zone", (bind.folder / f"{domain}.zone").read_text()
    file.write_text(text.replace("2026122501", "7"))
    same = kubedns("diff", file, "--server", bind.server)
    assert (same.exit_code, same.stdout) == (0, "")
    assert way in same.stderr

    for old, new in [
        ("@ 600 MX", "@ 60 MX"),
        ("www CNAME mail", "www A 192.0.2.80\nnew TXT hi"),
        ("192.0.2.54", "192.0.2.55"),
        ("1.0/25 PTR mail", ""),
    ]:
        text = text.replace(old, new)
    file.write_text(text)
    result = kubedns("diff", f"@{bind.server}", file)
    lines = [" ".join(line.replace(f"{domain}.", "~").split()) for line in result.stdout.splitlines()[2:]]
    only_on_the_server = "+1.0/25.~ 300 IN PTR mail.~"
    expected = [
        "-~ 60 IN MX 10 mail.~",
        "+~ 600 IN MX 10 mail.~",
        only_on_the_server,
        '-new.~ 300 IN TXT "hi"',
        "-ns.sub.~ 300 IN A 192.0.2.55",
        "+ns.sub.~ 300 IN A 192.0.2.54",
        "-www.~ 300 IN A 192.0.2.80",
        "+www.~ 300 IN CNAME mail.~",
    ]
    if way == "by queries":  # Queries cannot find a name that the file lacks.
        expected.remove(only_on_the_server)
    assert (result.exit_code, lines) == (1, expected)


def test_diff_exits_with_2_when_it_cannot_compare(bind, nobody, tmp_path):
    absent = tmp_path / "absent.test.zone"
    absent.write_text("$ORIGIN absent.test.\n" + HEAD)
    broken = tmp_path / "broken.test.zone"
    broken.write_text("$ORIGIN open.test.\n" + HEAD + "x A y\n")
    keyed = bind.folder / "example.org.zone"
    for arguments, said in [
        ([absent, f"@{bind.server}"], "REFUSED to absent.test. SOA"),
        ([broken, f"@{bind.server}"], "the files have faults"),
        ([keyed, f"@{nobody}"], "Connection refused"),
        ([keyed, f"@{bind.server}", "--key=hmac-sha512:transfer:d3Jvbmc="], "another secret"),
        ([tmp_path / "typo.yaml", f"@{bind.server}"], "no such file"),
    ]:
        result = kubedns("diff", *arguments)
        assert (result.exit_code, result.stdout) == (2, ""), result.stderr
        assert said in result.stderr


WEIGHTS = {"strategy": "roundRobin", "weight_eu_0_70": "192.0.2.1", "weight_us_0_30": "192.0.2.2"}
FILES = [
    zone(
        domains=["ex.test", "in.ex.test"],
        sources={"dnsEndpoints": {"weights": "pick"}},
        transfer={"keys": ["transfer"]},
    ),
    key_secret("transfer", SECRET),
    zone("eu", "eu", parentRef="main"),
    entry("shop", zone="eu", A=A),
    entry("bad", A=["x"]),
    entry("slash", "1.0/25", A=A),
    endpoint("drawn", target("drawn.ex.test", ["192.0.2.1", "192.0.2.2"], **WEIGHTS)),
    endpoint("geo", target("geo.ex.test", ["192.0.2.1", "198.51.100.1"], strategy="geoip")),
]


def test_an_export_loads_in_bind_whatever_the_zone_has(tmp_path):
    below = zone("low", "low.ex.test"), zone("cut", "cut.ex.test"), entry("cut", NS=["ns.else.test."])
    file = write_manifests(tmp_path / "in.yaml", *FILES, *below)
    assert "name it, or give --output-dir" in kubedns("export", file).stderr
    result = kubedns("export", file, "--output-dir", tmp_path / "out")
    assert "default/bad is not served" in result.stderr and "ns.invalid. stands in" in result.stderr
    assert "without a delegation, and is missing (names: 1)" in result.stderr
    found = as_bind_reads("ex.test", (tmp_path / "out/ex.test.zone").read_text(), tmp_path)
    assert [(row[0].removesuffix("ex.test."), row[3]) for row in found] == [
        ("1.0/25.", "A"),
        ("1.0/25.in.", "A"),
        ("cut.", "NS"),
        ("cut.in.", "NS"),
        *[("drawn.", "A")] * 2,
        ("", "NS"),
        ("", "SOA"),
        *[("geo.", "A")] * 2,
        ("shop.eu.", "A"),
        ("shop.eu.in.", "A"),
    ]
    nested = kubedns("export", "eu.in.ex.test", file, "--name-server", "ns.else.test").stdout
    assert [(row[3], row[4]) for row in as_bind_reads("eu.in.ex.test", nested, tmp_path)] == [
        ("NS", "ns.else.test."),
        ("SOA", "ns.else.test."),
        ("A", "192.0.2.1"),
    ]


def test_export_names_the_fault_of_a_zone_before_those_of_its_many_entries(tmp_path):
    entries = [entry(f"host{n}", A=["192.0.2.1"]) for n in range(30)]
    file = write_manifests(tmp_path / "in.yaml", zone(domains="a b"), *entries)
    first, *_ = kubedns("export", file).stderr.splitlines()
    assert "HostedZone default/main is not served as written: spec.domainNames" in first


def test_services_and_registrations_are_exported(tmp_path):
    objects = [
        zone("sky", "sky.test", "dns-system", sources={"skydns": {}, "services": {"namespaces": ["*"]}}),
        service("api", "10.96.7.1"),
        sky("a.web", host="192.0.2.1"),
    ]
    file = write_manifests(tmp_path / "in.yaml", *objects)
    result = kubedns("export", file)
    found = {row[0]: row[4] for row in as_bind_reads("sky.test", result.stdout, tmp_path) if row[3] == "A"}
    names = ("sky.test.", "web.sky.test.", "a.web.sky.test.")
    assert found == dict.fromkeys(names, "192.0.2.1") | {"api.shop.svc.sky.test.": "10.96.7.1"}
    assert "registrations are listed as they are now" in result.stderr and "by place" not in result.stderr


def test_explain_status_and_diff_work_against_serve(tmp_path):
    file = write_manifests(tmp_path / "in.yaml", *FILES)
    database = tmp_path / "geo.mmdb"
    write_database(database, {"192.0.2.0/24": {"datacenter": "eu"}, "198.51.100.0/24": {"datacenter": "us"}})
    server = Service("serve", ["serve", file, f"--geoip-db={database}"], tmp_path, dns=True, rest=True)
    try:
        rest = f"--rest={server.wait().rest}"
        for source in ([rest], ["-f", file, "--geoip-db", database]):
            text = kubedns("explain", "geo.ex.test", "--client=198.51.100.9", *source).stdout
            assert re.findall(r"IN A (\S+)", text) == ["198.51.100.1"]
            assert "the client 198.51.100.9 is in us" in text
        text = kubedns("explain", "1.0/25.ex.test", rest).stdout
        assert "default/slash serves A" in text and f"{server.dns} serves serial {server.serial()}\n" in text
        assert re.search(
            rf"default/main .* Ready +10 +{server.serial()} +1/1", kubedns("status", rest).stdout
        )
        assert kubedns("explain", "else.test", rest).exit_code == 1
        for path in ("a..b", "ex.test?type=AXFR", "ex.test?client=x", "default/main/else.test"):
            assert server.get(f"/api/v1/explain/default/{path}")[0] == 400
        for way, key in (("by queries", []), ("by AXFR", [f"--key=transfer:{SECRET}"])):
            compared = kubedns("diff", file, f"@{server.dns}", *key)
            assert (compared.exit_code, compared.stdout) == (0, "")
            assert way in compared.stderr
    finally:
        server.stop()


def test_serve_and_explain_resolve_the_same_host_names(tmp_path):
    names, file, resolver = tmp_path / "names.yaml", tmp_path / "in.yaml", loopback()

    def resolves_to(address):
        write_manifests(names, zone(domains="lb.test"), entry("lb", A=[address]))

    def balanced(name, host):
        status = {"loadBalancer": {"ingress": [{"hostname": host}]}}
        return service(name, "10.0.0.1", namespace="default", type="LoadBalancer") | {"status": status}

    def exposed(name, owner, host):
        return endpoint(name, target(f"localtargets-{owner}", ["10.0.0.2"]), annotations={HOSTNAMES: host})

    others = [
        balanced("dns", "lb.lb.test"),
        exposed("app", "app.ex.test", "lb.lb.test"),
        balanced("other", "unused.lb.test"),
        exposed("foreign", "app.else.test", "unused.lb.test"),
    ]

    def write_zone(sources, **spec):
        main = zone(nameServers=["ns1.dns.ex.test"], sources=sources, **spec)
        write_manifests(file, main, *others)

    def both_give(address):
        for name in ("ns1.dns.ex.test", "localtargets-app.ex.test"):
            server.answers(name, [address])
            text = kubedns("explain", name, "-f", file, f"--resolvers={resolver}").stdout
            assert re.findall(r"IN A (\S+)", text) == [address]

    sources = {"dnsEndpoints": {}, "nameServerService": "dns.default"}
    resolves_to("192.0.2.1")
    write_zone({"dnsEndpoints": {}})
    with ExitStack() as running:
        outside = Service("outside", ["serve", names, "--no-rest", f"--dns={resolver}"], tmp_path)
        running.callback(outside.stop)
        outside.wait()
        flags = ["--no-rest", f"--resolvers={resolver}", "--refresh-seconds=0.2"]
        server = Service("serve", ["serve", file, *flags], tmp_path, dns=True)
        running.callback(server.stop)
        assert server.wait().ask("localtargets-app.ex.test").values == ["192.0.2.1"]

        write_zone(sources)  # the Service itself does not change
        both_give("192.0.2.1")
        resolves_to("192.0.2.2")
        both_give("192.0.2.2")

        # The last valid spec stays in service, and so do its lookups.
        write_zone(sources, domains="a..b")
        until(lambda: "spec.domainNames" in server.log_file.read_text())
        resolves_to("192.0.2.3")
        server.answers("ns1.dns.ex.test", ["192.0.2.3"])
        server.answers("localtargets-app.ex.test", ["192.0.2.3"])

        # No one asked for the host name of the objects that no zone takes.
        assert outside.metric("kubedns_dns_replies_total", rcode="NOERROR") > 0
        assert outside.metric("kubedns_dns_replies_total", rcode="NXDOMAIN") == 0


HOSTED = [
    zone(namespace="shop", nameServers=["ns.else.test."], transfer={"allow": ["127.0.0.1/32"]}),
    zone("eu", "eu", "shop", parentRef="main"),
    entry("www", namespace="shop", A=A),
    zone("top", "top.test", "dns-system", sources={"entries": {"namespaces": ["*"]}, "skydns": {}}),
    entry("secret-name", "guest.top.test", None, "shop", A=A),
]


@pytest.fixture(scope="module")
def system(plane, tmp_path_factory):
    folder, cluster = tmp_path_factory.mktemp("system"), Cluster(plane)
    stack = Stack(folder, plane.kubeconfig, ClosedBroker(folder))
    try:
        stack.second = stack.add_server()
        stack.guarded = stack.add_restapi("--rest-auth=kubernetes", f"--kubeconfig={plane.kubeconfig}")
        # As after an upgrade that left the credentials as they were: these may not hear reports.
        stack.without_reports = stack.add_restapi(f"--nats-creds={stack.broker.creds('deployer')}")
        stack.start()
        cluster.apply(sky("a.web", "top.test", host="192.0.2.7"))
        cluster.serve(*HOSTED)
        cluster.apply(
            entry("typo", zone="mian", namespace="shop", A=A), zone("orphan", "x", "shop", parentRef="no")
        )
        stack.cluster = cluster
        stack.tokens = {namespace: viewer_token(cluster, namespace) for namespace in ("shop", "dns-system")}
        # What `kubedns up` leaves in its folder.
        (folder / "endpoints.json").write_text(
            json.dumps({"rest": str(stack.restapi.rest), "dns": [str(stack.server.dns)]})
        )
        stack.env = {"KUBECONFIG": str(cluster.kubeconfig(folder / "kubeconfig"))}
        yield stack
    finally:
        stack.close()
        cluster.clear()
    assert "Traceback" not in stack.logs()


def viewer_token(cluster, namespace):
    """Return the token of a new account that may read our kinds in one namespace."""
    rule = {"apiGroups": [GROUP], "resources": ["*"], "verbs": ["get", "list", "watch"]}
    return account_token(cluster, namespace, "explainer", [rule])


def until_it_contains(part, read):
    def probe():
        text = read()
        return text if part in text else None

    return until(probe)


def says(text, *arguments, **env):
    """Repeat a command until it prints `text`, and return that output."""
    return until_it_contains(text, lambda: kubedns(*arguments, **env).output)


def test_with_no_flags_they_show_each_replica_and_an_entry_whose_zone_is_missing(system):
    env, old = system.env, system.server.serial()
    says("has no HostedZone 'mian'", "explain", "typo.ex.test", **env)
    says(f"{system.second.dns} serves serial {old}\n", "explain", "www.ex.test", **env)
    table = says("shop/orphan", "status", **env)
    assert re.search(
        rf"shop/main +ex.test. +Ready +3 +{old} +2/2 +ns.else.test.\n└─ eu +eu.ex.test. +Ready +2", table
    )
    assert "In no served zone: CoreDNSEntry shop/typo" in table
    says("k-a.web.top.test serves a registration", "explain", "web.top.test", **env)
    compared = kubedns("diff", **env)
    assert (compared.exit_code, re.findall("by (AXFR|queries)", compared.stderr)) == (0, ["queries", "AXFR"])
    assert "warning: HostedZone dns-system" not in compared.stderr
    with paused(system.second):
        system.cluster.apply(entry("new", namespace="shop", A=A))
        system.server.answers("new.ex.test", A)
        text = says(
            f"{system.server.dns} serves serial {system.server.serial()}\n", "explain", "new.ex.test", **env
        )
    assert f"{system.second.dns} serves serial {old}, which is not the zone's" in text
    says("may not hear their reports", "explain", "www.ex.test", f"--rest={system.without_reports.rest}")
    assert system.without_reports.metric("kubedns_bus_restarts_total") == 0


def test_a_caller_learns_nothing_of_other_namespaces(system):
    def get(path, who):
        headers = {"Authorization": f"Bearer {system.tokens.get(who, who)}"}
        return web.request(system.guarded.rest, f"/api/v1/{path}", headers=headers)

    guest = "explain/default/guest.top.test"
    until(lambda: "shop" in get(guest, system.cluster.bearer).text)
    text = until_it_contains("192.0.2.1", lambda: get(guest, "dns-system").text)
    assert '"role":"Serves"' in text and "secret-name" not in text and "shop" not in text
    assert json.loads(get(guest, "shop").text)["explanations"] == []
    assert "secret-name" not in str(
        system.restapi.get("/api/v1/explain/default/dns-system/top/guest.top.test")
    )
    until(lambda: get("status/default?namespace=shop", "shop").ok)
    assert "top" not in get("status/default?namespace=shop", "shop").text
    for path in (
        "explain/default/{}/top/top.test",
        "explain/default/top.test?namespace={}",
        "status/default?namespace={}",
    ):
        assert get(path.format("dns-system"), "shop") == get(path.format("absent"), "shop")
        assert get(path.format("dns-system"), "shop").status == 403
        assert get(path.format("shop"), "x").status == 401
    assert (get("status/default", "shop").status, get("explain/default/else.test", "x").status) == (403, 401)
    rest = f"--rest={system.guarded.rest}"
    assert "use --token" in kubedns("explain", "www.ex.test", rest).stderr
    with_token = kubedns("explain", "www.ex.test", rest, "--token", system.tokens["shop"])
    assert "shop/www serves A" in with_token.stdout


def test_without_rest_they_read_the_cluster_as_far_as_the_user_may(system, nobody, tmp_path):
    (tmp_path / "endpoints.json").write_text(json.dumps({"rest": nobody}))
    env = {
        "KUBECONFIG": str(system.cluster.kubeconfig(tmp_path / "k", user={"token": system.tokens["shop"]}))
    }
    text = kubedns("explain", "www.ex.test", "-n", "shop", **env).stdout
    assert "IN A 192.0.2.1" in text and "only REST hears them" in text and "Connection refused" in text
    assert "is not the published version" not in text
    system.cluster.kubeconfig(tmp_path / "k", user={"token": system.tokens["dns-system"]})
    result = kubedns("export", "-n", "dns-system", **env)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "you may not read" in result.stderr
    assert "guest.top.test." in kubedns("export", "top.test", **system.env).stdout
    result = kubedns("status", KUBECONFIG=str(tmp_path / "absent"))
    assert result.exit_code == 1 and "there is nothing to ask" in result.stderr


def test_the_commands_of_the_docs_run(system, bind, tmp_path, monkeypatch):
    """The `kubedns` commands run in this process, which spares ten starts of Python."""
    monkeypatch.chdir(tmp_path)
    Path("transfer.key").write_text(KEY_FILE)
    pages = "docs/migrating/bind.md", "docs/guides/export.md", "docs/guides/troubleshooting.md"
    script = "".join(text for page in pages for text in blocks(page, "sh"))
    printed = ""
    for line in script.replace("$OLD", bind.server).replace("$NEW", str(system.server.dns)).splitlines():
        command, _, file = line.partition(" > ")
        program, *arguments = shlex.split(command, comments=True)
        if program == "kubedns":
            run = kubedns(*arguments, **system.env)
            assert run.exit_code == 0, (line, run.output)
        else:
            env = system.env | {"HOME": str(tmp_path)}
            run = subprocess.run(
                [needs.program(program), *arguments], env=env, capture_output=True, text=True
            )
            assert run.returncode == 0, (line, run.stdout, run.stderr)
        printed += run.stdout
        if file:
            Path(file).write_text(run.stdout)
    assert "www.example.org.\t300\tIN\tA\t192.0.2.10" in Path("db.example.org").read_text()
    assert "x.apps.example.org. A: NXDOMAIN" in printed and "default/example.org" in printed
