"""Dynamic updates with only the shipped permissions."""

import dns.query
import dns.rcode
import dns.tsig

from kubedns_common.api.keys import ENTRY
from kubedns_common.kube.resources import Ref, collection_path
from tests.operator.replication import NO_DATAPLANE, replica_namespace, start_target
from tests.support.updates import exchange, message

KEY = dns.tsig.Key("acme", "c2VjcmV0")
ADD = message("add host 60 A 192.0.2.1", key=KEY)


def test_a_replicated_zone_takes_updates_in_the_target(rig):
    start_target(rig)
    rig.add("watcher", rig.source_flag, env=NO_DATAPLANE)
    rig.add_replicator()
    rig.other.serve(rig.zone(updates=[{"key": "acme"}]))
    namespace = replica_namespace(rig.namespace).name
    secret = Ref("Secret", namespace, "acme").manifest(stringData={"secret": "c2VjcmV0"})
    rig.dataplane.call("POST", collection_path("Secret", namespace), secret)
    assert dns.query.tcp(ADD, "127.0.0.1", 30, rig.server.dns.port).rcode() == dns.rcode.NOERROR
    rig.other.serve(rig.entry("web", A=["192.0.2.2"]))
    assert rig.server.ask("host.ex.test").values == ["192.0.2.1"]
    assert [len(each.all([ENTRY])) for each in (rig.other, rig.dataplane)] == [1, 2]


def test_a_dataplane_zone_is_served_and_says_that_it_takes_no_updates(rig):
    rig.operate("--server-mode=dataplane", provider=None)
    zone = rig.zone(updates=[{"key": "acme"}])
    rig.dataplane.apply(zone)
    assert "use bus" in rig.reaches(zone, "Ready", "UpdatesRefused")
    pod = rig.run_pod(zone).wait()
    assert exchange(pod, ADD.to_wire())[3] == dns.rcode.REFUSED
    assert pod.serial() == rig.status(zone)["serial"]
