"""A zone's first version is served and transferred only when it is whole."""

import itertools
import time

from kubedns.local.ports import free_port
from kubedns_common.kube.resources import Ref
from tests.support import peers
from tests.support.checker import always_answers
from tests.support.objects import dns_record, dns_zone, entry, zone
from tests.support.stack import Service
from tests.support.waiting import until

A, B = ["192.0.2.1"], ["192.0.2.2"]
SECRET = "b2xkLW9sZC1vbGQtb2xkLW9sZA=="
SETTLE = 3
NEVER = "--settle-seconds=60"  # This is longer than any wait of a test.


def keep_applying(cluster, make, check):
    """Apply new objects for longer than a zone would wait without them, and return the last one."""
    ends = time.monotonic() + SETTLE + 0.5
    for number in itertools.count():
        last = make(number)
        cluster.apply(last)
        check()
        if time.monotonic() > ends:
            return last
        time.sleep(0.2)


def first_values(server, name):
    """Return the values of the first reply that is not SERVFAIL."""

    def settled():
        reply = server.ask(name)
        return None if reply.rcode == "SERVFAIL" else reply

    return until(settled).values


def test_a_zone_that_is_applied_again_is_never_seen_in_part(stack, cluster, tmp_path):
    port, keys = free_port(), tmp_path / "keys.json"
    kubeconfig = f"--kubeconfig={stack.kubeconfig}"
    stack.add_watcher()
    stack.add_snapshot(f"--settle-seconds={SETTLE}")
    stack.add("deployer", kubeconfig, "--identity=test", "--placement=shared", f"--pool-keys-file={keys}")
    pool = stack.add_server(f"--tsig-keys={keys}")
    dedicated = stack.add_server("--zone=default/main")
    pod = Service("pod", ["serve", "--zone=default/main", kubeconfig, "--no-rest"], tmp_path, dns=True)
    stack.services.append(pod)
    servers = pool, dedicated, pod
    main = zone(domains="in.ex.test", transfer={"keys": ["xfr"], "notify": [f"127.0.0.1:{port}"]})
    web, name = entry("web", A=A), "web.in.ex.test"
    secret = peers.key_secret("xfr", SECRET)
    cluster.apply(secret)
    cluster.serve(zone("above"), main, web)
    until(lambda: peers.transferred(pool.dns.port, "in.ex.test", "xfr", SECRET))
    knot = peers.knot(tmp_path / "knot", port, pool.dns.port, ["in.ex.test"], "xfr", SECRET)
    stack.services.append(knot)
    for server in (*servers, knot):
        server.answers(name, A)

    def rcodes():
        return [server.ask(name).rcode for server in servers]

    cluster.delete(main)
    until(lambda: cluster.read(Ref.of(main)) is None and rcodes() == ["NXDOMAIN", "REFUSED", "REFUSED"])
    cluster.delete(web)
    notified = knot.log.count("notify, incoming")

    def nothing_is_served():
        assert rcodes() == ["SERVFAIL"] * 3
        assert peers.transferred(pool.dns.port, "in.ex.test", "xfr", SECRET) is None
        assert (knot.ask(name).values, knot.log.count("notify, incoming")) == (A, notified)

    cluster.apply(main)
    until(lambda: rcodes() == ["SERVFAIL"] * 3)
    keep_applying(cluster, lambda number: entry(f"n{number}", A=A), nothing_is_served)
    cluster.apply(entry("web", A=B))
    assert "waiting for further objects" in cluster.reaches(main, "Pending")["status"]["message"]
    for server in servers:
        assert first_values(server, name) == B
    knot.answers(name, B)
    assert knot.log.count("notify, incoming") > notified
    cluster.delete(secret)


def test_a_dns_zone_waits_for_its_records(stack, cluster):
    stack.add_watcher()
    stack.add_snapshot(f"--settle-seconds={SETTLE}").wait()
    server = stack.add_server().wait()
    cluster.apply(dns_zone())
    until(lambda: server.ask("n0.lab.test").rcode == "SERVFAIL")

    def nothing_is_served():
        assert server.ask("n0.lab.test").rcode == "SERVFAIL"

    last = keep_applying(cluster, lambda number: dns_record(f"n{number}", "A", A[0]), nothing_is_served)
    name = f"{last['metadata']['name']}.lab.test"
    assert first_values(server, name) == A


def test_a_restart_with_a_wiped_broker_makes_no_zone_new(stack, cluster):
    stack.start()
    cluster.serve(zone(), entry("web", A=A))
    cluster.apply(dns_zone(), dns_record("web", "A", A[0]))
    cluster.reaches(dns_zone(), "Active")
    stack.server.kill()
    stack.snapshot.stop()
    stack.wipe_broker()
    stack.broker.start()
    stack.add_snapshot(NEVER)
    without_copy = stack.add_server()
    without_copy.answers("web.ex.test", A)
    without_copy.answers("web.lab.test", A)


def test_a_domain_passes_between_zones_without_a_gap(stack, cluster):
    stack.add_watcher()
    stack.add_snapshot(f"--settle-seconds={SETTLE}")
    server = stack.add_server()
    cluster.apply(
        zone(),
        entry("web", A=A),
        zone("eu", "eu", parentRef="main"),
        entry("shop", zone="eu", A=A),
        zone("next"),
        entry("next-web", "web", zone="next", A=A),
    )
    cluster.reaches(zone("next"), "DomainConflict")
    cluster.serve(entry("shop", zone="eu", A=A))
    with always_answers(server, ["web.ex.test", "shop.eu.ex.test"], A):
        assert "serial" in cluster.serve(zone("eu", "eu.ex.test"))[0]["status"]
        cluster.delete(zone())
        cluster.reaches(zone("next"))
