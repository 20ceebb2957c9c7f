"""What a user writes stays one word of the Corefile that a connector edits."""

from kubedns_common.api import zone_maps
from kubedns_common.api.keys import Key
from kubedns_common.kube.applier import Applier
from kubedns_common.kube.client import Kube
from kubedns_common.kube.resources import Ref, collection_path
from kubedns_deployer.connectors import Connectors
from tests.support.objects import condition, connector, dns_zone

NAMESPACE = "corefile"
MORE = " {\n    whoami\n}\nother"


async def test_a_folder_or_a_domain_adds_no_block(cluster):
    def create(kind, name, metadata=None, **fields):
        ref = Ref(kind, NAMESPACE, name)
        cluster.call("POST", collection_path(kind, NAMESPACE), ref.manifest(metadata or {}, **fields))
        return ref

    core = connector(namespace=NAMESPACE)
    cluster.apply(core)
    labels, zones = {"app": "coredns"}, []
    pod = {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "coredns", "image": "coredns"}]}}
    create("Deployment", "coredns", spec={"selector": {"matchLabels": labels}, "template": pod})
    corefile = create("ConfigMap", "coredns", data={"Corefile": ""})
    for name, domain in (("good", "good.test"), ("edited", f"edited.test{MORE}")):
        notes = {zone_maps.ZONE_REF: name, zone_maps.DOMAIN: domain, zone_maps.SERIAL: "1"}
        create("ConfigMap", name, {"labels": zone_maps.LABELS, "annotations": notes})
        zones.append(dns_zone(name, namespace=NAMESPACE) | {"status": {"zoneConfigmap": name}})

    async with Kube(str(cluster.plane.kubeconfig)) as kube:
        applier = Applier(kube, "test", lambda: None)
        connectors = Connectors(applier, lambda key: zones, lambda key, pause: None, lambda: None)
        for folder in (f"/zones{MORE}", "/my zones", "/a#b", "/{$HOME}"):
            cluster.patch(core, {"spec": {"corednsDeployment": {"zonefilesMountDir": folder}}})
            await connectors.reconcile(Key.of(core))
            assert f"zonefilesMountDir: {folder!r}" in condition(cluster.get(core))["message"]
            assert cluster.read(corefile)["data"]["Corefile"] == ""
        cluster.patch(core, {"spec": {"corednsDeployment": {"zonefilesMountDir": "/zones"}}})
        await connectors.reconcile(Key.of(core))
    lines = cluster.read(corefile)["data"]["Corefile"].splitlines()
    assert lines[1:-1] == ["good.test:53 {", "    file /zones/good.test.zone", "}"]
