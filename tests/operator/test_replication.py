"""Replication between two real API servers. `rig.other` is the source, and `rig.dataplane` the target."""

import pytest

from kubedns.local.broker import Broker
from kubedns_common.api.generated import unique_name
from kubedns_common.api.keys import ENTRY, GROUP, ZONE, Key
from kubedns_common.kube.resources import Ref, collection_path
from kubedns_replicator.backlog import BUSY
from tests.operator.replication import NO_DATAPLANE, replica_namespace, start_target
from tests.support import hosts, objects
from tests.support.cluster import Cluster
from tests.support.objects import condition
from tests.support.proxy import Proxy
from tests.support.stack import paused
from tests.support.waiting import until

A, B, C = ["192.0.2.1"], ["192.0.2.2"], ["192.0.2.3"]


def replica(obj, source="source"):
    ref = Ref.of(obj)
    return ref._replace(namespace=replica_namespace(ref.namespace, source).name)


def is_going(cluster, ref):
    """Return whether the object is gone or being deleted."""
    obj = cluster.read(ref)
    return obj is None or "deletionTimestamp" in obj["metadata"]


def names_of(manifests):
    return {obj["metadata"]["name"] for obj in manifests}


def at_rest(service):
    """Wait until no reconcile is due, and return how many were done."""
    until(lambda: not service.metric("kubedns_queue_depth"))
    return service.metric("kubedns_queue_done_total", queue="replicate")


@pytest.fixture
def second_broker(tmp_path):
    (tmp_path / "second").mkdir()
    broker = Broker(tmp_path / "second")
    broker.start()
    yield broker
    broker.stop()


def test_an_entry_of_the_source_is_served_by_the_target_with_a_broker_on_each_side(rig, second_broker):
    source, target = rig.other, rig.dataplane
    start_target(rig)
    rig.add("watcher", rig.source_flag, broker=second_broker, env=NO_DATAPLANE)
    rig.add_replicator(broker=second_broker)
    rest = rig.add("restapi", "--cluster-id=source", "--slave-mode", broker=second_broker, rest=True)
    web = rig.entry("web", A=A)
    web["metadata"] |= {
        "labels": {"team": "shop", "claimed.internal.apis.kcp.io/x": "y"},
        "annotations": {"note": "kept", "kcp.io/cluster": "elsewhere"},
        "finalizers": ["example.org/theirs"],
    }
    zone, nested = rig.zone(), rig.zone("eu", "eu", parentRef="main")
    deep = rig.entry("deep", zone="eu", A=A)
    *_, found = source.serve(zone, nested, deep, web)
    assert rig.server.ask("web.ex.test").values == rig.server.ask("deep.eu.ex.test").values == A
    assert found["metadata"]["finalizers"] == ["example.org/theirs", f"{GROUP}/replication.corednsentry"]
    metadata = target.read(replica(web))["metadata"]
    assert (metadata["labels"], metadata.get("finalizers")) == ({"team": "shop"}, None)
    annotations = {
        "note": "kept",
        f"{GROUP}/replication": "source",
        "cross-cluster.io/owner-id": f"source/{GROUP}/CoreDNSEntry/{rig.namespace}/web",
    }
    assert annotations.items() <= metadata["annotations"].items()
    assert "kcp.io/cluster" not in metadata["annotations"]
    until(lambda: A[0] in str(rest.get(f"/api/v1/zones/source/{rig.namespace}/main/web.ex.test")))

    alias = rig.entry("alias", CNAME="gone.ex.test")
    source.apply(alias)
    summary = {"names": "alias", "types": "CNAME", "warnings": 1}
    until(lambda: source.get(alias).get("status", {}).get("summary") == summary)
    source.apply(rig.entry("alias", zone="mian", CNAME="other.test"))
    status = source.reaches(alias, "ConfigurationInvalid")["status"]
    assert (status["acceptedSpec"], status["acceptedGeneration"]) == (alias["spec"], 1)
    assert rig.server.ask("alias.ex.test", "CNAME").values == ["gone.ex.test."]
    source.delete(alias)

    # Drift is repaired. It also takes the replica's generation ahead of the source's.
    target.call("DELETE", replica(deep).path)
    for _ in range(2):
        target.patch(
            target.read(replica(web)), {"spec": {"A": B, "TTL": 5}, "metadata": {"labels": {"x": "y"}}}
        )
        until(lambda: target.read(replica(web))["spec"] == web["spec"])
    assert target.read(replica(web))["metadata"]["labels"] == {"team": "shop"}
    until(lambda: target.read(replica(deep)))
    target.reaches(target.read(replica(web)))
    source.reaches(web)

    wait = "wait", "--for=condition=Ready", f"--namespace={rig.namespace}", "corednsentry/web"
    with paused(rig.snapshot):
        source.patch(web, {"spec": {"A": B}})
        until(lambda: target.read(replica(web))["spec"]["A"] == B)
        assert source.kubectl(*wait, "--timeout=1s").returncode == 1
    assert source.kubectl(*wait, "--timeout=60s").returncode == 0
    assert rig.server.ask("web.ex.test").values == B

    # A broken chain: the zone is copied, and its entry is not.
    source.delete(zone)
    assert source.reaches(nested, "InvalidParent")["status"]["state"] == "Problem"
    assert source.reaches(deep, "ConfigurationInvalid")["status"]["state"] == "Problem"
    until(lambda: [Ref.of(obj) for obj in target.all()] == [replica(nested)])
    until(lambda: not source.get(deep)["metadata"].get("finalizers"))
    source.serve(zone)
    source.reaches(deep)
    assert rig.server.ask("deep.eu.ex.test").values == A

    source.patch(web, {"metadata": {"finalizers": None}})
    source.delete(*source.all())
    until(
        lambda: not source.all() and not target.all() and is_going(target, replica_namespace(rig.namespace))
    )


def test_one_target_namespace_with_classes_and_colliding_names(rig):
    source, target = rig.other, rig.dataplane
    rig.add_watcher(rig.source_flag)
    flags = "--class=gold", "--runtime=eu", "--target-class=served", f"--target-namespace={rig.namespace}"
    rig.add_snapshot("--class=served", "--runtime=eu")
    server = rig.add_server("--class=served", "--runtime=eu")
    rig.add_deployer("--class=served", "--runtime=eu", "--placement=shared")
    replicator = rig.add_replicator(*flags)
    chosen = {"class_": "gold", "runtime": "eu"}
    source.apply(
        rig.zone("silver", "silver.test", class_="silver", runtime="eu"),
        rig.zone("us", "us.test", class_="gold", runtime="us"),
    )
    # a-b in c and a in b-c have one name in the Go operator's scheme.
    first = objects.zone("a-b", "one.test", "c", **chosen)
    second = objects.zone("a", "two.test", "b-c", **chosen)
    nested = objects.zone("eu", "eu", "b-c", parentRef="a")
    source.serve(first, objects.entry("x-b", "www", "a-b", "c", A=A))
    *_, entry = source.serve(second, nested, objects.entry("x", "www", "eu", "b-c", A=B))
    assert server.ask("www.one.test").values == A
    assert server.ask("www.eu.two.test").values == B
    assert server.ask("www.eu.one.test").values == []
    assert entry["status"]["rootZone"] == "a"
    assert source.get(nested)["status"]["acceptedSpec"]["parentRef"] == "a"
    until(lambda: source.get(first)["status"].get("observed") == {"class": "gold", "runtime": "eu"})
    ref = Ref("HostedZone", rig.namespace, unique_name(["a-b", "c"], "source", 253, "replica"))
    assert (target.read(ref)["spec"]["class"], len(target.all())) == ("served", 5)

    until(lambda: all(condition(obj, "Runtime") for obj in target.all([ZONE])))  # the deployer's last write

    def versions():
        return {Key.of(obj): obj["metadata"]["resourceVersion"] for obj in (*target.all(), source.get(entry))}

    before = versions()
    replicator.stop()
    replicator = rig.add_replicator(*flags).wait()
    until(lambda: at_rest(replicator) >= 5)
    assert versions() == before

    source.patch(second, {"spec": {"runtime": "us"}})
    until(lambda: len(target.all()) == 2 and not source.get(entry)["metadata"].get("finalizers"))
    source.reaches(entry, "Pending")
    source.delete(*source.all())
    until(lambda: not source.all() and not target.all())
    assert not is_going(target, Ref("Namespace", "", rig.namespace))


def test_what_is_not_replicated_is_neither_served_nor_ready(rig):
    source, target = rig.other, rig.dataplane
    start_target(rig, rig.source_flag)
    rig.add_replicator()
    typo = rig.zone("typo", "typo.test", class_="gold_1")
    source.apply(typo)
    zone = rig.zone()
    web = rig.entry("web", A=A)
    source.serve(zone, web, rig.entry("stays", A=A))
    source.reaches(typo, "InvalidFieldFormat")
    source.patch(zone, {"spec": {"class": "gold_1", "domainNames": ["new.test"]}})
    assert "spec.class" in source.reaches(zone, "ReplicationFailed")["status"]["message"]
    assert rig.server.ask("stays.ex.test").values == A and not target.read(replica(typo))

    source.patch(web, {"metadata": {"annotations": {f"{GROUP}/replication": "elsewhere"}}})
    source.reaches(web, "Pending")
    assert not target.read(replica(web))


def test_a_source_whose_uid_cannot_be_read_leaves_marked_replicas_alone(rig):
    source, target, proxy = rig.other, rig.dataplane, Proxy(rig.other.plane)
    rig.add_watcher(rig.source_flag)
    through = source.kubeconfig(rig.directory / "proxied", server=proxy.url)
    replicator = rig.add_replicator(f"--source-kubeconfig={through}")
    zone = rig.zone()
    doomed = rig.zone("doomed", "doomed.test")
    source.apply(zone, doomed)
    until(lambda: len(target.all()) == 2)
    before = target.all()
    replicator.kill()
    proxy.fail = lambda request: 403 if request.path.endswith("/kube-system") else None
    source.delete(doomed)
    replicator.start()
    assert "kube-system" in source.reaches(zone, "ReplicationFailed")["status"]["message"]
    assert target.all() == before
    proxy.fail = lambda request: None
    until(lambda: len(target.all()) == len(source.all()) == 1 and not condition(source.get(zone)))
    proxy.close()


def test_a_bulk_load_gets_its_finalizers_last_and_leaks_nothing_meanwhile(rig):
    source, target = rig.other, rig.dataplane
    watcher = rig.add_watcher(rig.source_flag)
    entries = [rig.entry(f"n{n}", A=A) for n in range(BUSY + 100)]
    replicator = rig.add_replicator()
    source.apply(rig.zone())
    until(target.all)
    replicator.kill()
    source.apply(*entries)
    until(lambda: watcher.metric("kubedns_objects_published_total", action="added") > len(entries))
    replicator.start()
    until(lambda: len(target.all()) > 20)
    replicator.kill()
    copied = names_of(target.all())
    unheld = next(
        obj
        for obj in source.all()
        if obj["metadata"]["name"] in copied and "finalizers" not in obj["metadata"]
    )
    source.delete(unheld)
    replicator.start()
    until(lambda: all("finalizers" in obj["metadata"] for obj in source.all()), 90)
    names = names_of(source.all())
    until(lambda: names_of(target.all()) == names)
    assert len(names) == len(entries)


def test_a_killed_replicator_and_a_target_that_is_down_only_delay(rig):
    source, target, proxy = rig.other, rig.dataplane, Proxy(rig.dataplane.plane)
    start_target(rig, rig.source_flag)
    through = f"--target-kubeconfig={target.kubeconfig(rig.directory / 'proxied', server=proxy.url)}"
    entries = [rig.entry(f"n{n}", A=A) for n in range(40)]
    source.apply(rig.zone(), *entries)

    def killed_at(method, count):
        """Kill a replicator after that many requests, with others in flight, and count the replicas."""
        seen, before = [], len(target.all())

        def fail_after_count(request):
            if request.method != method:
                return None
            seen.append(request.path)
            return 503 if len(seen) > count else None

        proxy.fail = fail_after_count
        replicator = rig.add_replicator(through)
        # The proxy counts a request before it passes it on, and drops it when its client dies.
        until(lambda: len(seen) > count and len(target.all()) != before)
        replicator.kill()
        replicas = len(target.all())
        proxy.fail = lambda request: None
        return replicas

    assert 0 < killed_at("POST", 15) < 41
    # While it is down: one goes the usual way, one by force, and one loses its zone.
    source.delete(entries[0])
    source.patch(entries[1], {"metadata": {"finalizers": None}})
    source.delete(entries[1])
    source.patch(entries[2], {"spec": {"zoneRef": "nope"}})
    replicator = rig.add_replicator(through)
    for entry in entries[3:]:
        source.reaches(entry)
    until(lambda: names_of(target.all()) == {"main"} | names_of(entries[3:]))
    until(lambda: not source.read(Ref.of(entries[0])))
    until(lambda: not source.get(entries[2])["metadata"].get("finalizers"))

    proxy.fail = lambda request: 503 if "leases" not in request.path else None
    proxy.cut()
    late = rig.entry("late", A=A)
    source.apply(late)
    source.delete(entries[3])
    until(lambda: replicator.metric("kubedns_queue_errors_total", queue="replicate") > 5)
    assert source.read(Ref.of(entries[3])) and not condition(source.get(late))
    assert rig.server.ask("n3.ex.test").values == A
    proxy.fail = lambda request: 403 if request.method == "POST" else None
    assert "the target refuses" in source.reaches(late, "ReplicationFailed")["status"]["message"]
    proxy.fail = lambda request: None
    source.reaches(late)
    until(lambda: not source.read(Ref.of(entries[3])))

    replicator.kill()
    source.delete(*source.all())
    assert 0 < killed_at("DELETE", 15) < 38
    rig.add_replicator(through)
    until(
        lambda: not source.all() and not target.all() and is_going(target, replica_namespace(rig.namespace))
    )
    proxy.close()


def test_only_its_own_empty_namespaces_are_removed(rig):
    source, target = rig.other, rig.dataplane
    rig.add_watcher(rig.source_flag)
    names = made, used, given = [f"{rig.namespace}-{name}" for name in ("made", "used", "given")]
    target.call("POST", collection_path("Namespace"), replica_namespace(given).manifest())
    theirs = objects.zone(namespace=replica_namespace(given).name, domains="theirs.test")
    target.apply(theirs)
    replicator = rig.add_replicator()
    source.apply(*(objects.zone(namespace=name) for name in names))
    until(lambda: len(target.all()) == 4)
    assert target.get(theirs)["spec"]["domainNames"] == ["theirs.test"]  # the replica took another name
    note = Ref("ConfigMap", replica_namespace(used).name, "note")
    target.call("POST", collection_path(note.kind, note.namespace), note.manifest())

    target.delete(theirs)
    source.delete(*source.all())
    until(lambda: not source.all() and is_going(target, replica_namespace(made)))
    until(
        lambda: (
            replicator.metric("kubedns_queue_done_total", queue="namespaces")
            and not replicator.metric("kubedns_queue_depth")
        )
    )
    assert [is_going(target, replica_namespace(name)) for name in (used, given)] == [False, False]
    replicator.kill()
    target.call("DELETE", note.path)
    rig.add_replicator()
    until(lambda: is_going(target, replica_namespace(used)))
    again = objects.zone(namespace=used)
    source.apply(again)  # it waits until the namespace is gone
    until(lambda: target.read(replica(again)), timeout=60)
    assert not is_going(target, replica_namespace(given))


def test_nothing_loops_and_two_sources_stay_apart(rig, third, second_broker):
    one, two, target = rig.other, Cluster(third), rig.dataplane
    rig.add_watcher(rig.source_flag)
    first = rig.add_replicator()
    back = f"--source-kubeconfig={target.plane.kubeconfig}", "--source-kubeconfig-identity=default"
    backwards = rig.add("replicator", *back, f"--target-kubeconfig={one.plane.kubeconfig}")
    twin = f"--source-kubeconfig={third.kubeconfig}"
    rig.add("watcher", twin, broker=second_broker, env=NO_DATAPLANE)
    one.apply(rig.zone(domains="one.test"))
    two.apply(rig.zone(domains="two.test"))
    zone = rig.zone()
    ref = replica(zone)
    until(lambda: target.read(ref))
    own = rig.zone("own", "own.test")
    target.apply(objects.entry("local", namespace=ref.namespace, A=A), own)
    until(lambda: one.read(replica(own, "default")))
    at_rest(backwards)
    at_rest(first)
    assert (len(one.all()), len(target.all())) == (2, 3)

    # The second source is given the identity of the first by mistake.
    only = rig.zone("only", "only.test")
    one.apply(only)
    until(lambda: target.read(replica(only)))
    first.stop()
    mistaken = rig.add_replicator(twin, broker=second_broker)
    assert "its own identity" in two.reaches(zone, "ReplicationFailed")["status"]["message"]
    two.delete(zone)
    until(lambda: not two.all())
    at_rest(mistaken)
    assert target.read(ref)["spec"]["domainNames"] == ["one.test"] and target.read(replica(only))
    mistaken.stop()

    named = twin, "--source-kubeconfig-identity=two"
    rig.add("watcher", *named, env=NO_DATAPLANE)
    rig.add_replicator(*named)
    two.apply(rig.zone(domains="two.test"))
    assert until(lambda: target.read(replica(zone, "two")))["spec"]["domainNames"] == ["two.test"]
    assert target.read(ref)["spec"]["domainNames"] == ["one.test"]
    rig.kill_services()
    two.clear()


@pytest.mark.parametrize("one_namespace", [False, True])
def test_grants_hold_for_the_namespaces_of_the_source(rig, one_namespace):
    source, target = rig.other, rig.dataplane
    start_target(rig)
    rig.add_watcher(rig.source_flag)
    flags = [f"--target-namespace={rig.namespace}"] if one_namespace else []
    rig.add_replicator(*flags)
    shop, path = f"{rig.namespace}-shop", f"{rig.namespace}/main"
    root = rig.zone(grants=[objects.grant("*", "{namespace}")])
    web = objects.granted("web", shop, shop, path, A=A)
    *_, found = source.serve(root, web)
    assert (found["status"]["acceptedSpec"], found["status"]["rootZone"]) == (web["spec"], "main")
    assert rig.server.ask(f"{shop}.ex.test").values == A

    source.apply(rig.zone("gold", "gold.test", class_="gold", grants=[objects.grant("*")]))
    skipped = objects.granted("skipped", "a.gold.test.", shop, f"{rig.namespace}/gold", A=A)
    source.apply(skipped)
    greedy = objects.granted("greedy", "www", shop, path, A=A)
    source.apply(greedy)
    assert f"not granted to namespace {shop};" in source.reaches(greedy, "NotGranted")["status"]["message"]
    assert source.get(skipped)["metadata"].get("finalizers") is None

    (copy,) = target.all([ZONE])
    local = objects.granted(
        "local", "default", "default", "{namespace}/{name}".format(**copy["metadata"]), A=B
    )
    target.apply(local)
    target.reaches(local, "ConfigurationInvalid")
    target.delete(local)

    source.serve(rig.zone())
    assert rig.server.ask(f"{shop}.ex.test").values == []
    until(lambda: len(target.all()) == 1 and not source.get(web)["metadata"].get("finalizers"))


def test_a_replica_follows_a_gateway_before_the_source_has_stored_the_move(rig):
    """Only a watcher that serves its cluster follows Gateways, so here the dataplane is the source."""
    source, target = rig.dataplane, rig.other
    admin = f"--kubeconfig={source.plane.kubeconfig}"
    attached = hosts.route("web", ["web.ex.test"], ["edge"], rig.namespace)

    def put(obj):
        hosts.write_spec(source, obj)
        hosts.write_status(source, obj)

    def addresses(cluster):
        return [obj["spec"]["A"] for obj in cluster.all([ENTRY])]

    hosts.install_gateway_crds(source)
    try:
        rig.add_watcher(kubeconfig=source.plane.kubeconfig)
        generator = rig.add("entry-generator", admin, "--identity=test")
        source.apply(rig.zone(sources={"hosts": {}}))
        put(hosts.gateway("edge", [hosts.listener()], A, rig.namespace))
        put(attached)
        until(lambda: addresses(source) == [A])
        generator.kill()
        put(hosts.gateway("edge", [hosts.listener()], B, rig.namespace))

        back = f"--source-kubeconfig={source.plane.kubeconfig}", "--source-kubeconfig-identity=default"
        rig.add("replicator", *back, f"--target-kubeconfig={target.plane.kubeconfig}")
        until(lambda: addresses(target) == [B])
        assert addresses(source) == [A]
        put(hosts.gateway("edge", [hosts.listener()], C, rig.namespace))
        until(lambda: addresses(target) == [C])

        generator.start()
        until(lambda: addresses(source) == [C])
        source.call("DELETE", hosts.path_of(attached))
        until(lambda: not addresses(source) and not addresses(target))
    finally:
        hosts.remove_gateway_crds(source)
