"""What a cloud and a private registry need of a workload, and what the cloud says about it."""

import base64
import json

from kubedns_cname_provider.balancer_faults import MAX_EVENTS
from kubedns_common.kube.client import MERGE
from kubedns_common.kube.resources import Ref, collection_path
from kubedns_deployer import pull_secrets
from tests.support import node
from tests.support.objects import condition
from tests.support.waiting import until

PIN = "metallb.io/loadBalancerIPs"


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def logins(**passwords):
    auths = {registry: {"auth": password} for registry, password in passwords.items()}
    return {pull_secrets.FILE: encoded(json.dumps({"auths": auths}, sort_keys=True))}


def create(cluster, ref, **fields):
    cluster.request("POST", collection_path("Namespace"), {"metadata": {"name": ref.namespace}})
    cluster.call("POST", collection_path(ref.kind, ref.namespace), ref.manifest(**fields))


def test_pull_secrets_and_a_pools_cookie_key_are_kept_current(rig):
    first, second, cookies = (
        Ref("Secret", f"{rig.namespace}-system", name) for name in ("a", "b", "cookies")
    )
    create(rig.runtime, first, type=pull_secrets.TYPE, data=logins(one="1") | {"private": encoded("no")})
    create(rig.runtime, cookies)
    toleration = {"key": "dns", "operator": "Exists"}
    rig.operate(
        f"--copy-pull-secrets={first.namespace}/a,{first.namespace}/b",
        f"--pool-cookies-secret={cookies.namespace}/cookies",
        "--pull-secrets=own",
        f"--tolerations={json.dumps([toleration | {'value': ''}])}",
        provider=None,
    )
    zone = rig.zone()
    rig.dataplane.apply(zone)
    assert f"{second} does not exist" in rig.reaches(zone, "Runtime", "UpdateFailed")
    create(rig.runtime, second, type=pull_secrets.TYPE, data=logins(one="loses", two="2"))
    deployment = rig.ref(zone)
    copy = Ref("Secret", deployment.namespace, f"{deployment.name}-pull")
    spec = rig.runtime.read(deployment)["spec"]
    assert spec["template"]["spec"]["imagePullSecrets"] == [{"name": "own"}, {"name": copy.name}]
    assert spec["template"]["spec"]["tolerations"] == [toleration]
    assert rig.runtime.read(copy)["data"] == logins(one="1", two="2")
    rig.runtime.call("PATCH", first.path, {"data": logins(one="new")}, MERGE)
    until(lambda: rig.runtime.read(copy)["data"] == logins(one="new", two="2"))
    assert rig.runtime.read(deployment)["spec"] == spec

    drawn = until(lambda: rig.runtime.read(cookies).get("data"))
    rig.runtime.call("PATCH", cookies.path, {"data": None}, MERGE)
    again = until(lambda: rig.runtime.read(cookies).get("data"))
    assert again != drawn and len(bytes.fromhex(base64.b64decode(again["keys"]).decode())) == 16

    rig.dataplane.delete(zone)
    rig.gone(zone)
    assert rig.runtime.read(copy) is None


def warn(rig, service, name, reason, message, **fields):
    metadata = rig.runtime.read(service)["metadata"]
    about = {"kind": "Service", "namespace": service.namespace, "name": service.name, "uid": metadata["uid"]}
    event = {"metadata": {"name": name}, "involvedObject": about, "reason": reason, "message": message}
    path = f"/api/v1/namespaces/{service.namespace}/events"
    rig.runtime.call("POST", path, event | {"type": "Warning"} | fields)


def test_a_zone_pins_its_address_and_learns_why_it_gets_none(rig):
    rig.operate(f"--zone-annotations={PIN}", provider=["--refresh-seconds=1"])
    plain, listed = rig.zone(), rig.zone("listed", "listed.test", nameServers=["ns.listed.test"])
    rig.dataplane.apply(plain, listed)
    service, listed_service = rig.ref(plain, "Service"), rig.ref(listed, "Service")
    rig.dataplane.patch(plain, {"metadata": {"annotations": {PIN: "192.0.2.53"}}})
    until(lambda: rig.runtime.read(service)["metadata"].get("annotations", {}).get(PIN) == "192.0.2.53")

    def says(zone, ending):
        until(lambda: condition(rig.dataplane.get(zone), "Nameserver").get("message", "").endswith(ending))

    says(plain, f"waiting for the load balancer of {service}")
    since = {"lastTransitionTime": "2030-01-01T00:00:00Z", "status": "True"}
    conditions = [
        since | {"type": "LoadBalancerPortsError", "reason": "Mixed", "message": "one protocol only"},
        since | {"type": "Attached", "reason": "Fine", "message": "no fault"},
    ]
    rig.runtime.call("PATCH", f"{service.path}/status", {"status": {"conditions": conditions}}, MERGE)
    assert rig.reaches(plain, "Nameserver", "LoadBalancerFailed").endswith(": Mixed: one protocol only")
    warn(rig, service, "a", "Ensuring", "no fault", type="Normal")
    warn(rig, service, "b", "SyncFailed", "older", lastTimestamp="2030-01-01T00:00:01Z")
    warn(rig, service, "c", "SyncFailed", "no\nquota", lastTimestamp="2030-01-01T00:00:02Z")
    says(plain, f"{service} gets no load balancer: Mixed: one protocol only; SyncFailed: no quota")

    # Events are listed by name, so the last of these pushes "z" out of those that are read.
    warn(rig, listed_service, "z", "Unread", "one too many")
    for number in range(MAX_EVENTS):
        warn(rig, listed_service, f"d{number}", "AllocationFailed", "no free address")
    says(listed, f"{listed_service} gets no load balancer: AllocationFailed: no free address")
    node.report_balancer(rig.runtime, listed_service, {"ip": "192.0.2.54"})
    says(listed, "the records in status.delegation")
