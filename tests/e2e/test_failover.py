"""The health-checker in a cluster and in `kubedns serve`, against nginx on loopback."""

import socket
from contextlib import ExitStack

import pytest
import yaml

from kubedns.local.ports import free_port
from kubedns_common.api.keys import Key
from kubedns_common.kube.resources import Ref
from tests.support import peers
from tests.support.backends import Nginx, was_called
from tests.support.discovery import member, part, service
from tests.support.objects import entry, zone
from tests.support.stack import Service, Stack, loopback
from tests.support.waiting import until

PARIS, BERLIN, SORRY, OUTSIDE = "127.0.0.2", "127.0.0.3", "127.0.0.4", "127.0.0.9"
ALLOW = "--outbound-allow=default=127.0.0.0/29"
PROBES, WRITES = "kubedns_health_probes_total", "kubedns_status_writes_total"


@pytest.fixture(scope="module")
def system(admin, tmp_path_factory):
    """The services with one checker. Its aliases lead to cloud.test, which the same server has."""
    folder = tmp_path_factory.mktemp("failover")
    stack = Stack(folder, admin.plane.kubeconfig)
    try:
        stack.add_watcher()
        stack.add_snapshot()
        stack.server = stack.add_server()
        stack.check_flags = "--checks", ALLOW, f"--resolvers={stack.server.dns}"
        stack.checker = stack.add_checker("--site=fra", *stack.check_flags)
        admin.serve(zone(), zone(domains="cloud.test", namespace="cloud"))
        yield stack
    finally:
        stack.close()
    print(stack.logs())
    assert "Traceback" not in stack.logs()


@pytest.fixture
def started():
    """Takes a running process and returns it. The process is killed after the test."""
    with ExitStack() as stack:

        def add(process):
            stack.callback(process.kill)
            return process

        yield add


def check(port, kind="HTTP", **fields):
    if kind != "TCP":
        fields.setdefault("path", "/healthz")
    return {"type": kind, "port": port, "interval": "1s", "failures": 2} | fields


def two_sites(name, port, first=PARIS, **fields):
    """The second site has no check, so it is always up."""
    targets = [
        {"name": "first", "addresses": [first], "check": check(port, **fields)},
        {"name": "sorry", "addresses": [SORRY], "priority": 1},
    ]
    return entry(name, targets=targets)


def status(admin, obj):
    return admin.get(obj).get("status", {})


def votes(admin, obj):
    """Return the addresses that each site finds down."""
    return {each["site"]: each.get("down", []) for each in status(admin, obj).get("sites", ())}


def events(admin, obj):
    about = f"fieldSelector=involvedObject.name={Key.of(obj).name}"
    items = admin.call("GET", f"/api/v1/namespaces/default/events?{about}")["items"]
    return {(item["reason"], item["message"]) for item in items}


def await_more_probes(checker, count):
    before = checker.metric(PROBES)
    until(lambda: checker.metric(PROBES) >= before + count)


def test_a_failover_reaches_a_resolver_and_a_secondary(system, admin, tmp_path, started):
    port, knot_port, checker = free_port(), free_port(), system.checker
    paris = started(Nginx(tmp_path / "paris", [PARIS], port, tls=True))
    berlin = started(Nginx(tmp_path / "berlin", [BERLIN], port, tls=True))
    targets = [
        {"name": "paris", "addresses": [PARIS]},
        {"name": "berlin", "addresses": [BERLIN], "priority": 1},
    ]
    www = entry("www", targets=targets, TTL=1, check=check(port, "HTTPS", host="www.ex.test"))
    admin.serve(zone(transfer={"allow": ["127.0.0.1"], "notify": [f"127.0.0.1:{knot_port}"]}), www)
    knot = started(peers.knot_without_key(tmp_path / "knot", knot_port, system.server.dns.port, "ex.test"))
    unbound = started(peers.unbound(tmp_path / "unbound", free_port(), system.server.dns.port, ["ex.test"]))
    until(lambda: "start of service" in unbound.log)

    def all_answer(address):
        system.server.answers("www.ex.test", [address])
        knot.answers("www.ex.test", [address])  # Only NOTIFY can be this quick: the refresh is two hours.
        until(lambda: unbound.resolve("www.ex.test").values == [address])

    all_answer(PARIS)
    until(lambda: "www.ex.test /healthz" in berlin.log_file.read_text())
    paris.kill()
    all_answer(BERLIN)
    assert checker.metric("kubedns_health_addresses_down", corednsentry="default/www") == 1

    writes = checker.metric(WRITES)
    await_more_probes(checker, 4)
    assert checker.metric(WRITES) == writes

    berlin.kill()
    all_answer(PARIS)
    until(lambda: checker.metric("kubedns_health_failed_open", corednsentry="default/www"))
    berlin.start()
    all_answer(BERLIN)
    until(lambda: not checker.metric("kubedns_health_failed_open"))

    until(lambda: len(events(admin, www)) >= 5)
    assert events(admin, www) == {
        ("AddressDown", f"target paris: down: {PARIS} (connection refused)"),
        ("AddressDown", f"target berlin: down: {BERLIN} (connection refused)"),
        ("FailedOpen", "no target is up, so addresses that are down are served"),
        ("AddressUp", f"target berlin: up again: {BERLIN}"),
        ("NoLongerFailedOpen", "only addresses that are up are served again"),
    }
    assert [checker.metric("kubedns_health_changes_total", to=to) for to in ("down", "up")] == [2, 1]

    admin.serve(entry("www", A=[SORRY]))
    until(lambda: "sites" not in status(admin, www) and not checker.metric("kubedns_health_addresses_down"))


def test_a_listener_outside_the_allowed_network_sees_no_connection(system, admin):
    port = free_port()
    with socket.create_server((OUTSIDE, port)) as outside, socket.create_server((PARIS, port)) as inside:
        direct, allowed = two_sites("direct", port, OUTSIDE), two_sites("allowed", port, kind="TCP")
        by_alias = entry("by-alias", ALIAS="inner.cloud.test", check=check(port))
        admin.serve(entry("inner", namespace="cloud", A=[OUTSIDE]))
        admin.apply(direct, by_alias, allowed)
        until(lambda: votes(admin, direct) and status(admin, by_alias).get("resolved"))
        await_more_probes(system.checker, 3)
        assert (was_called(inside), was_called(outside)) == (True, False)
    assert system.server.ask("direct.ex.test").values == [OUTSIDE]
    assert system.server.ask("by-alias.ex.test").rcode == "SERVFAIL"
    assert "--outbound-allow" in status(admin, by_alias)["resolved"][0]["message"]
    assert f"no probe is sent to {OUTSIDE}" in until(lambda: admin.warnings(direct))
    admin.delete(direct, by_alias, allowed)


def test_an_apex_follows_an_alias_and_keeps_its_last_addresses(system, admin):
    admin.serve(entry("lb", namespace="cloud", A=[PARIS], TTL=1))
    apex = entry("apex", "@", ALIAS="lb.cloud.test")
    admin.apply(apex)
    system.server.answers("ex.test", [PARIS])
    admin.serve(entry("lb", namespace="cloud", A=[BERLIN]))
    system.server.answers("ex.test", [BERLIN])

    admin.apply(entry("apex", "@", ALIAS="typo.cloud.test"))
    assert "typo.cloud.test. does not resolve" in until(lambda: admin.warnings(apex))
    assert system.server.ask("ex.test").values == [BERLIN]


def test_an_alias_inside_the_zone_keeps_its_addresses_when_its_name_goes(system, admin):
    inner, front = entry("inner", A=[OUTSIDE]), entry("front", ALIAS="inner.ex.test")
    admin.serve(inner, front)
    until(lambda: [each.get("addresses") for each in status(admin, front).get("resolved", ())] == [[OUTSIDE]])
    admin.delete(inner)
    until(lambda: "the last ones are kept" in admin.get(front)["status"].get("message", ""))
    assert system.server.ask("front.ex.test").values == [OUTSIDE]


def test_a_service_is_up_while_an_endpoint_is_ready(system, admin):
    web = service("web", "10.96.0.80", namespace="default", type="LoadBalancer")
    del web["spec"]["clusterIP"], web["spec"]["clusterIPs"]

    def set_ready(ready):
        admin.apply(part("web", member("10.1.0.1", ready=ready), namespace="default"))

    admin.apply(web)
    admin.patch(web, {"status": {"loadBalancer": {"ingress": [{"ip": "192.0.2.80"}]}}}, "/status")
    set_ready(True)
    targets = [{"name": "web", "service": "web"}, {"name": "sorry", "addresses": [SORRY], "priority": 1}]
    shop = entry("shop", targets=targets)
    admin.apply(shop)
    system.server.answers("shop.ex.test", ["192.0.2.80"])
    set_ready(False)
    system.server.answers("shop.ex.test", [SORRY])
    set_ready(True)
    system.server.answers("shop.ex.test", ["192.0.2.80"])
    admin.delete(web, part("web", namespace="default"))
    system.server.answers("shop.ex.test", [SORRY])
    assert status(admin, shop)["resolved"][0]["addresses"] == ["192.0.2.80"]
    assert "sites" not in status(admin, shop)


def test_down_needs_most_of_the_sites_that_live(system, admin):
    """The site `ams` may not probe loopback, so it finds every address healthy."""
    www = two_sites("voted", free_port())
    admin.apply(www)
    system.server.answers("voted.ex.test", [SORRY])
    canary = loopback()
    with socket.create_server(canary):
        ams = system.add_checker("--site=ams", "--checks", f"--canary={canary}")
        system.server.answers("voted.ex.test", [PARIS])
        assert votes(admin, www) == {"fra": [PARIS], "ams": []}
    managers = {each["manager"] for each in admin.read(Ref.of(www))["metadata"]["managedFields"]}
    assert {"kubedns-health-checker-fra", "kubedns-health-checker-ams"} <= managers

    system.server.answers("voted.ex.test", [SORRY])
    assert ams.metric("kubedns_health_site_withdrawn") == 1 and "unlisting" not in system.logs()
    with socket.create_server(canary):
        system.server.answers("voted.ex.test", [PARIS])
        ams.kill()
    system.services.remove(ams)
    system.server.answers("voted.ex.test", [SORRY])
    assert votes(admin, www) == {"fra": [PARIS]}
    admin.delete(www)


def test_a_restart_of_everything_with_a_wiped_broker_changes_no_answer(system, admin):
    """The alias no longer resolves by then, so only the status knows its address."""
    gone = entry("gone", namespace="cloud", A=[BERLIN])
    admin.serve(gone)
    dead = two_sites("dead", free_port())
    kept = entry("kept", ALIAS="gone.cloud.test")
    admin.apply(dead, kept)
    expected = {"dead.ex.test": [SORRY], "kept.ex.test": [BERLIN]}
    for name, values in expected.items():
        system.server.answers(name, values)
    admin.delete(gone)
    system.server.answers("gone.cloud.test", [])
    serial, sites = system.server.serial(), status(admin, dead)["sites"]

    system.restart_with_empty_broker(*system.services)
    system.server.wait()
    until(lambda: status(admin, kept)["resolved"][0].get("message"))
    await_more_probes(system.checker.wait(), 3)
    assert {name: system.server.ask(name).values for name in expected} == expected
    assert (system.server.serial(), status(admin, dead)["sites"]) == (serial, sites)


def test_serve_steers_from_files(system, admin, tmp_path, started):
    admin.serve(entry("files", namespace="cloud", A=[BERLIN]))
    port, file = free_port(), tmp_path / "zone.yaml"
    paris = started(Nginx(tmp_path / "paris", [PARIS], port))

    def write(www):
        others = entry("apex", "@", ALIAS="files.cloud.test"), entry("near", ALIAS="plain.ex.test")
        file.write_text(yaml.safe_dump_all([zone(), entry("plain", A=[OUTSIDE]), *others, www]))

    write(two_sites("www", port))
    server = started(
        Service("serve", ["serve", file, "--no-rest", *system.check_flags], tmp_path, dns=True)
    ).wait()
    first_answers = [server.ask(name).values for name in ("ex.test", "near.ex.test", "www.ex.test")]
    assert first_answers == [[BERLIN], [OUTSIDE], [PARIS]]
    paris.kill()
    server.answers("www.ex.test", [SORRY])
    assert f"target first: down: {PARIS} (connection refused)" in server.log_file.read_text()

    write(two_sites("www", port, interval="never"))  # The last valid spec stays, and so does its check.
    until(lambda: "check.interval" in server.log_file.read_text())
    assert server.ask("www.ex.test").values == [SORRY]
    paris.start()
    server.answers("www.ex.test", [PARIS])
    assert "Traceback" not in server.log_file.read_text()
