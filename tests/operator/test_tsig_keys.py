"""TSIG keys on their way to a zone's own pods, and to a pool."""

import base64

import pytest

from kubedns_common.api import keyfile
from kubedns_common.kube.resources import Ref
from tests.support import objects
from tests.support.objects import condition
from tests.support.peers import key_secret, transferred
from tests.support.waiting import until

OLD, NEW = "b2xkLW9sZC1vbGQ=", "bmV3LW5ldy1uZXc="


def content(cluster, ref):
    secret = cluster.read(ref)
    return secret and base64.b64decode(secret["data"][keyfile.NAME])


@pytest.mark.parametrize("mode", ["bus", "dataplane"])
def test_keys_reach_a_running_pod(rig, mode):
    rig.separate()
    rig.operate(f"--server-mode={mode}", provider=None)
    zone = rig.zone()
    rig.dataplane.apply(zone)
    ref, pod = rig.ref(zone), rig.run_pod(zone).wait()
    copy = Ref("Secret", ref.namespace, f"{ref.name}-keys")
    assert rig.runtime.read(copy) is None

    def transfers_with(secret):
        """Bring the keys to the pod, as the kubelet would, and try a transfer with this secret."""
        if data := content(rig.runtime, copy):
            draft = rig.directory / "draft"
            draft.write_bytes(data)
            draft.replace(rig.directory / "pod/keys" / keyfile.NAME)
        return transferred(pod.dns.port, key="xfr", secret=secret)

    password = key_secret("password", "hunter2!", rig.namespace)
    rig.dataplane.apply(
        key_secret("xfr", OLD, rig.namespace),
        password,
        rig.zone(transfer={"keys": ["xfr"]}, updates=[{"key": "password"}]),
    )
    until(lambda: transfers_with(OLD))
    assert "Secret password: `secret` must be base64" in rig.reaches(zone, "Keys", "KeysUnavailable")
    assert b"password" not in content(rig.runtime, copy)

    rig.dataplane.apply(key_secret("xfr", NEW, rig.namespace), key_secret("password", OLD, rig.namespace))
    until(lambda: transfers_with(NEW))
    rig.reaches(zone, "Keys", "KeysDelivered")
    assert not transfers_with(OLD) and rig.runtime.read(ref)["metadata"]["generation"] == 1

    if mode == "bus":
        rig.dataplane.delete(zone)
        rig.gone(zone)
    else:
        rig.dataplane.apply(zone)
        until(lambda: not condition(rig.dataplane.get(zone), "Keys"))
    assert rig.runtime.read(copy) is None
    assert not any(text in rig.logs() for text in (OLD, NEW, "hunter2"))


def test_a_pools_secret_has_each_zones_own_keys_and_room_for_all(rig):
    flags, pool = ["--pool-keys-secret=dns-system/pool-keys"], Ref("Secret", "dns-system", "pool-keys")
    rig.operate(*flags, placement="shared", provider=None)
    other = f"{rig.namespace}-b"
    ours = rig.zone(transfer={"keys": ["xfr"]})
    theirs = objects.zone("main", "b.test", other, transfer={"keys": ["huge", "xfr"]})
    rig.dataplane.apply(
        key_secret("xfr", OLD, rig.namespace),
        key_secret("xfr", NEW, other),
        key_secret("huge", "QUFB" * 20_000, other),
        ours,
        theirs,
    )

    def held():
        zones = keyfile.decode(content(rig.runtime, pool))
        return {(zone.namespace, name): key.secret for zone in zones for name, key in zones[zone].items()}

    rig.reaches(ours, "Keys", "KeysDelivered")
    assert "Secret huge: the name servers have no room" in rig.reaches(theirs, "Keys", "KeysUnavailable")
    assert held() == {(rig.namespace, "xfr"): b"old-old-old", (other, "xfr"): b"new-new-new"}

    # A zone that goes while no deployer runs leaves no key behind.
    rig.deployer.stop()
    rig.dataplane.patch(theirs, {"metadata": {"finalizers": None}})
    rig.dataplane.delete(theirs)
    rig.deployer.start()
    until(lambda: held() == {(rig.namespace, "xfr"): b"old-old-old"})
    rig.dataplane.delete(key_secret("xfr", "", rig.namespace))
    until(lambda: held() == {})
    rig.runtime.call("DELETE", pool.path)
