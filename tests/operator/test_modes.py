"""Every mode, from the zone to a server that answers, and back to nothing."""

import base64

import pytest
import yaml

from kubedns.local import web
from kubedns_common.api.generated import OWNER, pod_leases, unique_name
from kubedns_common.api.keys import Key
from kubedns_common.kube.resources import Ref, collection_path
from tests.support import node
from tests.support.checker import always_answers
from tests.support.cluster import Cluster
from tests.support.objects import condition
from tests.support.steering import resolved, target
from tests.support.waiting import until

A, B = ["192.0.2.1"], ["192.0.2.2"]
FINALIZER = "coredns.mandelsoft.org/hostedzone"


def as_user(cluster, token):
    user = Cluster(cluster.plane)
    user.bearer = token
    return user


@pytest.mark.parametrize("mode", ["bus", "dataplane"])
@pytest.mark.parametrize("topology", ["vanilla", "distinguished", "single namespace", "shadow namespaces"])
def test_mode(rig, topology, mode):
    flags = [f"--server-mode={mode}"]
    if "namespace" in topology:
        rig.separate()
    if topology in ("distinguished", "single namespace"):
        flags.append("--runtime-namespace=servers")
    rig.operate(*flags)
    zone, nested = rig.zone(), rig.zone("eu", "eu", parentRef="main")
    entry = rig.entry("web", A=A)
    rig.dataplane.apply(zone, nested, entry)

    deployment = the_workload_is_named_and_owned_as_its_topology_says(rig, zone, topology)
    pod = a_pod_and_a_balancer_make_the_zones_ready(rig, zone, nested)
    an_edit_needs_no_new_pod(rig, zone, entry, pod, deployment)
    if (mode, topology) == ("dataplane", "vanilla"):
        the_pod_follows_the_status_of_targets_and_says_what_it_lacks(rig, pod)
    if mode == "dataplane":
        the_pod_may_only_read_its_namespace(rig, zone, entry, topology)
    a_deleted_zone_leaves_nothing(rig, zone, topology)


def shadow_namespace(rig):
    return unique_name([rig.namespace], "default", 63)


def the_workload_is_named_and_owned_as_its_topology_says(rig, zone, topology):
    ns, ref, shadow = rig.namespace, rig.ref(zone), shadow_namespace(rig)
    if topology == "vanilla":
        site = ns, "dns-service-main"
    elif topology == "shadow namespaces":
        site = shadow, unique_name(["main"], "default", 253)
    else:
        site = "servers", unique_name([ns, "main"], "default", 253)
    assert (ref.namespace, ref.name) == site
    deployment = rig.runtime.read(ref)
    mark = ("default/" if "namespace" in topology else "") + f"coredns.mandelsoft.org/HostedZone/{ns}/main"
    assert deployment["metadata"]["annotations"].get(OWNER) == (None if topology == "vanilla" else mark)
    assert ("ownerReferences" in deployment["metadata"]) == (topology == "vanilla")
    assert rig.dataplane.get(zone)["metadata"]["finalizers"] == [FINALIZER]
    until(lambda: "waiting for a ready pod" in rig.status(zone).get("message", ""))
    assert rig.status(zone)["state"] == "Pending"
    assert rig.status(zone)["observed"] == {"class": "", "runtime": ""}
    return deployment


def a_pod_and_a_balancer_make_the_zones_ready(rig, zone, nested):
    pod = rig.run_pod(zone).wait()
    pod.answers("web.ex.test", A)  # the zone's first version may lack the entry
    assert pod.ask("web.ex.test", tcp=True).values == A
    rig.reaches(zone, "Runtime", "RuntimeAvailable", pods=True)
    node.report_balancer(rig.runtime, rig.ref(zone, "Service"), {"hostname": "lb.cloud.test"})
    until(lambda: [rig.status(each).get("state") for each in (zone, nested)] == ["Ready"] * 2)
    until(lambda: pod.ask("eu.ex.test", "NS").values == ["lb.cloud.test."])
    assert pod.ask("ex.test", "SOA").values[0].startswith("lb.cloud.test. ")
    assert rig.status(nested)["nameServers"] == rig.status(zone)["nameServers"] == ["lb.cloud.test"]
    return pod


def an_edit_needs_no_new_pod(rig, zone, entry, pod, deployment):
    rig.dataplane.serve(entry | {"spec": entry["spec"] | {"A": B}})
    assert (pod.ask("web.ex.test").values, pod.serial()) == (B, rig.status(zone)["serial"])
    assert rig.runtime.read(rig.ref(zone))["metadata"]["generation"] == deployment["metadata"]["generation"]


def the_pod_follows_the_status_of_targets_and_says_what_it_lacks(rig, pod):
    targets = [target("lb", alias="lb.example.net."), target("standby", A[0], priority=1)]
    steered = rig.entry("steered", targets=targets)
    rig.dataplane.apply(steered)
    assert "waiting for the health-checker" in rig.dataplane.reaches(steered, "Pending")["status"]["message"]
    pod.answers("steered.ex.test", A)
    rig.dataplane.patch(steered, {"status": {"resolved": [resolved("lb", B[0])]}}, "/status")
    rig.dataplane.reaches(steered)
    assert pod.ask("steered.ex.test").values == B


def the_pod_may_only_read_its_namespace(rig, zone, entry, topology):
    ns, ref, shadow = rig.namespace, rig.ref(zone), shadow_namespace(rig)
    if topology == "vanilla":
        token = (rig.directory / "pod/account/token").read_text()
    else:
        token = (rig.directory / "pod/secret-volume/token").read_text()
        assert rig.runtime.read(
            Ref("Secret", ref.namespace, "dns-service" if "shadow" in topology else shadow)
        )
    user = as_user(rig.dataplane, token)
    asked = [
        ("CoreDNSEntry", ns),
        ("CoreDNSEntry", "default"),
        ("HostedZone", ""),
        ("Secret", ns),
        ("Lease", ns),
    ]
    assert [user.request("GET", collection_path(*each))[0] for each in asked] == [200, 403, 403, 403, 403]
    assert user.request("DELETE", Ref.of(entry).path)[0] == 403
    assert token not in rig.logs()


def a_deleted_zone_leaves_nothing(rig, zone, topology):
    ns, shadow = rig.namespace, shadow_namespace(rig)
    rig.dataplane.delete(zone)
    rig.gone(zone)
    assert rig.generated() == []
    assert rig.dataplane.call("GET", collection_path("Lease", ns))["items"] == []
    if "shadow" in topology:
        until(lambda: rig.runtime.read(Ref("Namespace", "", shadow)) is None)
    elif topology != "vanilla":
        assert rig.runtime.read(Ref("Namespace", "", "servers"))["status"]["phase"] == "Active"


def test_shared_placement_makes_no_workload_and_takes_away_former_ones(rig):
    rig.operate(placement="shared")
    pool = rig.add_server()
    zone = rig.zone()
    rig.dataplane.serve(zone, rig.entry("web", A=A))
    rig.reaches(zone, "Runtime", "RuntimeAvailable")
    assert rig.status(zone)["state"] == "Ready"
    assert pool.ask("web.ex.test").values == A
    assert rig.generated() == []
    rig.redeploy()
    rig.ref(zone, "PodDisruptionBudget")
    rig.redeploy("--placement=shared")
    until(lambda: not rig.generated())


def test_dataplane_pods_go_on_without_the_operator_and_the_broker(rig):
    rig.operate("--server-mode=dataplane", "--runtime-namespace=servers", "--namespace-quota=64Mi")
    zone = rig.zone(nameServers=["ns.other.test"])
    rig.dataplane.apply(zone, rig.entry("keep", A=A))
    first = rig.run_pod(zone, "first").wait()
    assert "--namespace-quota=64Mi" in first.argv
    until(lambda: first.metric("kubedns_leader"))
    second = rig.run_pod(zone, "second").wait()
    rig.reaches(zone, "Runtime", "RuntimeAvailable", pods=True)
    until(lambda: rig.status(zone).get("state") == "Ready")
    for name in pod_leases(Key.of(zone)):
        lease = Ref("Lease", rig.namespace, name)
        rig.dataplane.call("DELETE", lease.path)
        until(lambda lease=lease: rig.dataplane.read(lease))
    until(lambda: first.metric("kubedns_leader") + second.metric("kubedns_leader") == 1)
    if second.metric("kubedns_leader"):
        first, second = second, first
    writes = rig.snapshot.metric("kubedns_status_writes_total")
    rig.dataplane.serve(rig.entry("web", A=A))
    assert rig.snapshot.metric("kubedns_status_writes_total") == writes

    for service in (rig.watcher, rig.snapshot, rig.deployer, rig.provider, rig.broker):
        service.stop()
    with always_answers(second, ["keep.ex.test"], A):
        typo = rig.entry("keep", A=["192.0.2.300"])
        rig.dataplane.apply(typo)
        rig.dataplane.reaches(typo, "ConfigurationInvalid")
        for n in range(10):
            rig.dataplane.serve(rig.entry("web", A=[f"192.0.2.{n}"]))
            assert {(pod.ask("web.ex.test").values[0], pod.serial()) for pod in (first, second)} == {
                (f"192.0.2.{n}", rig.status(zone)["serial"])
            }
        first.kill()
        rig.dataplane.serve(rig.entry("web", A=B))
    assert second.metric("kubedns_leader") == 1

    # Restarted with a token that opens nothing, it answers from its volume.
    second.kill()
    config = second.log_file.parent / "secret-volume/kubeconfig"
    config.write_text(config.read_text().replace('"token": "', '"token": "x'))
    second.start()
    assert second.wait().ask("web.ex.test").values == B

    second.kill()
    for service in (rig.broker, rig.watcher, rig.snapshot, rig.deployer):
        service.start()
    rig.reaches(zone, "Runtime", "RuntimeUnavailable", pods=False)
    rig.dataplane.reaches(rig.entry("web"), "Pending")


def test_the_token_is_kept_current_and_shared_until_the_last_zone_goes(rig):
    rig.separate()
    rig.operate("--server-mode=dataplane", provider=None)
    zones = rig.zone(), rig.zone("second", "second.test")
    nested = rig.zone("eu", "eu", parentRef="main")
    rig.dataplane.apply(*zones, nested)
    first, second = (rig.ref(zone) for zone in zones)
    copy, source = Ref("Secret", first.namespace, "dns-service"), Ref("Secret", rig.namespace, "dns-service")

    def token():
        data = (rig.runtime.read(copy) or {}).get("data", {})
        return data and yaml.safe_load(base64.b64decode(data["kubeconfig"]))["users"][0]["user"]["token"]

    def template(ref):
        return rig.runtime.read(ref)["spec"]["template"]

    old, before = token(), template(second)
    rig.dataplane.call("DELETE", source.path)
    until(lambda: token() != old and template(second) != before)
    rig.runtime.call("DELETE", copy.path)
    rig.dataplane.call("DELETE", Ref("Role", rig.namespace, "dns-service").path)
    until(token)
    rig.dataplane.delete(nested, zones[0])
    rig.gone(zones[0])
    hosted_zones = collection_path("HostedZone", rig.namespace)
    until(lambda: as_user(rig.dataplane, token()).request("GET", hosted_zones)[0] == 200)
    assert rig.runtime.read(first) is None
    assert rig.runtime.read(second)

    rig.redeploy("--server-mode=bus")
    rig.reaches(zones[1], "Runtime", "RuntimeAvailable", pods=True)
    kinds_of_bus_mode = {"Deployment", "Service", "PodDisruptionBudget", "ServiceAccount"}
    until(lambda: {ref.kind for ref in rig.generated()} == kinds_of_bus_mode)


def test_invalid_objects_and_a_whole_namespace_can_be_deleted(rig):
    rig.operate(
        "--server-mode=dataplane", "--runtime-namespace=servers", provider=["--exposed-ips=192.0.2.9"]
    )
    zones = rig.zone(nameServers=["ns.ex.test"]), rig.zone("second", "second.test")
    rig.dataplane.apply(*zones, rig.entry("web", A=A))
    pod = rig.run_pod(zones[0]).wait()
    rig.ref(zones[1])
    bad = rig.entry("web", A=["nope"])
    rig.dataplane.apply(bad, rig.zone("second", "second.test", email="nope"))
    rig.dataplane.reaches(bad, "ConfigurationInvalid")
    rig.dataplane.delete(bad, zones[1])
    rig.gone(zones[1])
    pod.answers("web.ex.test", [])
    namespace = Ref("Namespace", "", rig.namespace)
    rig.dataplane.call("DELETE", namespace.path)
    until(lambda: rig.dataplane.read(namespace) is None, timeout=60)
    assert rig.generated() == []


def test_a_pod_drains_on_sigterm(rig):
    rig.operate(provider=None)
    zone = rig.zone()
    rig.dataplane.apply(zone, rig.entry("web", A=A))
    pod = rig.run_pod(zone).wait()
    pod.answers("web.ex.test", A)
    pod._child.terminate()
    until(lambda: web.request(pod.probes, "/readyz").status == 503)
    assert pod.ask("web.ex.test").values == A
    until(lambda: not pod.running)
    assert (pod.returncode, condition(rig.dataplane.get(zone), "Runtime")["status"]) == (0, "False")
