"""Targets in a running system. The tests write the health-checker's part of the status themselves."""

import re
import shlex
from contextlib import contextmanager

import pytest
import yaml
from click.testing import CliRunner

from kubedns.local.ports import free_port
from kubedns.main import main
from kubedns_common.api.keys import DEFAULT_STATE_NAMESPACE, Key
from kubedns_common.kube.client import APPLY, object_path
from kubedns_common.kube.resources import collection_path
from tests.support import needs, peers
from tests.support.cluster import Cluster
from tests.support.draws import DRAWS, count_answers
from tests.support.objects import entry, zone
from tests.support.pages import block, commands
from tests.support.signatures import validated_values
from tests.support.stack import Stack
from tests.support.steering import TCP, resolved, target
from tests.support.waiting import until

A, B, C, V6 = "192.0.2.10", "192.0.2.20", "203.0.113.7", "2001:db8::1"
PAIR = {"targets": [target("paris", A), target("berlin", B, priority=1)], "check": TCP}


@pytest.fixture(scope="module")
def running_system(plane, tmp_path_factory):
    stack = Stack(tmp_path_factory.mktemp("targets"), plane.kubeconfig)
    try:
        stack.add_watcher()
        stack.server, stack.restapi = stack.add_server(), stack.add_restapi()
        # A signed zone looks for its parent at our own name server, which refuses.
        stack.add_snapshot(f"--resolvers={stack.server.dns}")
        for service in stack.services:
            service.wait()
        yield stack
    finally:
        stack.close()
        Cluster(plane).request("DELETE", collection_path("Secret", DEFAULT_STATE_NAMESPACE))
        Cluster(plane).clear()


@pytest.fixture
def system(running_system, cluster):
    yield running_system
    assert "Traceback" not in running_system.logs(), running_system.logs()


def write_status(cluster, obj, manager, **status):
    """Apply a part of the status under a field manager of its own, as each site does."""
    body = {field: obj[field] for field in ("apiVersion", "kind", "metadata")} | {"status": status}
    cluster.call("PATCH", f"{object_path(Key.of(obj))}/status?fieldManager={manager}", body, APPLY)


def vote(cluster, obj, site, *down, reason="connection refused"):
    """Report, as that site's health-checker would, that these addresses fail and all others pass."""
    findings = {"down": list(down), "reasons": dict.fromkeys(down, reason)} if down else {}
    write_status(cluster, obj, site, sites=[{"site": site} | findings])


def summary(cluster, obj):
    return cluster.get(obj)["status"]["summary"].get("targets")


def manifests(page):
    objects = list(yaml.safe_load_all(block(page, "apiVersion")))
    for obj in objects:
        obj["metadata"]["namespace"] = "default"
    return objects


@contextmanager
def secondary(system, directory, port, domain):
    knot = peers.knot_without_key(directory / "knot", port, system.server.dns.port, domain)
    try:
        yield knot
    finally:
        knot.kill()


def validated(port, name, rtype="A"):
    return validated_values(port, "signed.test", name, rtype)


def test_a_majority_of_sites_fails_a_name_over_and_every_tool_says_why(system, cluster):
    www = entry("www", **PAIR)
    cluster.serve(zone(), www)
    for site in ("ams", "fra", "lon"):
        vote(cluster, www, site)
    vote(cluster, www, "ams", A, reason="HTTP status 503")
    vote(cluster, www, "lon", B)
    cluster.serve(entry("later", A=[C]))  # The votes were compiled before it.
    assert system.server.ask("www.ex.test").values == [A]

    vote(cluster, www, "fra", A)
    system.server.answers("www.ex.test", [B])
    until(lambda: summary(cluster, www) == "serving berlin; down: paris")
    status = cluster.reaches(www)["status"]
    assert [each["site"] for each in status["sites"]] == ["ams", "fra", "lon"]
    page = "docs/reference/steering.md"
    assert status["targets"] == yaml.safe_load(block(page, "state: Down"))["targets"]
    command, shown = block(page, "$ kubectl get").split("\n", 1)
    assert cluster.kubectl(*command.split()[2:]).stdout == shown
    assert "serving berlin; down: paris" in cluster.kubectl("get", "cdnse", "-o", "wide").stdout

    def in_rest():
        _, found = system.restapi.get("/api/v1/zones/default/default/main/www.ex.test")
        return [(each["name"], each["state"], each["chosen"]) for each in found["infos"][0]["targets"]]

    until(lambda: in_rest() == [("paris", "Down", False), ("berlin", "Up", True)])
    explained = CliRunner().invoke(main, ["explain", "www.ex.test", f"--rest={system.restapi.rest}"]).output
    assert re.search(rf"target paris: Down, not chosen\s+{A} fails its check \(HTTP status 503\)", explained)
    assert re.search(r"target berlin: Up, chosen\s+no target of a lower priority is up", explained)

    cluster.apply(entry("www", targets=[target("paris", "192.0.2")]))
    cluster.reaches(www, "ConfigurationInvalid")
    vote(cluster, www, "fra")
    system.server.answers("www.ex.test", [A])


def test_knot_follows_a_failover_in_a_signed_zone(system, cluster, tmp_path):
    needs.program("knotd")
    port = free_port()
    transfer = {"allow": ["127.0.0.1"], "notify": [f"127.0.0.1:{port}"]}
    signed = zone("signed", "signed.test", dnssec={}, transfer=transfer, protection={})
    targets = [target("paris", f"{A} {V6}"), target("berlin", B, priority=1)]
    apex = entry("apex", "@", "signed", targets=targets, check=TCP)
    halves = [target("blue", A, weight=1), target("green", B, weight=1)]
    split = entry("split", zone="signed", targets=halves, check=TCP)
    cluster.serve(signed, apex, split)
    until(lambda: system.server.ask("signed.test", "DNSKEY").values)
    ours = system.server.dns.port
    assert {tuple(validated(ours, "split.signed.test")) for _ in range(30)} == {(A,), (B,)}

    with secondary(system, tmp_path, port, "signed.test") as knot:
        knot.answers("signed.test", [A])
        assert validated(port, "signed.test", "AAAA") == [V6]
        assert validated(port, "split.signed.test") == [A, B]
        vote(cluster, split, "fra", A)
        vote(cluster, apex, "fra", A, V6)
        knot.answers("signed.test", [B])
        knot.answers("split.signed.test", [B])
        for each in (ours, port):
            assert validated(each, "signed.test") == validated(each, "split.signed.test") == [B]
            assert validated(each, "signed.test", "AAAA") == []  # The brake holds nothing back.


def draws(server, name):
    """Count the addresses of many replies, which must have one each."""
    return {address: count for (address,), count in count_answers(server, name).items()}


def test_the_canary_of_the_guide_gets_its_share(system, cluster, tmp_path):
    page = "docs/guides/canary.md"
    main_zone, shop = manifests(page)
    cluster.serve(main_zone, shop)
    # Both bounds are six standard deviations.
    assert draws(system.server, "shop.example.org")[B] == pytest.approx(1000, abs=180)

    (tmp_path / "shop.yaml").write_text(block(page, "apiVersion").replace("weight: 10", "weight: 90"))
    arguments = ["plan", str(tmp_path / "shop.yaml"), f"--kubeconfig={cluster.plane.kubeconfig}"]
    plan = CliRunner().invoke(main, arguments).output
    assert re.search(rf"~ - canary {B}: .* 10% of the answers\n~ \+ canary {B}: .* 50% of the answers", plan)

    for command in commands(page, "kubectl patch"):
        done = cluster.kubectl(*shlex.split(command)[1:])
        assert done.returncode == 0, done.stderr
    assert draws(system.server, "shop.example.org")[B] == pytest.approx(5000, abs=300)

    vote(cluster, shop, "fra", B)
    until(lambda: summary(cluster, shop) == "serving stable; down: canary")
    cluster.reaches(shop)
    assert draws(system.server, "shop.example.org") == {A: DRAWS}


def test_the_apex_of_the_guide_moves_to_an_alias_without_a_gap(system, cluster):
    page = "docs/guides/apex.md"
    main_zone, front = manifests(page)
    with_standby = {"zoneRef": "main", "dnsNames": ["@"]} | yaml.safe_load(block(page, "name: old"))
    cluster.serve(main_zone, front | {"spec": {"zoneRef": "main", "dnsNames": ["@"], "A": [A]}})
    cluster.apply(front | {"spec": with_standby})
    assert "waiting for the health-checker" in cluster.reaches(front, "Pending")["status"]["message"]
    write_status(cluster, front, "resolver", resolved=[resolved("balancer", message="no such name")])
    cluster.reaches(front, "Unresolved")
    assert system.server.ask("example.org").values == [A]

    write_status(cluster, front, "resolver", resolved=[resolved("balancer", C)])
    cluster.reaches(front)
    assert system.server.ask("example.org").values == [C]
    cluster.serve(front)
    assert system.server.ask("example.org").values == system.server.ask("www.example.org").values == [C]


def test_a_restart_of_everything_with_a_wiped_broker_changes_no_answer(system, cluster):
    www = entry("www", **PAIR)
    alias = entry("alias", ALIAS="lb.example.net")
    waiting = entry("waiting", ALIAS="x.test")
    cluster.apply(waiting, alias)
    write_status(cluster, alias, "resolver", resolved=[resolved("alias", C, message="timed out")])
    cluster.serve(zone(), www, alias, entry("lb", A=[A]), entry("followed", ALIAS="lb.ex.test"))
    vote(cluster, www, "fra", A)
    until(lambda: summary(cluster, www) == "serving berlin; down: paris")
    cluster.reaches(www)

    def answers():
        replies = [system.server.ask(f"{name}.ex.test") for name in ("www", "alias", "followed", "waiting")]
        return system.server.serial(), [reply.values or reply.rcode for reply in replies]

    before = answers()
    assert before[1] == [[B], [C], [A], "SERVFAIL"]
    system.restart_with_empty_broker(*system.services)
    until(lambda: system.server.serial())
    assert answers() == before
