"""From the API server to DNS, REST and status, with nothing broken."""

import time

import msgpack
import pytest
import yaml

from kubedns_common.api.keys import ENTRY, Key
from kubedns_common.kube.resources import collection_path
from tests.support.checker import always_answers
from tests.support.objects import condition, entry, records, zone
from tests.support.waiting import until

A, B = ["192.0.2.1"], ["192.0.2.2"]


@pytest.fixture
def stack(running, cluster):
    yield running
    print(running.logs())
    cluster.clear()
    until(lambda: running.server.ask("ex.test").rcode == "REFUSED")


def test_kubectl_apply_then_dig_and_rest(stack, cluster):
    manifests = [
        entry("web", ["www", "api"], zone="eu", A=A, records=records(MX="10 mail")),
        zone("eu", "eu", parentRef="main"),
        zone(domains=["ex.test", "b.test"]),
    ]
    assert cluster.kubectl("apply", "-f", "-", stdin=yaml.safe_dump_all(manifests)).returncode == 0
    waited = cluster.kubectl("wait", "--for=condition=Ready", "chz,cdnse", "--all", "--timeout=30s")
    assert waited.returncode == 0
    assert stack.server.ask("api.eu.b.test").values == A
    assert stack.server.ask("www.eu.ex.test", "MX", tcp=True).values == ["10 mail.eu.ex.test."]
    until(lambda: stack.restapi.rest_records("www.eu.b.test") == [{"A": A}, {"MX": ["10 mail"]}])
    status = cluster.get(manifests[0])["status"]
    assert status["effectiveDomainNames"] == [
        "www.eu.ex.test.",
        "www.eu.b.test.",
        "api.eu.ex.test.",
        "api.eu.b.test.",
    ]
    assert (status["state"], status["rootZone"]) == ("Ready", "main")
    serial = stack.server.serial()
    assert cluster.get(zone())["status"]["serial"] == serial
    assert cluster.kubectl("get", "dns", "--no-headers").stdout.count(" Ready") == 3
    assert str(serial) in cluster.kubectl("get", "chz", "main", "-o", "wide").stdout
    assert "zone-file syntax" in cluster.kubectl("explain", "cdnse.spec.records.values").stdout
    assert "SOA MNAME" in cluster.kubectl("explain", "chz.spec.primary").stdout


def test_the_crd_refuses_what_the_contract_refuses(cluster):
    cluster.apply(zone(class_="gold"))
    for bad, message in [
        (zone(class_="silver"), "class cannot change"),
        (zone("new", parentRef="main", runtime="r"), "belong on the root zone"),
        (zone("new", []), "at least 1 items"),
        (zone("new", minimumTTL=9), "greater than or equal to 10"),
    ]:
        assert message in cluster.kubectl("apply", "-f", "-", stdin=yaml.safe_dump(bad)).stderr


def test_ready_means_served_at_that_generation(stack, cluster):
    cluster.serve(zone())
    serials = []
    for n in range(20):
        cluster.serve(entry("web", A=[f"192.0.2.{n}"]))
        assert stack.server.ask("web.ex.test").values == [f"192.0.2.{n}"]
        serials.append(stack.server.serial())
    assert serials == sorted(set(serials))
    cluster.serve(entry("web", A=["192.0.2.19", "192.0.2.19"]))
    assert stack.server.serial() == serials[-1]


def test_a_change_stores_one_page_and_one_head(stack, cluster):
    cluster.serve(zone(), entry("many", [f"n{n}" for n in range(3000)], A=A), entry("web", A=A))
    before = stack.last_sequences()[1]
    cluster.serve(entry("web", A=B))
    assert stack.last_sequences()[1] == before + 2

    def stored():
        return stack.stored("ZONES", "zone.default._.default.HostedZone.main.>")

    head = msgpack.unpackb(stored()["kubedns.v1.zones.zone.default._.default.HostedZone.main.head"].data)
    until(lambda: len(stored()) == len(head["pages"]) + 1)


def test_events_are_readable(stack, cluster):
    obj = entry("a.b", A=A)
    cluster.kubectl("apply", "-f", "-", stdin=yaml.safe_dump(obj))
    rootless, rooted = (
        f"kubedns.v1.objects.default._._._.default.{root}.CoreDNSEntry.a%2Eb" for root in ("_", "main")
    )
    cluster.reaches(obj, "ConfigurationInvalid")
    cluster.serve(zone(), obj)
    stored = stack.stored("OBJECTS")
    assert stored[rootless].headers["Kubedns-Action"] == "moved"
    wanted = {
        "Kubedns-Kind": ENTRY,
        "Kubedns-Name": "default/a.b",
        "Kubedns-Generation": "1",
        "Kubedns-Schema": "1",
    }
    assert wanted.items() <= stored[rooted].headers.items()
    body = msgpack.unpackb(stored[rooted].data)
    assert body["spec"] == obj["spec"]
    assert not {"managedFields", "annotations"} & body["metadata"].keys()
    cluster.delete(obj)
    until(lambda: stack.stored("OBJECTS")[rooted].headers["Kubedns-Action"] == "deleted")


def test_a_missing_zone_is_reported_once_and_nothing_is_written_at_rest(stack, cluster):
    cluster.serve(zone(), entry("web", A=A))
    bad, orphan = entry("bad", A=["nope"]), entry("orphan", zone="later", A=A)
    cluster.apply(bad)
    cluster.reaches(bad, "ConfigurationInvalid")
    writers = stack.watcher, stack.snapshot
    writes = sum(service.metric("kubedns_status_writes_total") for service in writers)
    cluster.apply(orphan)
    assert "has no HostedZone 'later'" in cluster.reaches(orphan, "ConfigurationInvalid")["status"]["message"]
    subject = "default._._._.default._.CoreDNSEntry.orphan"
    until(lambda: b"Invalid" in next(iter(stack.stored("OBJECTS", subject).values())).data)
    sequences = stack.last_sequences()

    # The API server ends this watch after a minute, and it must have had nothing to say.
    version = cluster.call("GET", collection_path(ENTRY))["metadata"]["resourceVersion"]
    started = time.monotonic()
    watch = cluster.kubectl(
        "get", "--raw", f"{collection_path(ENTRY)}?watch=1&resourceVersion={version}&timeoutSeconds=60"
    )
    assert watch.stdout == ""
    assert time.monotonic() - started > 59
    assert sum(service.metric("kubedns_status_writes_total") for service in writers) == writes + 1
    assert stack.last_sequences() == sequences

    cluster.serve(zone("later", "later.test"), orphan)
    assert stack.server.ask("orphan.later.test").values == A


def test_deleting_a_zone_invalidates_its_objects_and_keeps_its_serial(stack, cluster):
    root, nested = zone(serial=2026122501), zone("eu", "eu", parentRef="main")
    shop = entry("shop", zone="eu", A=A)
    cluster.serve(root, nested, shop)
    serial = stack.server.serial()
    assert serial >= 2026122501
    cluster.delete(root)
    cluster.reaches(nested, "InvalidParent")
    cluster.reaches(shop, "ConfigurationInvalid")
    until(lambda: stack.server.ask("shop.eu.ex.test").rcode == "REFUSED")
    until(lambda: stack.restapi.rest_records("shop.eu.ex.test") == 404)
    until(lambda: len(stack.stored("ZONES", "zone.default._.default.HostedZone.main.>")) == 1)
    cluster.serve(zone(), nested, shop)
    assert stack.server.serial() > serial


def test_a_name_moves_between_entries_and_zones_without_a_gap(stack, cluster):
    cluster.serve(zone(), entry("a", "app.eu", A=A))
    with always_answers(stack.server, ["app.eu.ex.test"], A):
        for old, new in [("a", "b"), ("b", "a")] * 10:
            cluster.apply(entry(new, "app.eu", A=A))
            cluster.delete(entry(old))
        waiting = entry("c", "app", zone="eu", A=A)
        cluster.apply(waiting)
        cluster.reaches(waiting, "ConfigurationInvalid")
        cluster.serve(zone("eu", "eu", parentRef="main"), waiting)
        cluster.reaches(entry("a"), "Hidden")


def test_a_zone_changes_between_nested_and_root_without_a_denial(stack, cluster):
    shop = entry("shop", zone="eu", A=A)
    cluster.serve(zone(), zone("eu", "eu", parentRef="main"), shop)
    for spec, root in [(zone("eu", "eu.ex.test"), "eu"), (zone("eu", "eu", parentRef="main"), "main")] * 3:
        cluster.apply(spec)
        rcodes = set()

        def moved(root=root, rcodes=rcodes):
            rcodes.update(stack.server.ask("shop.eu.ex.test").rcode for _ in range(50))
            return cluster.get(shop)["status"].get("rootZone") == root

        until(moved)
        assert rcodes <= {"NOERROR", "SERVFAIL"}
        stack.server.answers("shop.eu.ex.test", A)


def test_objects_that_move_to_a_shard_without_services_are_not_ready(stack, cluster):
    web, foreign = entry("web", A=A), zone("foreign", "foreign.test", class_="other")
    cluster.serve(zone(), web)
    cluster.apply(foreign, zone(runtime="typo"))
    for obj in (zone(), web):
        assert "runtime 'typo'" in cluster.reaches(obj, "Pending")["status"]["message"]
    assert stack.server.ask("web.ex.test").rcode == "REFUSED"
    assert "status" not in cluster.get(foreign)
    cluster.serve(zone(), web)


def test_huge_and_odd_objects_fail_alone(stack, cluster):
    huge, odd = entry("huge", TXT=["x" * 1_100_000]), entry("odd", "😀\x85", A=A)
    for obj in (huge, odd):
        cluster.call("POST", collection_path(ENTRY, "default"), obj)
    no_shard = zone("odd", "odd.test", runtime="é" * 5000)
    cluster.apply(no_shard)
    cluster.serve(zone(), entry("web", A=A))
    until(lambda: "split it" in condition(cluster.get(huge)).get("message", ""))
    until(lambda: condition(cluster.get(odd)).get("message", "").startswith("spec.dnsNames[0]: '😀"))
    assert "spec.runtime" in cluster.reaches(no_shard, "InvalidFieldFormat")["status"]["message"]
    assert stack.watcher.metric("kubedns_bus_restarts_total") == 0


def test_other_writers_keep_their_status_fields_and_ours_are_repaired(stack, cluster):
    (served,) = cluster.serve(zone())
    theirs = {
        "type": "Runtime",
        "status": "True",
        "reason": "X",
        "message": "",
        "lastTransitionTime": "2026-01-01T00:00:00Z",
    }
    patch = {"nameServers": ["lb.cloud.test"], "state": "Ok", "conditions": [theirs]}
    cluster.patch(served, {"status": patch}, "/status")
    until(lambda: stack.server.ask("ex.test", "NS").values == ["lb.cloud.test."])
    repaired = cluster.reaches(served)
    assert (repaired["status"]["state"], condition(repaired, "Runtime")) == ("Ready", theirs)


def test_an_entry_held_by_a_finalizer_is_no_longer_served(stack, cluster):
    web = entry("web", A=A)
    web["metadata"]["finalizers"] = ["ex.test/hold"]
    cluster.serve(zone(), web)
    cluster.delete(web)
    cluster.reaches(web, "Deleting")
    stack.server.answers("web.ex.test", [])
    cluster.patch(web, {"metadata": {"finalizers": None}})
    assert Key.of(web) not in map(Key.of, cluster.all())
