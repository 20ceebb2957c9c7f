"""Warnings as a user sees them, and the glue of name servers that have addresses of their own."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from click.testing import CliRunner

from kubedns.main import main
from kubedns_common.api.keys import SKY_KEY
from kubedns_common.kube.resources import Ref
from kubedns_restapi.registration.nodes import object_name
from tests.support.cluster import Cluster
from tests.support.objects import entry, records, zone
from tests.support.stack import Stack, loopback
from tests.support.waiting import until

EXPOSED, OWN, EDITED = "192.0.2.53", "198.51.100.2", "198.51.100.3"


@pytest.fixture(scope="module")
def system(plane, tmp_path_factory):
    stack = Stack(tmp_path_factory.mktemp("system"), plane.kubeconfig)
    stack.cluster, stack.access = Cluster(plane), f"--kubeconfig={plane.kubeconfig}"
    try:
        stack.add("deployer", stack.access, "--placement=shared", "--identity=test")
        yield stack.start()
    finally:
        stack.close()
        stack.cluster.clear()  # A deployer that still ran could put back the finalizers that this removes.
    assert "Traceback" not in stack.logs()


def status(system, obj):
    return system.cluster.get(obj).get("status", {})


def await_message(system, obj, part):
    until(lambda: part in status(system, obj).get("message", ""))


def test_status_lists_faults_and_warnings_while_they_last(system):
    def run(*flags):
        return CliRunner().invoke(main, ["status", f"--rest={system.restapi.rest}", "-n", "shop", *flags])

    cluster = system.cluster
    aliases = [entry(f"a{n:02}", namespace="shop", CNAME="web.shop.test") for n in range(12)]
    bad = entry("bad", namespace="shop", A=["x"])
    cluster.apply(zone(domains="shop.test", namespace="shop"), *aliases, bad)
    cluster.apply(entry("theirs", namespace="elsewhere", A=[OWN]))

    def full_report():
        output = run().output
        return output if "faults: 1, warnings: 12" in output else None

    output = until(full_report)
    assert "warning: CoreDNSEntry shop/a11: spec: the CNAME target web.shop.test. does not exist" in output
    assert "error: CoreDNSEntry shop/bad: spec.A[0]" in output and "theirs" not in output
    assert (run().exit_code, run("--exit-code").exit_code) == (0, 1)
    of_cluster = CliRunner().invoke(main, ["status", system.access, "-n", "shop", "--json"])
    assert json.loads(of_cluster.stdout)["problems"] == json.loads(run("--json").stdout)["problems"]

    cluster.delete(bad)
    until(lambda: run("--exit-code").exit_code == 2)
    await_message(system, aliases[0], "does not exist")
    cluster.apply(entry("web", namespace="shop", A=[OWN]))
    until(lambda: run("--exit-code").exit_code == 0)
    until(lambda: status(system, aliases[0])["summary"] == {"names": "a00", "types": "CNAME"})


def test_kubectl_get_dns_fits_120_columns(system):
    cluster, name = system.cluster, "a-name-of-28-characters-long"
    domains = [f"a-rather-long-domain-name-{n}.test" for n in range(3)]
    wide = zone(
        name, domains, "wide", nameServers=[f"ns.{each}" for each in domains], sources={"services": {}}
    )
    full = entry(
        name,
        [f"a-long-host-name-{n}" for n in range(5)],
        name,
        "wide",
        A=[f"192.0.2.{n}" for n in range(9)],
        AAAA=["2001:db8::1"],
        TXT=["x"],
        records=records(MX="10 gone", CAA='0 issue "ca.test"'),
    )
    path = "/skydns/test/sky/a-long-region/a-long-service/a-long-instance"
    key = Ref(SKY_KEY, "wide", object_name(path)).manifest(
        spec={"key": path, "value": json.dumps({"host": OWN}), "expires": "2099-01-01T00:00:00Z"}
    )
    cluster.serve(wide, full)
    cluster.apply(key)
    # The deployer's default Service is a LoadBalancer.
    await_message(system, wide, "behind a public Service")

    lines = cluster.kubectl("get", "dns", "-n", "wide").stdout.splitlines()
    print(*lines, sep="\n")
    rows = {line.partition(".")[0]: line.split()[1:] for line in lines if "/" in line}
    assert rows == {
        "corednsentry": ["a-long-hos...,+4", "A,AAAA,CAA,+2", "Ready", "3"],
        "hostedzone": ["a-rather-long-domai...,+2", "Ready", "4"],
        "skydnskey": ["2099-01-01T00:00:00Z"],
    }
    assert max(map(len, lines)) <= 120
    everything = cluster.kubectl("get", "dns", "-n", "wide", "-o", "wide").stdout
    for text in ("192.0.2.8", "a-long-host-name-4", domains[2], "ops@ex.test", "ZONEREF", "NAMESERVER", path):
        assert text in everything
    cluster.delete(key)


def test_a_name_servers_own_addresses_are_its_glue(system):
    def add_provider(*flags):
        return system.add(
            "cname-provider", system.access, "--identity=test", f"--resolvers={loopback()}", *flags
        )

    def await_glue(*lines):
        """Wait until the delegation has these lines after its two NS records."""
        until(lambda: status(system, main_zone).get("delegation", [])[2:] == list(lines))

    def ask_until(done):
        answers = set()
        while not done.is_set():
            answers.add(tuple(server.ask("ns2.ex.test").values))
        return answers

    cluster, server = system.cluster, system.server
    provider = add_provider()
    main_zone, ns2 = zone(nameServers=["ns1.ex.test", "ns2.ex.test"]), entry("ns2", A=[OWN])
    cluster.serve(main_zone, ns2)
    await_glue(f"ns2.ex.test. IN A {OWN}")
    await_message(system, main_zone, "ns1.ex.test. has no address")

    provider.stop()
    add_provider(f"--exposed-ips={EXPOSED}")
    ours = f"ns1.ex.test. IN A {EXPOSED}"
    await_glue(ours, f"ns2.ex.test. IN A {OWN}")
    server.answers("ns1.ex.test", [EXPOSED])
    assert server.ask("ns2.ex.test").values == [OWN]
    until(lambda: "warnings" not in status(system, main_zone)["summary"])

    done = Event()
    with ThreadPoolExecutor() as pool:
        answers = pool.submit(ask_until, done)
        try:
            cluster.apply(entry("ns2", A=[EDITED]))
            await_glue(ours, f"ns2.ex.test. IN A {EDITED}")
            cluster.delete(ns2)
            await_glue(ours, f"ns2.ex.test. IN A {EXPOSED}")
            cluster.apply(ns2)
            await_glue(ours, f"ns2.ex.test. IN A {OWN}")
        finally:
            done.set()
    assert answers.result() and answers.result() <= {(OWN,), (EDITED,), (EXPOSED,)}

    cluster.apply(entry("ns1", A=[EDITED]))
    await_message(system, main_zone, "none of them points at this zone's servers")
