"""DNSZones with the shipped permissions: on our servers, and attached to a real CoreDNS."""

import json
import time

import pytest

from kubedns.local.ports import free_port
from kubedns.local.process import Process
from kubedns_common.answer.serials import clock_serial
from kubedns_common.api.keys import GROUP
from kubedns_common.kube.resources import Ref, collection_path
from tests.support import geo, needs, node, objects
from tests.support.dns_client import ask
from tests.support.objects import condition, endpoint, target
from tests.support.waiting import until

A = "192.0.2.1"
COREFILE = "their.test:53 {\n    bind 127.0.0.1\n    whoami\n}\n"
RECORDS = {
    "www": ("A", A),
    "six": ("AAAA", "2001:db8::1"),
    "alias": ("CNAME", "www"),
    "mail": ("MX", "10 www"),
    "text": ("TXT", '"one two" three ; cut'),
    "sip": ("SRV", "1 2 5060 www.lab.test."),
    "caa": ("CAA", '0 issue "ca.test"'),
    "ptr": ("PTR", "host.test."),
    "info": ("HINFO", '"a" "b"'),
}


def record(rig, name, rtype="A", value=A, **more):
    return objects.dns_record(name, rtype, value, namespace=rig.namespace, **more)


def ready_condition(obj):
    return condition(obj)["status"], condition(obj)["message"]


def ready_message(obj):
    return condition(obj)["message"]


def test_a_zone_keeps_its_last_good_version_through_a_wipe(rig):
    started = clock_serial(time.time())
    rig.operate(placement="shared", provider=None)
    server = rig.add_server()
    lab = objects.dns_zone(namespace=rig.namespace)
    www, late = record(rig, "www", ttl="1h"), record(rig, "late")

    records_wait_for_their_zone_and_a_bad_one_fails_alone(rig, lab, www)
    the_status_and_the_config_map_describe_the_served_version(rig, server, lab, started)
    an_invalid_zone_is_served_as_it_last_was_after_a_wipe(rig, server, lab, www, late)
    a_mended_zone_takes_changes_again(rig, server, lab, late)
    gold = another_class_takes_the_zone_with_its_serial(rig, server, lab)
    a_deleted_zone_releases_its_config_map_and_records(rig, lab, www)
    until(lambda: gold.ask("www.lab.test").rcode == server.ask("www.lab.test").rcode == "REFUSED")


def zone_config_map(rig, prefix="coredns-zone-"):
    return Ref("ConfigMap", rig.namespace, f"{prefix}lab")


def without(status, *names):
    return {name: value for name, value in status.items() if name not in names}


def records_wait_for_their_zone_and_a_bad_one_fails_alone(rig, lab, www):
    cluster, bad = rig.dataplane, record(rig, "bad", value="x")
    cluster.apply(www, bad | {"metadata": bad["metadata"] | {"finalizers": ["dnsrecords/finalizers"]}})
    cluster.patch(bad, {"status": {"validationPassed": True}}, "/status")  # as a former operator left it
    assert ready_condition(cluster.reaches(www, "Pending")) == ("False", "DNSZone does not exist: lab")
    cluster.apply(lab)
    found = cluster.reaches(www, "Ready")
    assert ready_condition(found) == ("True", "Record has joined to the DNSZone: lab")
    assert found["status"]["generatedRecord"] == f"www 1h IN A {A}"
    assert found["metadata"]["finalizers"] == ["dnsrecords/finalizers"]
    assert ready_message(cluster.reaches(bad, "Degraded")).startswith(
        "Record validation failure: spec.record.value"
    )
    until(lambda: not rig.status(bad).get("validationPassed"))


def the_status_and_the_config_map_describe_the_served_version(rig, server, lab, started):
    cluster = rig.dataplane
    good = without(cluster.reaches(lab, "Active")["status"], "conditions")
    serial = server.serial("lab.test")
    assert serial >= started
    assert good == {
        "currentZoneSerial": f"{serial:010d}",
        "recordCount": 1,
        "validationPassed": True,
        "zoneConfigmap": "coredns-zone-lab",
        "checkpoint": True,
    }
    stored = cluster.read(zone_config_map(rig))
    metadata = stored["metadata"]
    assert stored["data"]["lab.test.zone"].endswith(f"www 1h IN A {A}\n")
    assert metadata["finalizers"] == ["dnszones/finalizers"]
    assert metadata["ownerReferences"][0]["kind"] == "DNSZone"
    annotations = {"SerialNumber": good["currentZoneSerial"], "DomainName": "lab.test", "DNSZoneRef": "lab"}
    assert annotations.items() <= metadata["annotations"].items()


def an_invalid_zone_is_served_as_it_last_was_after_a_wipe(rig, server, lab, www, late):
    cluster, ref = rig.dataplane, zone_config_map(rig)
    good, serial, stored = rig.status(lab), server.serial("lab.test"), cluster.read(ref)
    cluster.patch(lab, {"spec": {"primaryNS": {"ipAddress": "bad"}}})
    assert "Preserving the previous version" in ready_message(cluster.reaches(lab, "UpdateError"))
    cluster.apply(late)
    rig.kill_services()
    rig.wipe_broker()
    rig.broker.start()
    for service in (rig.watcher, rig.snapshot, server):
        service.start()
    server.answers("www.lab.test", [A])
    cluster.reaches(late, "Pending")
    cluster.reaches(www, "Ready")
    assert (server.serial("lab.test"), server.ask("late.lab.test").rcode) == (serial, "NXDOMAIN")
    assert cluster.read(ref)["data"] == stored["data"]
    assert without(rig.status(lab), "conditions") == without(good, "conditions", "validationPassed")


def a_mended_zone_takes_changes_again(rig, server, lab, late):
    cluster, serial = rig.dataplane, server.serial("lab.test")
    cluster.patch(lab, {"spec": {"primaryNS": {"ipAddress": "192.0.2.53"}, "cmPrefix": "z-"}})
    cluster.reaches(late, "Ready")
    cluster.reaches(lab, "Active")
    assert server.serial("lab.test") > serial
    until(lambda: not cluster.read(zone_config_map(rig)))
    ref = zone_config_map(rig, "z-")
    uid = cluster.read(ref)["metadata"]["uid"]
    cluster.call("DELETE", ref.path)

    def is_made_anew():
        config_map = cluster.read(ref)
        return config_map and config_map["metadata"]["uid"] != uid

    until(is_made_anew)
    cluster.delete(late)
    rig.gone(late)
    until(lambda: server.ask("late.lab.test").rcode == "NXDOMAIN")


def another_class_takes_the_zone_with_its_serial(rig, server, lab):
    """Return the server of that class."""
    serial = server.serial("lab.test")
    rig.add_snapshot("--class=gold")
    gold = rig.add_server("--class=gold")
    rig.dataplane.patch(lab, {"metadata": {"annotations": {f"{GROUP}/class": "gold"}}})
    gold.answers("www.lab.test", [A])
    assert gold.serial("lab.test") == serial
    return gold


def a_deleted_zone_releases_its_config_map_and_records(rig, lab, www):
    cluster, ref = rig.dataplane, zone_config_map(rig, "z-")
    cluster.patch(ref.manifest(), {"metadata": {"labels": None}})
    cluster.delete(lab)
    rig.gone(lab)
    assert cluster.read(ref) is None
    until(lambda: ready_condition(cluster.get(www)) == ("False", "DNSZone has been removed: lab"))
    assert "finalizers" not in cluster.get(www)["metadata"]


def test_a_zone_without_a_connector_gets_pods_of_its_own(rig):
    volume = {"hostPath": {"path": "/srv/geoip"}}
    rig.operate(f"--geoip-volume={json.dumps(volume)}", "--geoip-fields=a.b,c", provider=None)
    cluster, lab = rig.dataplane, objects.dns_zone(namespace=rig.namespace)
    www = record(rig, "www")
    cluster.apply(lab, www)
    assert ready_condition(cluster.reaches(lab, "Pending")) == (
        "False",
        "Zone ConfigMap has been created: coredns-zone-lab",
    )
    (deployment,) = until(lambda: cluster.call("GET", collection_path("Deployment", rig.namespace))["items"])
    *_, last_volume = deployment["spec"]["template"]["spec"]["volumes"]
    assert volume["hostPath"].items() <= last_volume["hostPath"].items()
    (rig.directory / "pod" / "geoip").mkdir(parents=True)
    geo.write_database(rig.directory / "pod" / "geoip" / "geoip.mmdb")
    pod = rig.run_pod_of(deployment)
    cluster.reaches(www, "Ready")
    assert pod.ask("www.lab.test").values == [A]
    assert "geoip.mmdb is loaded" in pod.log_file.read_text()
    cluster.delete(lab)
    rig.gone(lab)
    assert rig.generated() == []


def test_dataplane_pods_read_the_endpoints_of_their_own_namespace(rig):
    rig.operate("--server-mode=dataplane", provider=None)
    own = endpoint("app", target("app.ex.test", [A]), namespace=rig.namespace)
    zone = rig.zone(sources={"dnsEndpoints": {"namespaces": ["*"]}})
    rig.dataplane.apply(zone, own)
    rig.run_pod(zone).answers("app.ex.test", [A])
    rig.dataplane.reaches(zone, "SourcesRefused")


def start_coredns(rig, corefile, deployment):
    """Start CoreDNS as its pod would, but on a free port and with the mounts in a folder."""
    port, pod = free_port(), deployment["spec"]["template"]["spec"]
    volumes = {volume["name"]: volume for volume in pod["volumes"]}
    _, container = pod["containers"]
    _, *zone_mounts = container["volumeMounts"]
    for mount in zone_mounts:
        config_map = Ref("ConfigMap", rig.namespace, volumes[mount["name"]]["configMap"]["name"])
        zone_file = rig.directory / mount["subPath"]
        zone_file.write_text(rig.dataplane.read(config_map)["data"][mount["subPath"]])
        corefile = corefile.replace(mount["mountPath"], str(zone_file))
    path = rig.directory / "Corefile"
    path.write_text(corefile.replace(":53 {", f":{port} {{"))
    process = Process("coredns", [needs.program("coredns"), "-conf", path], rig.directory / "coredns.log")
    rig.services.append(process)
    process.start()
    until(lambda: ask(port, "lab.test", "SOA").values)
    return port


class TheirCoreDns:
    """The objects of a CoreDNS that a connector edits."""

    def __init__(self, rig):
        self.cluster = rig.dataplane
        self.config = Ref("ConfigMap", rig.namespace, "coredns")
        self.workload = Ref("Deployment", rig.namespace, "coredns")
        self.original_template = None

    def install(self):
        labels, mounts = {"app": "coredns"}, [{"name": "config", "mountPath": "/etc/coredns"}]
        pod = {
            "containers": [
                {"name": "sidecar", "image": "x"},
                {"name": "dns", "image": "x", "volumeMounts": mounts},
            ],
            "volumes": [{"name": "config", "configMap": {"name": "coredns"}}],
        }
        spec = {
            "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": pod},
        }
        self.cluster.apply(self.workload.manifest(spec=spec))
        self.original_template = self.template()  # the connector edits it once there is a Corefile
        self.cluster.apply(self.config.manifest(data={"Corefile": COREFILE}))

    def corefile(self):
        return self.cluster.read(self.config)["data"]["Corefile"]

    def template(self):
        return self.cluster.read(self.workload)["spec"]["template"]


def rolled_out(rig, connector, zone):
    node.report_pods(rig.dataplane, rig.namespace, "coredns")
    serials = [each["serialNumber"] for each in rig.status(connector).get("provisionedZones", ())]
    return serials == [rig.status(zone)["currentZoneSerial"]]


@pytest.mark.timeout(240)
def test_a_connector_attaches_zones_to_coredns_and_leaves_no_trace(rig):
    rig.operate(placement="shared", provider=None)
    server, coredns = rig.add_server(), TheirCoreDns(rig)
    lab = objects.dns_zone(namespace=rig.namespace)
    core = objects.connector(namespace=rig.namespace, corednsZoneEnaledPlugins=["bind 127.0.0.1"])

    ours = answers_of_our_server(rig, server, lab)
    a_zone_with_a_connector_leaves_our_server(rig, server, lab)
    coredns_gives_the_same_answers(rig, coredns, core, lab, ours)
    a_new_record_is_ready_once_it_is_rolled_out(rig, core, lab)
    a_failed_rollout_is_undone_across_a_restart(rig, coredns, core, lab)
    a_deleted_connector_leaves_only_the_edits_of_others(rig, coredns, core, lab)
    both = [objects.connector(name, rig.namespace) for name in ("core", "second")]
    two_connectors_on_one_coredns_come_to_rest(rig, coredns, both, lab)
    connectors_go_although_their_corefile_cannot_be_edited(rig, coredns, both)
    rig.dataplane.call("DELETE", coredns.workload.path)


def comparable(reply):
    """Leave out the authority and additional sections, which each server fills in its own way."""
    return reply.rcode, reply.aa, reply.answer


def answers_of_our_server(rig, server, lab):
    rig.dataplane.apply(
        lab, *(record(rig, name, *data) for name, data in RECORDS.items()), record(rig, "any", owner="*.w")
    )
    until(
        lambda: rig.status(lab).get("recordCount") == len(RECORDS) + 1 and server.ask("x.w.lab.test").values
    )
    server.answers("alias.lab.test", ["www.lab.test.", A])
    until(lambda: f"{server.serial('lab.test'):010d}" == rig.status(lab)["currentZoneSerial"])
    questions = [(f"{name}.lab.test", rtype) for name, (rtype, _) in RECORDS.items()]
    questions += [
        (f"{name}lab.test", rtype)
        for name in ("", "ns1.", "alias.", "x.w.", "no.")
        for rtype in ("A", "SOA", "NS")
    ]
    return {question: comparable(server.ask(*question)) for question in questions}


def a_zone_with_a_connector_leaves_our_server(rig, server, lab):
    rig.dataplane.patch(lab, {"spec": {"connectorName": "core"}})
    rig.dataplane.reaches(lab, "Pending")
    until(lambda: server.ask("www.lab.test").rcode == "REFUSED")


def coredns_gives_the_same_answers(rig, coredns, core, lab, ours):
    cluster = rig.dataplane
    cluster.apply(core)
    assert "there is no ConfigMap coredns" in ready_message(cluster.reaches(core, "Error"))
    coredns.install()
    assert ready_condition(cluster.reaches(core, "Updating")) == ("False", "coredns is being updated")
    until(lambda: rolled_out(rig, core, lab))
    assert ready_condition(cluster.reaches(core, "Active")) == ("True", "CoreDNS Ready")
    assert ready_condition(cluster.reaches(lab, "Active")) == ("True", "Picked up by DNSConnector.")
    backup = cluster.read(coredns.config._replace(name="coredns-original-configmap"))
    assert backup["data"] == {"Corefile": COREFILE}
    port = start_coredns(rig, coredns.corefile(), cluster.read(coredns.workload))
    assert {question: comparable(ask(port, *question)) for question in ours} == ours


def a_new_record_is_ready_once_it_is_rolled_out(rig, core, lab):
    cluster, late = rig.dataplane, record(rig, "late")
    serial = rig.status(lab)["currentZoneSerial"]
    cluster.apply(late)
    cluster.reaches(late, "Pending")
    until(lambda: rig.status(lab)["currentZoneSerial"] != serial)
    until(lambda: rolled_out(rig, core, lab))
    cluster.reaches(late, "Ready")


def a_failed_rollout_is_undone_across_a_restart(rig, coredns, core, lab):
    cluster = rig.dataplane
    cluster.patch(coredns.config.manifest(), {"data": {"Corefile": coredns.corefile() + "# later\n"}})
    text, template = coredns.corefile(), coredns.template()
    cluster.patch(core, {"spec": {"corednsZoneEnaledPlugins": ["nonsense"], "waitForUpdateTimeout": 6}})
    until(lambda: "nonsense" in coredns.corefile())
    rig.deployer.kill()
    rig.deployer.start()
    assert "rolled back" in ready_message(cluster.reaches(core, "UpdateError"))
    assert (coredns.corefile(), coredns.template()) == (text, template)
    assert condition(cluster.get(lab))["reason"] == "Active"


def a_deleted_connector_leaves_only_the_edits_of_others(rig, coredns, core, lab):
    cluster = rig.dataplane
    cluster.delete(core)
    rig.gone(core)
    assert (coredns.corefile(), coredns.template()) == (COREFILE + "# later\n", coredns.original_template)
    assert ready_condition(cluster.reaches(lab, "Pending")) == ("False", "DNSConnector has been removed")
    assert "WARNING" not in rig.deployer.log_file.read_text()


def two_connectors_on_one_coredns_come_to_rest(rig, coredns, both, lab):
    cluster, namespace = rig.dataplane, rig.namespace
    other = objects.dns_zone("other", "other.test", namespace, connectorName="second")
    cluster.apply(*both, other)

    def both_zones_are_active():
        return all(condition(cluster.get(each)).get("reason") == "Active" for each in (lab, other))

    rig.report_pods_until(both_zones_are_active, namespace, "coredns")
    generation = cluster.read(coredns.workload)["metadata"]["generation"]
    done = rig.deployer.metric("kubedns_queue_done_total")
    for each in both:
        cluster.patch(each, {"metadata": {"labels": {"look": "again"}}})
    until(lambda: rig.deployer.metric("kubedns_queue_done_total") >= done + 2)
    assert cluster.read(coredns.workload)["metadata"]["generation"] == generation


def connectors_go_although_their_corefile_cannot_be_edited(rig, coredns, both):
    cluster = rig.dataplane
    cluster.patch(coredns.config.manifest(), {"immutable": True})
    second = cluster.get(both[1])
    cluster.delete(*both)
    for each in both:
        rig.gone(each)
    until(lambda: "by hand" in cluster.warnings(second))
