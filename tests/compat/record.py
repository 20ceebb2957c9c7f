"""`python -m tests.compat.record` runs the services and keeps what they store, as the next sample.

To record an earlier release, run that release's copy of this file.
"""

import base64
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

import dns.query
import dns.tsig
import yaml

from kubedns.local.control_plane import ControlPlane
from kubedns.local.ports import LOOPBACK, free_port
from kubedns_common.api.crds import MODELS
from kubedns_common.api.generated import KEPT_UNTIL
from kubedns_common.api.keys import DEFAULT_STATE_NAMESPACE, ENTRY, ZONE_CHANGE
from kubedns_common.api.objects import annotation
from kubedns_common.kube.resources import Ref, collection_path
from kubedns_replicator.route import is_replica
from tests.compat.samples import FOLDERS, NAMESPACE, ROUTES, SAMPLES, TEAM, answers, start_services
from tests.support import discovery, hosts, keys, node, peers, updates
from tests.support.cluster import Cluster
from tests.support.objects import (
    condition,
    connector,
    dns_record,
    dns_zone,
    endpoint,
    entry,
    grant,
    granted,
    records,
    target,
    zone,
)
from tests.support.stack import Stack
from tests.support.waiting import until

A, B = "192.0.2.1", "192.0.2.2"
SECRET = base64.b64encode(b"a key for the sample and no more").decode()
GENERATED = ("ConfigMap", "Deployment", "Service", "ServiceAccount", "PodDisruptionBudget")
QUESTIONS = [
    *(f"ex.test {rtype}" for rtype in ("SOA", "NS", "MX")),
    *(f"{name}.ex.test A" for name in ("www", "link", "x.apps", "apps", "x.sub", "www.old", "shop.eu")),
    *(f"{name}.ex.test A" for name in ("ns1", "geo", "split", "bad", "gone")),
    *("www.alias.test AAAA", "www.ex.test TXT", "eu.ex.test SOA", "lab.test SOA", "www.lab.test A"),
]


def declare(cluster):
    own = {"namespace": NAMESPACE}
    main = zone(domains=["ex.test", "alias.test"], nameServers=["ns1.ex.test."], **own)
    main["spec"]["sources"] = {"dnsEndpoints": {}}
    gone = entry("gone", A=[A], **own)
    served = [
        entry("www", A=[A, B], AAAA=["2001:db8::1"], TXT=['café "x"'], **own),
        entry("apex", "@", records=records(MX="10 www"), **own),
        entry("link", CNAME="www.ex.test", **own),
        entry("wild", "*.apps", A=[A], **own),
        entry("sub", NS=["ns.sub.ex.test."], **own),
        entry("old", records=records(DNAME="ex.test."), **own),
        entry("shop", zone="eu", A=[A], **own),
        gone,
    ]
    geo = target("geo.ex.test", [A], strategy="geoip")
    split = target("split.ex.test", [B], strategy="roundRobin", weight_eu_0_50=B)
    cluster.apply(main, zone("eu", "eu", parentRef="main", **own), endpoint("app", geo, split, **own))
    line = dns_record("www", "A", A, **own)
    bad = entry("bad", A=["x"], **own)
    cluster.apply(dns_zone(**own), line, bad)
    cluster.apply(entry("glue", "ns.sub", A=[B], **own))
    attach(cluster)
    cluster.serve(*served)
    cluster.delete(gone)
    cluster.reaches(line, "Ready")
    site = until(lambda: cluster.get(main).get("status", {}).get("workload"))
    service = Ref("Service", site["namespace"], site["name"])
    until(lambda: cluster.read(service))
    node.report_balancer(cluster, service, {"ip": "192.0.2.53"})
    until(lambda: cluster.get(bad).get("status") and cluster.get(main)["status"].get("delegation"))


def attach(cluster):
    """Add a CoreDNS, a connector for it, and a zone that the connector attaches."""
    labels = {"app": "coredns"}
    pod = {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "coredns", "image": "coredns"}]}}
    corefile, workload = (Ref(kind, NAMESPACE, "coredns") for kind in ("ConfigMap", "Deployment"))
    for obj in (
        corefile.manifest(data={"Corefile": ".:53 {\n}\n"}),
        workload.manifest(spec={"selector": {"matchLabels": labels}, "template": pod}),
    ):
        cluster.call("POST", collection_path(obj["kind"], NAMESPACE), obj)
    cluster.apply(
        connector(namespace=NAMESPACE), dns_zone("far", "far.test", NAMESPACE, connectorName="core")
    )
    until(lambda: "far.test" in cluster.read(corefile)["data"]["Corefile"], 90)


def register_and_update(cluster, stack, server):
    rest = stack.add_restapi(
        f"--skydns-namespace={NAMESPACE}", "--skydns-anonymous", f"--kubeconfig={stack.kubeconfig}"
    )
    cluster.call("POST", collection_path("Secret", NAMESPACE), peers.key_secret("acme", SECRET, NAMESPACE))
    more = {"updates": [{"key": "acme"}], "transfer": {"allow": ["192.0.2.0/24"]}, "sources": {"skydns": {}}}
    cluster.apply(zone("sky", "sky.test", NAMESPACE, **more))
    cluster.apply(zone("kube", "cluster.test", NAMESPACE, sources={"services": {}}))
    cluster.call("POST", collection_path("Service", NAMESPACE), discovery.service("db", namespace=NAMESPACE))
    slices = collection_path("EndpointSlice", NAMESPACE)
    cluster.call("POST", slices, discovery.part("db", discovery.member(B, "one"), namespace=NAMESPACE))
    assert keys.Keys(rest.wait().rest).put("/skydns/test/sky/east/web", A).status == 201
    server.answers("east.sky.test", [A])
    server.answers(f"db.{NAMESPACE}.svc.cluster.test", [B])
    update = updates.message("add acme 60 TXT proof", zone="sky.test", key=dns.tsig.Key("acme", SECRET))
    assert dns.query.tcp(update, server.dns.host, 30, server.dns.port).rcode() == 0
    return [
        "east.sky.test A",
        "web.east.sky.test SRV",
        "acme.sky.test TXT",
        f"db.{NAMESPACE}.svc.cluster.test A",
    ]


def outside_zone(name, domain, **spec):
    return zone(name, domain, NAMESPACE, nameServers=["ns.other.test."], **spec)


def share_and_generate(cluster, stack, server):
    """Add a team's entry, a PTR, and the entries of hosts, one of which has lost its address."""
    stack.add("entry-generator", f"--kubeconfig={stack.kubeconfig}", "--identity=test")
    shared = outside_zone("shared", "shared.test", sources={"hosts": {}}, grants=[grant(TEAM, "api")])
    cluster.apply(shared, outside_zone("reverse", "2.0.192.in-addr.arpa"))
    cluster.serve(
        granted("api", "api.shared.test.", TEAM, f"{NAMESPACE}/shared", A=[A]),
        entry("mail", zone="shared", namespace=NAMESPACE, A=["192.0.2.25"], reverse=True),
    )
    for obj in (
        hosts.ingress("shop", ["shop.shared.test"], [A], NAMESPACE),
        hosts.ingress("moving", ["moving.shared.test"], [B], NAMESPACE),
        hosts.balancer("edge", {f"{hosts.NEW}hostname": "edge.shared.test"}, ["lb.other.test"], NAMESPACE),
    ):
        hosts.write_spec(cluster, obj)
        hosts.write_status(cluster, obj)
    server.answers("shop.shared.test", [A])
    server.answers("moving.shared.test", [B])
    hosts.write_status(cluster, hosts.ingress("moving", [], [], NAMESPACE))
    until(lambda: any(annotation(obj, KEPT_UNTIL) for obj in cluster.all([ENTRY])))
    return [
        *(f"{name}.shared.test A" for name in ("api", "shop", "moving", "edge")),
        "25.2.0.192.in-addr.arpa PTR",
    ]


def steer(cluster, stack, server):
    """Add a failover, a Service's addresses, a view, and an entry that goes on with its last valid spec."""
    stack.add_checker("--checks", f"--outbound-allow={NAMESPACE}={LOOPBACK}/32")
    cluster.apply(
        outside_zone("steered", "steered.test", views=[{"name": "office", "networks": ["10.0.0.0/8"]}])
    )
    front = hosts.balancer("front", {}, [A], NAMESPACE)
    hosts.write_spec(cluster, front)
    hosts.write_status(cluster, front)
    pods = discovery.part("front", discovery.member(B), namespace=NAMESPACE)
    cluster.call("POST", collection_path("EndpointSlice", NAMESPACE), pods)
    own = {"zone": "steered", "namespace": NAMESPACE}
    check = {"type": "TCP", "port": free_port(), "interval": "1s", "failures": 1}
    targets = [
        {"name": "main", "addresses": [LOOPBACK], "check": check},
        {"name": "spare", "addresses": [B], "priority": 1},
        {"name": "inside", "addresses": ["10.0.0.8"], "views": ["office", "missing"]},
    ]
    cluster.serve(
        entry("failover", targets=targets, **own),
        entry("data", targets=[{"name": "front", "service": "front"}], **own),
        entry("typo", A=[A], **own),
    )
    typo = entry("typo", A=["192.0.2"], **own)
    cluster.apply(typo)
    until(lambda: cluster.get(typo)["status"]["state"] == "Invalid")
    server.answers("failover.steered.test", [B])
    return [f"{name}.steered.test A" for name in ("failover", "data", "typo")]


def sign_and_protect(cluster, server):
    """Add a signed zone, a zone with a history and a hold, and the trace of a deleted zone."""
    protected = outside_zone("protected", "protected.test", protection={})
    dropped = outside_zone("dropped", "dropped.test")
    cluster.apply(outside_zone("signed", "signed.test", dnssec={}), protected, dropped)
    own = {"namespace": NAMESPACE, "A": [A]}
    top = entry("top", "@", "protected", **own)
    brief = entry("brief", zone="dropped", **own)
    cluster.serve(
        entry("secure", zone="signed", **own),
        top,
        brief,
    )
    cluster.serve(entry("later", zone="protected", **own))
    cluster.delete(top, brief, dropped)
    until(lambda: condition(cluster.get(protected), "Held").get("status") == "True")
    until(lambda: server.ask("signed.test", "DNSKEY").values)
    until(lambda: server.ask("dropped.test", "SOA").rcode == "REFUSED")
    until(lambda: {bool(obj["spec"].get("held")) for obj in cluster.all([ZONE_CHANGE])} == {True, False}, 90)
    return ["signed.test DNSKEY", "secure.signed.test A", "protected.test A", "later.protected.test A"]


def listed(cluster, kinds, namespace):
    lists = {kind: cluster.call("GET", collection_path(kind, namespace)) for kind in kinds}
    return [
        obj | {"apiVersion": found["apiVersion"], "kind": kind}
        for kind, found in lists.items()
        for obj in found["items"]
    ]


def write_yaml(path, content):
    path.write_text(yaml.safe_dump(content, width=200, default_flow_style=None))


def keep(folder, cluster, stack, server, questions):
    """Write the sample's files. Return False if something was stored meanwhile, so that they may disagree."""
    before = stack.last_sequences()
    messages = {
        stream: [
            {"subject": subject, "headers": dict(each.headers or {}), "body": each.data}
            for subject, each in stack.stored(stream).items()
        ]
        for stream in ("OBJECTS", "ZONES")
    }
    kinds = [*MODELS, *GENERATED, "EndpointSlice", "Ingress"]
    for name, content in {
        "streams": messages,
        "objects": listed(cluster, kinds, NAMESPACE) + listed(cluster, [ENTRY], TEAM),
        "state": listed(cluster, ["Secret", ZONE_CHANGE], DEFAULT_STATE_NAMESPACE),
        "answers": answers(server.ask, questions),
    }.items():
        write_yaml(folder / f"{name}.yaml", content)
    return stack.last_sequences() == before


def replicate(folder, target, stack, source):
    """Record sources and their replicas, in a generated namespace and in a chosen one."""
    clusters = f"--kubeconfig={stack.kubeconfig}", f"--source-kubeconfig={source.plane.kubeconfig}"
    stack.add("watcher", f"--kubeconfig={source.plane.kubeconfig}", "--kubeconfig-identity=source")
    stack.add_server()
    own = {"namespace": NAMESPACE}
    for name, route in ROUTES.items():
        flags = [f"--class={name}"]
        if route.settings.target_namespace:
            flags.append(f"--target-namespace={route.settings.target_namespace}")
        stack.add("replicator", *clusters, *flags)
        nested = zone(f"{name}-eu", "eu", parentRef=name, **own)
        web = entry(f"{name}-web", "web", f"{name}-eu", A=[A], **own)
        web["metadata"] |= {"labels": {"team": "shop"}, "annotations": {"note": "kept"}}
        source.apply(zone(name, f"{name}.test", class_=name, **own), nested, web)
        source.reaches(web, timeout=90)

    def held():
        return {"sources": source.all(), "replicas": list(filter(is_replica, target.all()))}

    def held_at_rest():
        first, second = held(), held()
        return first if first == second else None

    content = until(held_at_rest)
    names = sorted({obj["metadata"]["namespace"] for obj in content["replicas"]})
    content["namespaces"] = [target.read(Ref("Namespace", "", name)) for name in names]
    write_yaml(folder / "replicas.yaml", content)


def main():
    folder = SAMPLES / str(len(FOLDERS) + 1)
    with ExitStack() as cleanup:
        work = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        plane = ControlPlane(work)
        cleanup.callback(plane.stop)
        plane.start()
        cluster, stack = Cluster(plane), Stack(work, plane.kubeconfig)
        cleanup.callback(stack.close)
        server = stack.add_server(f"--data-dir={work / 'zones'}")
        start_services(stack)
        declare(cluster)
        server.answers("ns1.ex.test", ["192.0.2.53"])
        server.answers("gone.ex.test", [])
        questions = [
            *QUESTIONS,
            *register_and_update(cluster, stack, server),
            *share_and_generate(cluster, stack, server),
            *steer(cluster, stack, server),
            *sign_and_protect(cluster, server),
        ]
        folder.mkdir()
        until(lambda: all(keep(folder, cluster, stack, server, questions) for _ in range(3)), 120)
        server.stop()
        shutil.copytree(work / "zones", folder / "disk")
        (work / "source").mkdir()
        source = ControlPlane(work / "source")
        cleanup.callback(source.stop)
        source.start()
        replicate(folder, cluster, stack, Cluster(source))
    print(folder)


if __name__ == "__main__":
    main()
