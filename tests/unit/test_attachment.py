"""How the deployer attaches zones to a CoreDNS that it does not own: its Corefile, pods and rollout."""

import pytest

from kubedns_deployer import attachment
from kubedns_deployer.attachment import Attachment, Target, Zone


def attached(*domains):
    zones = (Zone(name=domain, domain=domain, serial="1", config_map=f"map-{domain}") for domain in domains)
    return Attachment(folder="/zones", plugins=("log",), zones=tuple(zones))


def test_only_our_blocks_of_a_corefile_change():
    theirs = attachment.corefile(".:53 {\n  errors\n}", attached("their.test"), [])
    text = attachment.corefile(theirs, attached("a.test", "a.test.b"), []) + "later.test {\n}\n"
    assert "BEGINNING --  a.test\na.test:53 {\n    file /zones/a.test.zone\n    log\n}\n" in text
    assert attachment.corefile(text, attached("a.test", "a.test.b"), ["a.test"]) == text
    assert attachment.corefile(text, attached(), ["a.test", "a.test.b"]) == theirs + "later.test {\n}\n"


def test_only_the_container_with_the_corefile_gets_the_zones():
    target = Target(config_map="coredns", key="Corefile", kind="Deployment", name="coredns")
    pod = {
        "volumes": [{"name": "config", "configMap": {"name": "coredns"}}],
        "containers": [
            {"name": "sidecar"},
            {"name": "dns", "volumeMounts": [{"name": "config", "mountPath": "/etc"}]},
        ],
    }
    wanted = attached("a.b.test", "a-b.test", "_x.test")
    lists = attachment.pod_lists(pod, target, wanted, [])
    assert lists["containers"][0] == {"name": "sidecar"}
    assert len({mount["name"] for mount in lists["containers"][1]["volumeMounts"]}) == 4
    assert attachment.pod_lists(lists, target, wanted, []) == lists
    assert attachment.pod_lists(lists, target, attached(), wanted.domains) == pod


@pytest.mark.parametrize(
    ("kind", "status", "expected"),
    [
        ("Deployment", {"replicas": 2, "updatedReplicas": 2, "readyReplicas": 2}, True),
        ("Deployment", {"replicas": 3, "updatedReplicas": 2, "readyReplicas": 2}, False),
        (
            "Deployment",
            {"replicas": 2, "updatedReplicas": 2, "readyReplicas": 2, "observedGeneration": 1},
            False,
        ),
        ("StatefulSet", {"replicas": 2, "updatedReplicas": 1, "readyReplicas": 2}, False),
        ("DaemonSet", {"desiredNumberScheduled": 3, "updatedNumberScheduled": 3, "numberAvailable": 3}, True),
        (
            "DaemonSet",
            {"desiredNumberScheduled": 3, "updatedNumberScheduled": 2, "numberAvailable": 3},
            False,
        ),
    ],
)
def test_old_pods_do_not_count_as_ready(kind, status, expected):
    workload = {"kind": kind, "metadata": {"generation": 2}, "spec": {"replicas": 2}}
    assert attachment.is_rolled_out(workload | {"status": {"observedGeneration": 2} | status}) is expected
