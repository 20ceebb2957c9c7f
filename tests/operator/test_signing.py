"""A signed zone with pods of its own, under the shipped permissions."""

import yaml
from click.testing import CliRunner

from kubedns.main import main
from kubedns_common.kube.resources import collection_path
from tests.support.bind_keys import bind_key
from tests.support.dns_client import signers
from tests.support.waiting import until

A, B = ["192.0.2.1"], ["192.0.2.2"]


def test_a_signed_zone_keeps_its_pods_when_the_shard_turns_to_dataplane_mode(rig, tmp_path):
    rig.watcher = rig.add_watcher()
    rig.snapshot = rig.add_snapshot("--placement=dedicated", f"--resolvers={rig.resolver}")
    rig.deployer = rig.add_deployer()
    key = bind_key(tmp_path / "bind", "ECDSAP256SHA256", "-fKSK")
    command = ["dnssec", "import-keys", "old-keys", str(key.private.parent), "-n", rig.namespace]
    secret = yaml.safe_load(CliRunner().invoke(main, command).stdout)
    plain = rig.zone("plain", "plain.test")
    rig.dataplane.apply(plain)
    rig.dataplane.call("POST", collection_path("Secret", rig.namespace), secret)
    signed = rig.zone(dnssec={"import": ["old-keys"]})
    rig.dataplane.apply(rig.entry("web", A=A), signed)
    pod = rig.run_pod(signed).wait()
    pod.answers("web.ex.test", A)
    assert signers(pod.dns, "web.ex.test") == [key.tag]
    rig.reaches(signed, "Runtime", "RuntimeAvailable", pods=True)
    deployment = rig.runtime.read(rig.ref(signed))

    rig.redeploy("--server-mode=dataplane")
    assert "cannot sign" in rig.reaches(signed, "Runtime", "SigningRefused")
    until(lambda: rig.status(plain)["workload"]["serverMode"] == "dataplane")
    rig.dataplane.apply(rig.entry("web", A=B))
    pod.answers("web.ex.test", B)
    assert signers(pod.dns, "web.ex.test") == [key.tag]
    assert rig.runtime.read(rig.ref(signed))["spec"] == deployment["spec"]
    assert rig.status(signed)["workload"]["serverMode"] == "bus"

    # A zone that is new to such a shard has no signatures to lose, and gets its pods.
    late = rig.zone("late", "late.test", dnssec={})
    rig.dataplane.apply(late)
    rig.ref(late)
    rig.dataplane.reaches(late, "SigningRefused")
    assert "dnssec" not in rig.status(late)

    rig.redeploy()
    rig.reaches(signed, "Runtime", "RuntimeAvailable", pods=True)
