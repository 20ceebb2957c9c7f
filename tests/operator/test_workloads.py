"""Drift, ownership, upgrades and exposure."""

import re

from kubedns_common.api.generated import OWNER, unique_name
from kubedns_common.kube.client import APPLY, JSON_PATCH, MERGE
from kubedns_common.kube.resources import Ref, collection_path
from tests.support import node, objects
from tests.support.stack import paused
from tests.support.waiting import until

MANAGER = "coredns.mandelsoft.org/hostedzone"
GARDENER_NAMES = {"dns.gardener.cloud/dnsnames": "main.cloud.test"}


def writes(cluster):
    """Return the API server's count of the requests that could change a zone or a generated object."""
    lines = cluster.kubectl("get", "--raw", "/metrics").stdout.splitlines()
    ours = 'resource="(deployments|services|poddisruption|serviceaccounts|secrets|role|hostedzones|coredns)'
    changes = [line for line in lines if line.startswith("apiserver_request_total") and re.search(ours, line)]
    return sum(
        float(line.rpartition(" ")[2]) for line in changes if not re.search('verb="(GET|LIST|WATCH)"', line)
    )


def ports(rig, ref):
    service = rig.runtime.read(ref)
    if service is None:
        return []
    return [(port["protocol"], port["port"]) for port in service["spec"]["ports"]]


def test_the_workload_is_fit_for_production_and_a_second_reconcile_writes_nothing(rig):
    rig.dataplane.request(
        "POST",
        collection_path("Namespace"),
        {"metadata": {"name": "strict", "labels": {"pod-security.kubernetes.io/enforce": "restricted"}}},
    )
    flags = (
        "--server-mode=dataplane",
        "--runtime-namespace=strict",
        "--image=registry.test/dns:1",
        "--requests=cpu=0.5",
        "--limits=memory=0.25Gi",
    )
    rig.operate(*flags, provider=["--exposed-ips=192.0.2.9"])
    zone, nested = rig.zone(nameServers=["ns.ex.test"]), rig.zone("eu", "eu", parentRef="main")
    rig.dataplane.apply(zone, nested)
    rig.run_pod(zone)
    rig.reaches(zone, "Runtime", "RuntimeAvailable", pods=True)  # so its pods pass the restricted profile
    spec = rig.runtime.read(rig.ref(zone))["spec"]
    (container,) = spec["template"]["spec"]["containers"]
    assert (spec["replicas"], container["image"]) == (2, "registry.test/dns:1")
    assert container["resources"] == {"requests": {"cpu": "500m"}, "limits": {"memory": "256Mi"}}
    assert container["securityContext"]["readOnlyRootFilesystem"]
    assert rig.runtime.read(rig.ref(zone, "PodDisruptionBudget"))["spec"]["selector"] == spec["selector"]
    until(lambda: [obj.get("status", {}).get("state") for obj in rig.dataplane.all()] == ["Ready"] * 3)
    rig.reaches(nested, "Runtime", "RuntimeAvailable")  # it is Ready while RuntimeDeploying too
    # Emptying a namespace that an earlier test has deleted counts as writes.
    until(lambda: all(each["status"]["phase"] == "Active" for each in rig.dataplane.all(["Namespace"])))

    before = writes(rig.dataplane)
    for service in (rig.deployer, rig.provider):
        service.stop()
        service.start()
    for service in (rig.deployer, rig.provider):
        until(lambda service=service: service.wait().metric("kubedns_queue_done_total") >= 2)
        until(lambda service=service: not service.metric("kubedns_queue_depth"))
    assert writes(rig.dataplane) == before


def test_drift_is_repaired_and_the_fields_of_others_stay(rig):
    rig.operate(provider=None)
    zone = rig.zone()
    rig.dataplane.apply(zone)
    deployment, service = rig.ref(zone), rig.ref(zone, "Service")
    rig.ref(zone, "PodDisruptionBudget")
    wanted = rig.runtime.read(deployment)["spec"]
    edit = {
        "metadata": {"annotations": {"theirs": "kept"}, "labels": {"target": None}, "ownerReferences": None},
        "spec": {"replicas": 5, "paused": True},
    }
    rig.runtime.call("PATCH", deployment.path, edit, MERGE)
    rig.runtime.kubectl(
        "-n", rig.namespace, "set", "image", f"deployment/{deployment.name}", "dns-container=other"
    )
    until(lambda: rig.runtime.read(deployment)["spec"] == wanted)
    metadata = rig.runtime.read(deployment)["metadata"]
    assert metadata["annotations"]["theirs"] == "kept"
    assert metadata["labels"]["target"] == "runtime"
    assert len(metadata["ownerReferences"]) == 1
    for kind in ("Deployment", "Service", "PodDisruptionBudget", "ServiceAccount"):
        rig.runtime.call("DELETE", rig.ref(zone, kind).path)
        rig.ref(zone, kind)
    other_port = [{"op": "replace", "path": "/spec/ports/0/port", "value": 54}]
    rig.runtime.call("PATCH", service.path, other_port, JSON_PATCH)
    until(lambda: sorted(ports(rig, service)) == [("TCP", 53), ("UDP", 53)])
    rig.runtime.call("PATCH", service.path, {"spec": {"selector": {"also": "this"}}}, MERGE)
    until(lambda: rig.runtime.read(service)["spec"]["selector"] == {"app": service.name})


def test_both_protocols_stay_when_the_service_changes(rig):
    rig.operate(provider=None)
    zone = rig.zone()
    rig.dataplane.apply(zone)
    service = rig.ref(zone, "Service")
    assert ports(rig, service) == [("UDP", 53), ("TCP", 53)]
    rig.redeploy("--service-port=5353")
    until(lambda: ports(rig, service) == [("UDP", 5353), ("TCP", 5353)])

    rig.redeploy("--iaas=aws")  # the balancer's class is immutable, so this makes a new Service

    def service_with_class():
        found = rig.runtime.read(service)
        return found if found and "loadBalancerClass" in found["spec"] else None

    found = until(service_with_class)
    assert found["spec"]["loadBalancerClass"] == "service.k8s.aws/nlb"
    assert ports(rig, service) == [("UDP", 53), ("TCP", 53)]
    prefix = "service.beta.kubernetes.io/aws-load-balancer-"
    annotations = found["metadata"]["annotations"]
    assert {name.removeprefix(prefix): value for name, value in annotations.items() if prefix in name} == {
        "type": "external",
        "nlb-target-type": "instance",
        "scheme": "internet-facing",
        "enable-tcp-udp-listener": "true",
        "attributes": "load_balancing.cross_zone.enabled=true",
    }
    rig.redeploy("--service-port=54")  # without the flag, the balancer stays
    until(lambda: ports(rig, service) == [("UDP", 54), ("TCP", 54)])
    assert rig.runtime.read(service)["metadata"]["uid"] == found["metadata"]["uid"]
    rig.redeploy("--udp-only", "--service-type=NodePort", "--replicas=3")
    until(lambda: ports(rig, service) == [("UDP", 53)])
    found = rig.runtime.read(service)
    assert (found["spec"]["type"], prefix in str(found["metadata"]["annotations"])) == ("NodePort", False)
    assert rig.runtime.read(rig.ref(zone))["spec"]["replicas"] == 3


def test_objects_of_others_are_never_adopted(rig):
    rig.operate("--server-mode=dataplane", provider=None)
    rig.dataplane.apply(rig.entry("makes-the-namespace", A=[]))
    service, role = (
        Ref("Service", rig.namespace, "dns-service-main"),
        Ref("Role", rig.namespace, "dns-service"),
    )
    for obj in (service.manifest(spec={"ports": [{"port": 80}]}), role.manifest()):
        rig.runtime.call("POST", collection_path(obj["kind"], rig.namespace), obj)
    their_service, their_role = rig.runtime.read(service), rig.runtime.read(role)
    zone = rig.zone()
    long = rig.zone("a.very-" + "long-" * 20 + "name", "long.test")
    rig.dataplane.apply(zone, long)
    message = rig.reaches(zone, "Runtime", "UpdateFailed")
    assert f"Role {rig.namespace}/dns-service belongs to someone else" in message
    until(lambda: rig.status(zone).get("state") == "Failed")
    assert rig.runtime.read(role) == their_role
    rig.runtime.call("DELETE", role.path)
    assert re.fullmatch("dns-service-main-[0-9a-f]{10}", rig.ref(zone, "Service").name)
    assert len(rig.ref(long, "Service").name) <= 63
    rig.dataplane.delete(zone)
    rig.gone(zone)
    assert rig.runtime.read(service) == their_service


def test_a_deletion_waits_for_the_balancer_and_outlasts_the_deployer(rig):
    rig.separate()
    rig.operate("--runtime-namespace=servers", provider=None)
    zone, forced, unknown = (rig.zone(name, f"{name}.test") for name in ("main", "forced", "unknown"))
    rig.dataplane.apply(zone, forced, unknown)
    service, _, kept = (
        rig.ref(each, "PodDisruptionBudget")._replace(kind="Service") for each in (zone, forced, unknown)
    )
    rig.runtime.call("PATCH", service.path, {"metadata": {"finalizers": ["cloud.test/balancer"]}}, MERGE)
    with paused(rig.deployer):
        rig.dataplane.delete(forced)
        rig.dataplane.patch(forced, {"metadata": {"finalizers": None}})
    until(lambda: {ref.name for ref in rig.generated()} == {service.name, kept.name})
    rig.deployer.kill()
    rig.dataplane.delete(zone, unknown)
    rig.dataplane.patch(unknown, {"metadata": {"finalizers": None}})  # as an empty or a wrong dataplane looks
    rig.deployer.start()
    until(lambda: [ref for ref in rig.generated() if ref.name == service.name] == [service])
    until(lambda: "is left alone" in rig.deployer.log_file.read_text())
    assert rig.dataplane.read(Ref.of(zone)) and rig.runtime.read(kept)
    rig.runtime.call("PATCH", service.path, {"metadata": {"finalizers": None}}, MERGE)
    rig.gone(zone)


def test_a_forged_status_reaches_nothing_of_others(rig):
    rig.operate("--server-mode=dataplane", "--runtime-namespace=servers", provider=None)
    forger = rig.zone()
    victim = objects.zone(namespace=f"{rig.namespace}-other")
    rig.dataplane.apply(forger, victim)
    own, theirs = (rig.ref(zone, "PodDisruptionBudget") for zone in (forger, victim))

    def uids():
        refs = [Ref("ServiceAccount", victim["metadata"]["namespace"], "dns-service"), theirs]
        return [rig.runtime.read(ref)["metadata"]["uid"] for ref in refs]

    before = uids()
    forged_sites = [
        (victim["metadata"]["namespace"], "dns-service"),
        (theirs.namespace, theirs.name),
        ("servers", ".."),
    ]
    for namespace, name in forged_sites:
        rig.dataplane.patch(
            forger, {"status": {"workload": {"namespace": namespace, "name": name}}}, "/status"
        )
        until(lambda: rig.status(forger)["workload"]["name"] == own.name)
    assert uids() == before
    assert rig.runtime.read(Ref("Namespace", "", "servers"))["status"]["phase"] == "Active"


def test_an_upgrade_rolls_a_few_zones_at_a_time(rig):
    rig.operate("--image=one", "--replicas=1", provider=None)
    zones = [rig.zone(f"z{n}", f"z{n}.test") for n in range(5)]
    rig.dataplane.apply(*zones)
    for zone in zones:
        rig.reaches(zone, "Runtime", "RuntimeAvailable", pods=True)

    def upgraded(image):
        return [
            zone
            for zone in zones
            if rig.runtime.read(rig.ref(zone))["spec"]["template"]["spec"]["containers"][0]["image"] == image
        ]

    for _ in range(2):  # a restart in the middle admits no more
        rig.redeploy("--image=two", "--max-rollouts=2", "--replicas=1")
        until(
            lambda: (
                rig.deployer.metric("kubedns_queue_done_total") >= 5
                and not rig.deployer.metric("kubedns_queue_depth")
            )
        )
        messages = [rig.reaches(zone, "Runtime", "RuntimeDeploying") for zone in zones]
        assert (len(upgraded("two")), sum("other zones" in message for message in messages)) == (2, 3)
    waiting = rig.ref(next(zone for zone in zones if zone not in upgraded("two")), "Service")
    rig.runtime.call("DELETE", waiting.path)
    until(lambda: rig.runtime.read(waiting))
    rig.reaches(upgraded("two")[0], "Runtime", "RuntimeAvailable", pods=True)
    until(lambda: len(upgraded("two")) == 3)
    # A newer image also reaches the zones whose rollout is stuck.
    rig.redeploy("--image=three", "--max-rollouts=2", "--replicas=1")
    rig.report_pods_until(lambda: len(upgraded("three")) == 5, rig.namespace, timeout=60)


def test_ingress_nginx_keeps_the_keys_of_others(rig):
    rig.runtime.request("POST", collection_path("Namespace"), {"metadata": {"name": "ingress-nginx"}})
    udp, tcp = (Ref("ConfigMap", "ingress-nginx", f"{name}-services") for name in ("udp", "tcp"))
    theirs = {"5353": "other/service:53"}
    rig.runtime.call("POST", collection_path("ConfigMap", tcp.namespace), tcp.manifest(data=theirs))
    rig.operate("--service-type=ClusterIP", "--ingress-nginx-namespace=ingress-nginx", provider=None)

    def data():
        return [(rig.runtime.read(ref) or {}).get("data", {}) for ref in (udp, tcp)]

    def with_port(port):
        obj = rig.zone("second", "second.test")
        obj["metadata"]["annotations"] = {"coredns.mandelsoft.org/ingress-port": port}
        return obj

    zone = rig.zone()
    rig.dataplane.apply(zone)
    ours = {"53": f"{rig.namespace}/dns-service-main:53"}
    until(lambda: data() == [ours, ours | theirs])
    for port in ("53", "5353"):
        second = with_port(port)
        rig.dataplane.apply(second)
        until(
            lambda port=port, second=second: (
                f"port {port} is taken" in rig.reaches(second, "Runtime", "UpdateFailed")
            )
        )
        assert data() == [ours, ours | theirs]
    rig.dataplane.apply(with_port("1053"))
    until(lambda: "1053" in data()[1])
    rig.runtime.call("PATCH", udp.path, {"data": {"53": None}}, MERGE)
    until(lambda: "53" in data()[0])
    rig.dataplane.delete(zone, second)
    until(lambda: data() == [{}, theirs])


def install_as_the_go_operator(rig, zone):
    """Its objects are made here as its documented behaviour has them; it is not run."""
    zone["metadata"]["finalizers"] = [MANAGER]
    rig.dataplane.apply(zone, rig.entry("web", A=["192.0.2.1"]))
    rig.dataplane.patch(
        zone,
        {"status": {"observed": {"class": "", "runtime": ""}, "nameServers": ["lb.cloud.test"]}},
        "/status",
    )
    namespace, name = unique_name([rig.namespace], "default", 63), unique_name(["main"], "default", 253)
    deployment, service, corefile = (
        Ref(kind, namespace, name) for kind in ("Deployment", "Service", "ConfigMap")
    )
    shared = {"labels": {"target": "dataplane", "app": "dns-service"}}
    apply_as_go_operator(rig.dataplane, Ref("ServiceAccount", rig.namespace, "dns-service").manifest(shared))
    for obj in go_workload(rig, deployment, service, corefile):
        apply_as_go_operator(rig.runtime, obj)
    node.report_balancer(rig.runtime, service, {"hostname": "lb.cloud.test"})
    rig.report_pods_until(lambda: rig.runtime.read(deployment)["status"].get("availableReplicas"), namespace)
    return deployment, service, corefile


def apply_as_go_operator(cluster, obj):
    cluster.call("PATCH", f"{Ref.of(obj).path}?fieldManager={MANAGER}", obj, APPLY)


def go_workload(rig, deployment, service, corefile):
    name = deployment.name
    labels = {"app": name, "target": "runtime"}
    owned = {OWNER: f"default/coredns.mandelsoft.org/HostedZone/{rig.namespace}/main"}
    container = {
        "name": "dns-container",
        "image": "mandelsoft/coredns:latest",
        "args": ["-conf", "/etc/coredns/config/Corefile"],
        "ports": [{"name": "dns-udp", "containerPort": 53, "protocol": "UDP"}],
        "volumeMounts": [{"name": "config-volume", "mountPath": "/etc/coredns/config"}],
    }
    pod = {"containers": [container], "volumes": [{"name": "config-volume", "configMap": {"name": name}}]}
    port = {"name": "dns-udp-port", "port": 53, "protocol": "UDP", "targetPort": 53}
    template = {"metadata": {"labels": {"app": name}}, "spec": pod}
    return [
        Ref("Namespace", "", deployment.namespace).manifest(),
        corefile.manifest({"labels": labels}, data={"Corefile": ""}),
        deployment.manifest(
            {"labels": labels, "annotations": owned},
            spec={"replicas": 1, "selector": {"matchLabels": {"app": name}}, "template": template},
        ),
        service.manifest(
            {"labels": labels, "annotations": owned | GARDENER_NAMES},
            spec={"type": "LoadBalancer", "selector": {"app": name}, "ports": [port]},
        ),
    ]


def test_an_installation_of_the_go_operator_is_taken_over(rig):
    rig.separate()
    zone = rig.zone()
    deployment, service, corefile = install_as_the_go_operator(rig, zone)
    uids = [rig.runtime.read(ref)["metadata"]["uid"] for ref in (deployment, service)]

    rig.operate("--server-mode=dataplane")
    rig.reaches(zone, "Runtime", "RuntimeDeploying")
    assert GARDENER_NAMES.items() <= rig.runtime.read(service)["metadata"]["annotations"].items()
    assert rig.runtime.read(corefile)  # its pod is still there
    target_ports = [port["targetPort"] for port in rig.runtime.read(service)["spec"]["ports"]]
    assert target_ports == ["dns-udp", "dns-tcp"]
    server = rig.run_pod(zone).wait()
    assert server.ask("web.ex.test").values == ["192.0.2.1"]
    assert server.ask("ex.test", "NS").values == ["lb.cloud.test."]
    rig.reaches(zone, "Runtime", "RuntimeAvailable", pods=True)
    until(lambda: rig.status(zone).get("state") == "Ready")
    assert [rig.runtime.read(ref)["metadata"]["uid"] for ref in (deployment, service)] == uids
    assert rig.runtime.read(corefile) is None
    assert "config-volume" not in str(rig.runtime.read(deployment)["spec"])
