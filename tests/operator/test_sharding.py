"""Classes and runtimes on one broker."""

import pytest

from kubedns_common.kube.resources import Ref
from tests.support.checker import always_answers
from tests.support.waiting import until

A, B = ["192.0.2.1"], ["192.0.2.2"]
SHARDS = [("gold", "eu"), ("gold", "us"), ("silver", "eu")]


def add_shard(rig, zone_class, runtime, identity):
    flags = f"--class={zone_class}", f"--runtime={runtime}", f"--identity={identity}"
    return [
        rig.add_snapshot(*flags, "--placement=dedicated"),
        rig.add_deployer(*flags, f"--runtime-namespace={runtime}"),
        rig.add_provider(*flags, f"--exposed-ips={A[0] if runtime == 'eu' else B[0]}"),
    ]


@pytest.mark.timeout(400)
def test_two_classes_and_two_runtimes_outlive_every_leader(rig):
    def start(identity):
        # A shard at a time: on two cores, twenty starting processes would starve the leaders.
        services = [rig.add_watcher(f"--identity={identity}").wait()]
        for shard in SHARDS:
            services += [service.wait() for service in add_shard(rig, *shard, identity)]
        return services

    leaders, standbys = start("first"), start("second")
    assert all(service.metric("kubedns_leader") for service in leaders)
    assert not any(service.metric("kubedns_leader") for service in standbys)

    def make(name, zone_class, runtime):
        return rig.zone(
            name, f"{name}.test", class_=zone_class, runtime=runtime, nameServers=[f"ns.{name}.test"]
        )

    def deployed(name, zone_class, runtime):
        zone = make(name, zone_class, runtime)
        rig.dataplane.apply(zone)
        until(
            lambda: rig.status(zone).get("observed") == {"class": zone_class, "runtime": runtime}, timeout=60
        )
        until(lambda: rig.status(zone).get("addresses") == (A if runtime == "eu" else B), timeout=60)
        assert rig.ref(zone).namespace == runtime
        finalizer = f"coredns.mandelsoft.org/hostedzone-{zone_class}--{runtime}"
        assert rig.dataplane.get(zone)["metadata"]["finalizers"] == [finalizer]
        return zone

    zones = [deployed(f"z{n}", *shard) for n, shard in enumerate(SHARDS)]
    nobody = make("nobody", "bronze", "eu")
    rig.dataplane.apply(nobody, rig.entry("web", zone="z0", A=A))
    pod = rig.run_pod(zones[0])
    pod.answers("web.z0.test", A)
    with always_answers(pod, ["web.z0.test"], A, apex="z0.test"):
        for leader in leaders:
            leader.kill()
        for n, shard in enumerate(SHARDS):
            deployed(f"later{n}", *shard)
        old = rig.ref(zones[0])
        deployed("z0", "gold", "us")
        assert rig.runtime.read(old) is None
    successor = rig.run_pod(zones[0], "successor")
    successor.answers("ns.z0.test", B)
    assert (successor.ask("web.z0.test").values, rig.status(nobody)) == (A, {})


def test_a_root_zone_that_became_nested_elsewhere_is_released_after_a_restart(rig):
    rig.operate(provider=None)
    rig.add_snapshot("--class=gold").wait()
    zone = rig.zone(domains="eu.ex.test")
    rig.dataplane.apply(rig.zone("parent", class_="gold"), zone)
    rig.ref(zone, "PodDisruptionBudget")
    rig.deployer.stop()
    rig.dataplane.apply(rig.zone(domains="eu", parentRef="parent"))
    until(lambda: rig.status(zone)["acceptedSpec"].get("parentRef"))
    rig.deployer.start()
    until(lambda: "observed" not in rig.status(zone))
    assert rig.dataplane.read(Ref.of(zone))["metadata"].get("finalizers") is None
    assert rig.generated() == []
