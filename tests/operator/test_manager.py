"""`dnsmanager` and `kubedns kubeconfig`."""

import base64
import os
import ssl
import subprocess
import sys

import pytest
import yaml

from kubedns.local import web
from kubedns.local.pki import Pki
from kubedns.local.process import Process
from kubedns_common.api.generated import unique_name
from kubedns_common.kube.resources import Ref, collection_path
from tests.support import node, objects
from tests.support.dns_client import signers
from tests.support.stack import Service, loopback
from tests.support.waiting import until
from tests.support.warm import Forked

A = ["192.0.2.1"]
COMMAND = [sys.executable, "-m", "kubedns.manager"]


class Manager(Service):
    """A `dnsmanager` process. Its flags differ from a service's, so it skips `Service.__init__`."""

    def __init__(self, rig, *flags, env=None):
        self.probes, self.rest = loopback(), loopback()
        listen = [
            f"--health-probe-bind-address={self.probes}",
            f"--dnsapi={self.rest}",
            f"--resolvers={rig.resolver}",
        ]
        name = f"{len(rig.services)}-manager"
        Process.__init__(
            self, name, [*COMMAND, *listen, *flags], rig.directory / f"{name}.log", os.environ | (env or {})
        )
        rig.services.append(self)
        self.start()

    def lookup(self, path):
        return self.get(f"/api/v1/zones/{path}")[0]


def with_context(source, target):
    """Write a copy of the kubeconfig that works only if its context is named, and return the copy's path."""
    config = yaml.safe_load(source.read_text())
    config["contexts"].append({"name": "broken", "context": {"cluster": "none", "user": "none"}})
    target.write_text(yaml.safe_dump(config | {"current-context": "broken"}))
    return target


def lease_names(cluster, namespace):
    leases = cluster.call("GET", collection_path("Lease", namespace))["items"]
    return [lease["metadata"]["name"] for lease in leases]


def test_the_multi_cluster_manifest_of_the_go_operator(rig):
    """It has two replicas, no shared broker, and the kubeconfig that `kubedns kubeconfig` stores."""
    admins = [
        f"--dataplane-kubeconfig={rig.dataplane.plane.kubeconfig}",
        f"--runtime-kubeconfig={rig.other.plane.kubeconfig}",
    ]
    subprocess.run([sys.executable, "-m", "kubedns", "kubeconfig", *admins], check=True)
    stored = rig.other.read(Ref("Secret", "dns-system", "controller-manager-dataplane"))["data"]["kubeconfig"]
    dataplane = rig.directory / "stored"
    dataplane.write_bytes(base64.b64decode(stored))
    rig.separate()
    flags = [
        "--controllers=hostedzone,corednsentry",
        f"--kubeconfig={with_context(rig.runtime_kubeconfig, rig.directory / 'runtime')}",
        "--kubeconfig-context=kubedns",
        f"--dataplane-kubeconfig={with_context(dataplane, dataplane)}",
        "--dataplane-kubeconfig-context=kubedns",
        "--dataplane-kubeconfig-identity=prod",
        "--class=gold",
        "--runtime=eu",
        "--runtime-namespace=servers",
        "--iaas=aws",
        "--image-kubedyndns=registry.test/dns:2",
        "--dns-mode=gardener",
        "--dns-domain=cloud.test",
        "--dns-class=garden",
        "--leader-elect",
        "--leader-elect-namespace=dns-system",
        "--workers=hostedzone=3,corednsentry=5",
        "--checks",
        "--outbound-allow=*=127.0.0.1/32",
    ]
    env = {"RUNTIME_KUBECONFIG": str(rig.runtime_kubeconfig)}
    leader = Manager(rig, *flags, env=env).wait()
    standby = Manager(rig, *flags, env=env).wait()
    assert lease_names(rig.dataplane, "dns-system") == []
    assert lease_names(rig.other, "dns-system") == ["gold-eu-coredns.mandelsoft.org"]
    for queue, workers in {"deploy": 3, "host-names": 3, "status": 5}.items():
        assert leader.metric("kubedns_queue_workers", queue=queue) == workers
    assert leader.lookup("prod/x/x/x") == 0  # no REST without the server group

    zone = rig.zone(class_="gold", runtime="eu")
    rig.dataplane.apply(zone, rig.entry("web", A=A))
    service = rig.ref(zone, "Service")
    assert (service.namespace, service.name) == ("servers", unique_name([rig.namespace, "main"], "prod", 253))
    assert "registry.test/dns:2" in str(rig.runtime.read(rig.ref(zone))["spec"])
    pod = rig.run_pod(zone).wait()
    assert pod.ask("web.ex.test").values == A
    check = {"type": "TCP", "port": loopback().port, "interval": "1s", "failures": 1}
    targets = [
        {"name": "dead", "addresses": ["127.0.0.1"], "check": check},
        {"name": "spare", "addresses": A, "priority": 1},
    ]
    rig.dataplane.apply(rig.entry("steered", targets=targets))
    pod.answers("steered.ex.test", A)
    leader.stop()
    assert leader.returncode == 0
    node.report_balancer(rig.runtime, service, {"ip": "192.0.2.53"})
    until(lambda: "gardener" in str(rig.runtime.read(service)["metadata"]["annotations"]))
    found = rig.runtime.read(service)
    assert found["metadata"]["annotations"]["dns.gardener.cloud/class"] == "garden"
    assert found["spec"]["loadBalancerClass"] == "service.k8s.aws/nlb"
    assert standby.metric("kubedns_leader") == 1
    standby.stop()


def test_everything_on_one_cluster_and_a_shared_broker(rig):
    manager = Manager(
        rig,
        f"--target-kubeconfig={with_context(rig.kubeconfig, rig.directory / 'target')}",
        "--target-kubeconfig-context=kubedns",
        f"--nats-url={rig.broker.url}",
        "--server-mode=restapi",
        "--dns-mode=kubedns",
        "--dns-domain=hosting.test",
        "--dns-namespace=elsewhere",
        "--exposed-ips=192.0.2.53",
        "--leader-elect=true",
        "--leader-election-id=mine",
        "--log-level=error",
        "--log-rule=watcher=info,warn=common",
    ).wait()
    zone = rig.zone(dnssec={})
    orphan = rig.entry("orphan", zone="nope", A=A)
    rig.dataplane.apply(zone, rig.entry("web", A=A), orphan)
    pod = rig.run_pod(zone).wait()
    pod.answers("web.ex.test", A)
    domains = until(lambda: rig.status(zone).get("dnssec", {}).get("domains"))
    assert signers(pod.dns, "web.ex.test") == domains[0]["keyTags"]
    assert "--cluster-id=target" in str(rig.runtime.read(rig.ref(zone))["spec"])
    assert "HostedZone elsewhere/nameserver" in rig.reaches(zone, "Nameserver", "NameserverPending")
    rig.dataplane.reaches(orphan, "ConfigurationInvalid")
    for cluster_id, status in {"target": 200, "source": 200, "default": 404}.items():
        assert manager.lookup(f"{cluster_id}/{rig.namespace}/main/web.ex.test") == status
    assert lease_names(rig.dataplane, "default") == ["mine"]
    log = manager.log_file.read_text()
    assert "differences published" in log
    assert "leading" not in log and "REST on" not in log


def test_rest_alone_on_a_source_with_metrics(rig):
    pki, plain, secure = Pki(rig.directory / "pki"), loopback(), loopback()
    pki.certificate_file.rename(pki.certificate_file.with_name("my.crt"))
    pki.key_file.rename(pki.key_file.with_name("my.key"))
    flags = [
        "--controllers=-operator,-replication",
        f"--source-kubeconfig={with_context(rig.kubeconfig, rig.directory / 'source')}",
        "--source-kubeconfig-context=kubedns",
        "--source-kubeconfig-identity=shop",
        "--server-class=gold",
    ]
    idle = [
        "--enable-http2",
        "--image-restdyndns=x",
        "--rest-endpoint=x",
    ]
    slave = Manager(
        rig, *flags, *idle, "--slave-mode", f"--metrics-bind-address={plain}", "--metrics-secure=false"
    ).wait()
    zone = rig.zone(class_="gold", runtime="any")
    entry = rig.entry("web", A=A)
    rig.dataplane.apply(
        zone,
        rig.zone("plain", "plain.test"),
        entry,
    )
    until(lambda: slave.lookup(f"shop/{rig.namespace}/main/web.ex.test") == 200)
    assert slave.lookup(f"shop/{rig.namespace}/plain/plain.test") == 404
    until(lambda: A[0] in str(slave.get(f"/api/v1/zones/shop/{rig.namespace}/main/web.ex.test")))
    status = rig.status(entry)
    assert [item["type"] for item in status.pop("conditions")] == ["DNSServer"]
    assert status == {"rootZone": "main", "effectiveDomainNames": ["web.ex.test."]}
    assert "kubedns_status_writes_total" in web.request(plain, "/metrics").text
    assert all(f"{flag.partition('=')[0]} has no effect" in slave.log_file.read_text() for flag in idle)

    certificate = [
        f"--metrics-cert-path={rig.directory / 'pki'}",
        "--metrics-cert-name=my.crt",
        "--metrics-cert-key=my.key",
    ]
    writer = Manager(
        rig, *flags, *certificate, f"--metrics-bind-address={secure}", "--workers=server=2"
    ).wait()
    assert [rig.dataplane.reaches(obj)["status"]["state"] for obj in (zone, entry)] == ["Ready"] * 2
    assert web.request(secure, "/metrics", tls=ssl.create_default_context(cafile=pki.ca_file)).ok
    assert not web.request(secure, "/metrics").ok
    assert writer.metric("kubedns_queue_workers", queue="status") == 2
    assert rig.generated() == []
    for manager in (slave, writer):
        manager.stop()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--nope", "No such option"),
        ("--controllers=hostedzone,nope", "'nope' is none of"),
        ("--controllers=server.hostedzone", "as a whole"),
        ("--workers=hostedzone=0", "CONTROLLER=NUMBER"),
        ("--log-level=loud", "'loud' is none of"),
        ("--dns-mode=gardener", "needs --dns-domain"),
        ("--dns-mode=kubedns --dns-domain=a.test --dns-class=", "needs --dns-class"),
        ("--server-mode=bus", "need --nats-url"),
        ("--iaas=AWS", "use one of aws"),
        ("--class=a--b", "give the finalizer"),
        ("--exposed-ips=1.2.3", "--exposed-ips"),
        ("--requests=cpu=lots", "--requests"),
        ("--runtime-namespace=A_B", "not a namespace"),
        ("--runtime-kubeconfig=/nonexistent", "kubeconfig /nonexistent: no such file"),
        ("--controllers=hostedzone --source-kubeconfig=/nonexistent", "no such file"),
        ("--kubeconfig-context=nope", "nope"),
        ("--kubeconfig-endpointslice=dns", "the runtime cluster cannot be a fleet"),
        ("--target-kubeconfig=/", "the target cluster cannot be a fleet"),
        ("--source-kubeconfig=/ --source-kubeconfig-endpointslice=dns", "is a folder"),
        ("--target-namespace=A_B", "not a namespace"),
        ("--metrics-bind-address=127.0.0.1:0 --metrics-cert-path=/nonexistent", "--metrics-cert-path"),
    ],
)
def test_a_wrong_option_stops_the_start_with_one_line(planes, tmp_path, flags, message):
    *_, kubeconfigs = planes
    safe = [
        f"--kubeconfig={kubeconfigs / 'dataplane.kubeconfig'}",
        "--health-probe-bind-address=0",
        "--dnsapi=127.0.0.1:0",
    ]
    log_file = tmp_path / "manager.log"
    assert Forked([*COMMAND, *safe, *flags.split()], log_file, None).wait(60)
    (line,) = log_file.read_text().splitlines()
    assert message in line


def test_replication_with_the_operator_on_the_target_and_rest_on_the_source(rig):
    flags = f"--kubeconfig={rig.dataplane.plane.kubeconfig}", rig.source_flag
    manager = Manager(rig, *flags, "--slave-mode", "--exposed-ips=192.0.2.53").wait()
    zone = rig.zone(nameServers=["ns.ex.test"])
    good, bad = rig.entry("web", A=A), rig.entry("bad", A=["nope"])
    rig.other.apply(zone, good, bad)
    replica = objects.zone(namespace=unique_name([rig.namespace], "source", 63, "replica"))
    until(lambda: rig.dataplane.read(Ref.of(replica)))
    path = f"/api/v1/zones/source/{rig.namespace}/main/web.ex.test"
    assert A[0] not in str(manager.get(path))  # nothing serves it yet
    pod = rig.run_pod(replica).wait()
    rig.reaches(replica, "Runtime", "RuntimeAvailable", pods=True)
    rig.other.reaches(good)
    assert pod.ask("web.ex.test").values == A
    until(lambda: A[0] in str(manager.get(path)))
    until(lambda: rig.other.get(zone)["status"]["state"] == "Ready")
    assert rig.other.get(zone)["status"]["nameServers"] == ["ns.ex.test"]
    rig.other.reaches(bad, "ConfigurationInvalid")

    rig.other.delete(zone, good, bad)
    until(lambda: not rig.other.all() and not rig.dataplane.all() and not rig.generated(), timeout=60)
    manager.stop()
