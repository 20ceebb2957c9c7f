"""The cname-provider. Host names are resolved by a kubedns on loopback."""

import pytest
import yaml

from kubedns_common.kube.resources import Ref, collection_path
from tests.support import node
from tests.support.objects import entry, zone
from tests.support.stack import Service
from tests.support.waiting import until

IP, OTHER = "192.0.2.53", "192.0.2.54"


@pytest.fixture
def cloud(rig):
    """Serve cloud.test at the rig's resolver, and give a function that replaces its entries."""
    path = rig.directory / "cloud.yaml"

    def publish(*entries):
        path.write_text(yaml.safe_dump_all([zone(domains="cloud.test"), zone("b", "b.test"), *entries]))

    publish()
    rig.services.append(
        Service("cloud", ["serve", path, "--no-rest", f"--dns={rig.resolver}"], rig.directory)
    )
    return publish


def test_an_ip_only_balancer_is_delegated_through_names_in_the_zone(rig):
    rig.operate()
    main = rig.zone()
    rig.dataplane.apply(main)
    service = rig.ref(main, "Service")
    until(lambda: "waiting for the load balancer" in rig.reaches(main, "Nameserver", "NameserverPending"))
    node.report_balancer(rig.runtime, service, {"ip": IP}, {"ip": "2001:db8::53"})
    until(lambda: "list names in spec.nameServers" in rig.reaches(main, "Nameserver", "NameserverPending"))
    rig.dataplane.apply(rig.zone(nameServers=["NS1.ex.test.", "ns.other.test"]))
    rig.reaches(main, "Nameserver", "NameserverAvailable")
    assert rig.status(main)["delegation"] == [
        "ex.test. IN NS ns1.ex.test.",
        "ex.test. IN NS ns.other.test.",
        f"ns1.ex.test. IN A {IP}",
        "ns1.ex.test. IN AAAA 2001:db8::53",
    ]
    pod = rig.run_pod(main)
    until(lambda: len(pod.ask("ex.test", "NS").additional) == 2)
    node.report_balancer(rig.runtime, service, {"ip": OTHER})
    pod.answers("ns1.ex.test", [OTHER])
    until(lambda: pod.ask("ns1.ex.test", "AAAA").values == [])
    rig.dataplane.apply(rig.zone(nameServers=["ns.other.test"]))
    until(lambda: pod.ask("ns1.ex.test").rcode == "NXDOMAIN")


def test_a_balancers_host_name_is_resolved_refreshed_and_its_last_addresses_kept(rig, cloud):
    cloud(entry("lb", CNAME="real.b.test"), entry("real", zone="b", A=[IP]))
    rig.operate(provider=["--refresh-seconds=0.2"])
    main = rig.zone(nameServers=["ns.ex.test"])
    rig.dataplane.apply(main)
    node.report_balancer(rig.runtime, rig.ref(main, "Service"), {"hostname": "lb.cloud.test"})
    pod = rig.run_pod(main)
    pod.answers("ns.ex.test", [IP])
    cloud(entry("lb", A=[OTHER]))
    pod.answers("ns.ex.test", [OTHER])
    # The status is written after the entry, and its addresses are those that are kept.
    until(lambda: rig.status(main).get("addresses") == [OTHER])
    cloud()
    resolver = rig.services[0]
    until(lambda: resolver.metric("kubedns_dns_replies_total", rcode="NXDOMAIN") > 2)
    assert (pod.ask("ns.ex.test").values, rig.status(main)["addresses"]) == ([OTHER], [OTHER])


def test_addresses_without_a_balancer(rig):
    rig.operate("--service-type=NodePort", provider=["--refresh-seconds=0.2"])
    main = rig.zone(nameServers=["ns.ex.test"])
    rig.dataplane.apply(main)
    until(lambda: "which are not known: a NodePort" in rig.reaches(main, "Nameserver", "NameserverAvailable"))
    ingress = Ref("Ingress", rig.namespace, "front")
    backend = {"defaultBackend": {"service": {"name": "x", "port": {"number": 80}}}}
    manifest = ingress.manifest({"labels": {"k8gb.io/ip-source": "true"}}, spec=backend)
    rig.runtime.call("POST", collection_path("Ingress", rig.namespace), manifest)
    node.report_balancer(rig.runtime, ingress, {"ip": IP})
    until(lambda: rig.status(main).get("addresses") == [IP])
    rig.runtime.call("DELETE", ingress.path)
    rig.redeploy("--service-type=ClusterIP")
    cluster_ips = rig.runtime.read(rig.ref(main, "Service"))["spec"]["clusterIPs"]
    until(lambda: rig.status(main)["addresses"] == cluster_ips)
    rig.provider.stop()
    rig.add_provider(env={"CLUSTER_EXPOSED_IPS": f"{OTHER}, 192.0.2.55"})
    until(lambda: rig.status(main)["addresses"] == [OTHER, "192.0.2.55"])


def test_gardener(rig, cloud):
    rig.operate(
        provider=["--dns-mode=gardener", "--dns-domain=cloud.test", "--dns-class=", "--refresh-seconds=0.2"]
    )
    main = rig.zone()
    rig.dataplane.apply(main)
    service = rig.ref(main, "Service")
    node.report_balancer(rig.runtime, service, {"ip": IP})
    name = f"main.{rig.namespace}.cloud.test"

    def annotations():
        found = rig.runtime.read(service)["metadata"]["annotations"]
        return {
            key.removeprefix("dns.gardener.cloud/"): value
            for key, value in found.items()
            if "gardener" in key
        }

    until(lambda: "does not resolve" in rig.reaches(main, "Nameserver", "NameserverPending"))
    assert annotations() == {"dnsnames": name, "class": "garden", "ttl": "60"}
    assert "nameServers" not in rig.status(main)
    cloud(entry("ns", f"main.{rig.namespace}", A=[IP]))
    rig.reaches(main, "Nameserver", "NameserverAvailable")
    node.report_balancer(rig.runtime, service)
    rig.reaches(main, "Nameserver", "NameserverPending")
    assert rig.status(main)["nameServers"] == [name]
    rig.dataplane.apply(rig.zone(nameServers=["ns.other.test"]))
    until(lambda: annotations() == {})


def test_kubedns_mode_with_a_second_class(rig):
    flags = ["--dns-mode=kubedns", "--dns-domain=ns.hosting.test", "--refresh-seconds=0.2"]
    rig.add_snapshot("--class=dns-system")
    system = rig.add("nameserver", "serve", "--class=dns-system", f"--dns={rig.resolver}", dns=True)
    rig.operate(provider=flags)
    main = rig.zone("a-b")
    rig.dataplane.apply(main)
    service = rig.ref(main, "Service")
    node.report_balancer(rig.runtime, service, {"ip": IP})
    advice = "must supply HostedZone dns-system/nameserver"
    until(lambda: advice in rig.reaches(main, "Nameserver", "NameserverPending"))
    rig.dataplane.apply(
        zone("nameserver", "hosting.test", "dns-system", class_="dns-system"),
        entry("lb", zone="nameserver", namespace="dns-system", A=[OTHER]),
    )
    rig.reaches(main, "Nameserver", "NameserverAvailable")
    name = f"a-b.{rig.namespace}.ns.hosting.test"
    assert (system.ask(name).values, rig.status(main)["delegation"]) == ([IP], [f"ex.test. IN NS {name}."])
    generated = Ref("CoreDNSEntry", "dns-system", f"{rig.namespace}-a-b")
    assert rig.dataplane.read(generated)["spec"] == {
        "zoneRef": "nameserver",
        "dnsNames": [f"a-b.{rig.namespace}.ns"],
        "A": [IP],
    }
    pod = rig.run_pod(main)
    until(lambda: pod.ask("ex.test", "NS").values == [f"{name}."])

    twin = zone("b", "twin.test", f"{rig.namespace}-a")  # Its entry would get the same name.
    rig.dataplane.apply(twin)
    node.report_balancer(rig.runtime, rig.ref(twin, "Service"), {"ip": OTHER})
    system.answers(f"b.{rig.namespace}-a.ns.hosting.test", [OTHER])

    node.report_balancer(rig.runtime, service, {"hostname": "lb.hosting.test"})
    system.answers(name, ["lb.hosting.test.", OTHER])
    rig.provider.stop()
    rig.dataplane.delete(twin)
    rig.gone(twin)
    rig.add_provider(*flags, "--dns-flatten")
    system.answers(name, [OTHER])
    system.answers(f"b.{rig.namespace}-a.ns.hosting.test", [])
    rig.dataplane.delete(main)
    until(lambda: rig.dataplane.read(generated) is None)
