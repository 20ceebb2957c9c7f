"""The operator on a closed NATS: each zone's pods get credentials of their own."""

import base64
import time

from kubedns.local.pki import Pki
from kubedns_common.bus.jwt import Credentials
from kubedns_common.kube.client import MERGE
from kubedns_common.kube.resources import Ref
from tests.support.closed import ClosedBroker
from tests.support.waiting import until

A, B = ["192.0.2.1"], ["192.0.2.2"]
LIFETIME = 9


def test_pod_credentials_are_made_renewed_repaired_and_removed(rig):
    pki = Pki(rig.directory / "pki")
    bundle = rig.directory / "bundle.pem"
    bundle.write_text(pki.ca_file.read_text() + pki.key_file.read_text())
    rig.broker.stop()
    rig.broker = ClosedBroker(rig.directory, pki=pki).start()
    flags = [
        "--runtime-namespace=servers",
        f"--server-nats-ca={bundle}",
        f"--server-nats-signer={rig.broker.signer}",
    ]
    rig.operate(*flags, f"--server-nats-lifetime={LIFETIME}")
    zone = rig.zone()
    rig.dataplane.apply(zone, rig.entry("web", A=A))
    ref = rig.ref(zone)
    deployment = rig.runtime.read(ref)
    secret = Ref("Secret", ref.namespace, f"{ref.name}-nats")

    def files():
        return {
            name: base64.b64decode(text).decode() for name, text in rig.runtime.read(secret)["data"].items()
        }

    def sync_secret():
        """Bring the Secret's content to the pod."""
        draft = rig.directory / "draft"
        draft.write_text(files()["nats.creds"])
        draft.replace(rig.directory / "pod/nats/nats.creds")

    def sync_until(probe, timeout=30):
        def sync_and_probe():
            sync_secret()
            return probe()

        until(sync_and_probe, timeout)

    first, pod = files(), rig.run_pod(zone)
    claims = Credentials.parse(first["nats.creds"]).claims
    assert claims["name"] == f"default._.{rig.namespace}.HostedZone.main"
    assert first["ca.crt"] == pki.ca_file.read_text()
    sync_until(lambda: pod.ask("web.ex.test").values == A, 60)
    sync_until(lambda: time.time() > claims["exp"] + 1)
    rig.dataplane.apply(rig.entry("web", A=B))
    sync_until(lambda: pod.ask("web.ex.test").values == B)
    assert pod.metric("kubedns_nats_credentials_expiry_timestamp_seconds") > claims["exp"]
    assert rig.runtime.read(ref)["metadata"]["generation"] == deployment["metadata"]["generation"]

    rig.redeploy(*flags)
    until(lambda: Credentials.parse(files()["nats.creds"]).claims["exp"] > time.time() + 3600)
    good = files()
    rig.runtime.call("PATCH", secret.path, {"data": {"ca.crt": "eA=="}}, MERGE)
    until(lambda: files() == good)  # Credentials that are still fresh are kept.
    rig.runtime.call("DELETE", secret.path)
    until(lambda: rig.runtime.read(secret))

    rig.dataplane.delete(zone)
    rig.gone(zone)
    assert rig.runtime.read(secret) is None
    events = f"/api/v1/namespaces/{rig.namespace}/events"

    def event_reasons():
        return {item["reason"] for item in rig.dataplane.call("GET", events)["items"]}

    until(lambda: {"Runtime", "Deleting"} <= event_reasons())
    assert "ermissions" not in rig.logs()
    assert Credentials.parse(good["nats.creds"]).key.seed not in rig.logs()
