"""Today's services on what the first release left in NATS and in the cluster."""

import json

import pytest

from kubedns_common.answer.pages import digest
from kubedns_common.api.keys import ZONE
from kubedns_common.kube.resources import Ref, collection_path
from tests.compat.samples import NAMESPACE, SAMPLES, answers, read, start_services
from tests.support.objects import entry
from tests.support.waiting import until

FIRST = SAMPLES / "1"


def restore(cluster, objects):
    """Create the objects, as the restore of a backup does, and return their new uids by the old ones.

    Owners come first, so that references can follow their new uids.
    """
    cluster.request("POST", "/api/v1/namespaces", {"metadata": {"name": NAMESPACE}})
    uids = {}
    for obj in sorted(objects, key=lambda obj: "ownerReferences" in obj["metadata"]):
        text = json.dumps(obj)
        for old, new in uids.items():
            text = text.replace(old, new)
        obj = json.loads(text)
        del obj["metadata"]["resourceVersion"]
        uid = obj["metadata"].pop("uid")
        if obj["kind"] == "Service":  # other tests may hold these
            del obj["spec"]["clusterIP"], obj["spec"]["clusterIPs"]
            for port in obj["spec"]["ports"]:
                del port["nodePort"]
        uids[uid] = cluster.call("POST", collection_path(obj["kind"], NAMESPACE), obj)["metadata"]["uid"]
        if obj.get("status"):
            patch = {"status": obj["status"]}
            cluster.call("PATCH", f"{Ref.of(obj).path}/status", patch, "application/merge-patch+json")
    return uids


def held(cluster, like):
    """Return what the namespace holds of the kinds that occur in `like`."""
    found = []
    for kind in {obj["kind"] for obj in like}:
        items = cluster.call("GET", collection_path(kind, NAMESPACE))["items"]
        found += [obj | {"kind": kind} for obj in items]
    return found


@pytest.fixture
def objects(cluster):
    objects = read(FIRST, "objects")
    yield objects
    for obj in held(cluster, objects):
        cluster.request("DELETE", Ref.of(obj).path)


def test_an_upgrade_changes_no_answer_and_keeps_every_generated_object(cluster, objects, stack):
    async def refill(link):
        for stream, messages in read(FIRST, "streams").items():
            await link.ensure_stream(stream)
            for each in messages:
                headers = {name: text for name, text in each["headers"].items() if name.startswith("Kubedns")}
                body = each["body"]
                if "Kubedns-Digest" in headers:  # an upgrade keeps uids, so the events must have the new ones
                    for old, new in renamed.items():
                        body = body.replace(old.encode(), new.encode())
                    headers["Kubedns-Digest"] = digest(body).hex()
                await link.put(each["subject"], body, after=None, headers=headers)

    def uids():
        return {Ref.of(obj): obj["metadata"]["uid"] for obj in held(cluster, objects)}

    def is_replaced():
        pod = cluster.read(Ref("Deployment", NAMESPACE, workload))["spec"]["template"]["spec"]
        return "--tsig-keys" in str(pod)

    given = read(FIRST, "answers")
    (main,) = (obj for obj in objects if obj["kind"] == ZONE and obj["metadata"]["name"] == "main")
    workload = main["status"]["workload"]["name"]
    renamed = restore(cluster, objects)
    stack.on_bus(refill)
    server = stack.add_server()
    before = uids()
    assert answers(server.wait().ask, given) == given

    start_services(stack)
    until(is_replaced, 60)
    probe = entry("copy", "www", namespace=NAMESPACE, A=["192.0.2.1"])  # It adds no record.
    cluster.serve(probe)
    cluster.delete(probe)
    assert answers(server.ask, given) == given  # That includes the serials.
    assert uids() == before
