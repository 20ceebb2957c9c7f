"""Generated names, owner marks, cluster fallbacks and controller lists."""

import re

import click
import pytest

from kubedns.manager import controllers
from kubedns.manager.compose import lease_name
from kubedns_common.api.generated import OWNER, operator_name, owner, unique_name
from kubedns_common.api.keys import Shard
from kubedns_common.kube.applier import contains
from kubedns_common.kube.clusters import FALLBACKS, Clusters
from kubedns_deployer import iaas
from kubedns_deployer.rollouts import Rollouts
from kubedns_deployer.sites import Topology
from kubedns_deployer.workload import OPERATOR, TEMPLATE_HASH
from tests.support.world import zone_key


@pytest.mark.parametrize(
    ("parts", "cluster", "limit", "name"),
    [
        (["shop"], "dataplane", 63, "dns-service-shop-dataplane-907b5fcc"),
        (["shop", "main"], "default", 253, "dns-service-shop-main-default-7fbc0273"),
        (["shop"], "prod#2x7k9q", 63, "dns-service-shop-prod--2x7k9q-a91b6f9f"),
        (
            ["a-rather-long-namespace-name-for-the-checkout-team"],
            "eu-1",
            63,
            "dns-service-a-rather-long-namespace-name-for-the-check-4bc9e99d",
        ),
    ],
)
def test_names_are_those_of_the_go_operator(parts, cluster, limit, name):
    assert unique_name(parts, cluster, limit) == name


def test_finalizers_and_leases_are_those_of_the_go_operator():
    shards = [Shard("", ""), Shard("gold", "eu1"), Shard("", "eu1")]
    suffixes = [operator_name(shard).partition("/")[2] for shard in shards]
    assert suffixes == ["hostedzone", "hostedzone-gold--eu1", "hostedzone--eu1"]
    leases = [lease_name(None, None), lease_name("", None), lease_name("a", "b")]
    assert [name.removesuffix("coredns.mandelsoft.org") for name in leases] == ["", "default-", "a-b-"]


@pytest.mark.parametrize("name", ["main", "0", "a.b", "x" * 253, "x" * 39 + ".y", "x" * 39 + "-y" * 50])
@pytest.mark.parametrize("runtime", [(False, None), (True, None), (False, "servers")])
def test_any_zones_name_gives_valid_labels(name, runtime):
    """A workload's name is also the value of its label `app`."""
    sites = Topology("Prod/eu", *runtime).sites(zone_key(name, "n" * 63))
    assert sites and all(re.fullmatch("[a-z][a-z0-9-]{,61}[a-z0-9]", site.name) for site in sites)


def test_zones_that_want_one_name_have_different_second_choices():
    topology = Topology("default", False, "r")
    one, other = topology.sites(zone_key("c", "a-b")), topology.sites(zone_key("b-c", "a"))
    assert one[0] == other[0]
    assert one[1] != other[1]


@pytest.mark.parametrize(
    ("mark", "cluster", "found"),
    [
        ("", "", True),
        ("prod/", "prod", True),
        ("a/b/", "a/b", True),
        ("prod/", "", False),
        ("", "prod", False),
    ],
)
def test_an_owner_mark_counts_only_for_its_cluster(mark, cluster, found):
    obj = {"metadata": {"annotations": {OWNER: f"{mark}coredns.mandelsoft.org/HostedZone/default/main"}}}
    assert owner(obj, cluster) == (zone_key() if found else None)


@pytest.mark.parametrize(
    ("flags", "identities"),
    [
        ({}, "default default default default"),
        ({"kubeconfig_identity": "x", "runtime_kubeconfig_identity": "ignored"}, "x x x x"),
        ({"target_kubeconfig": "t", "target_kubeconfig_identity": "y"}, "y y y y"),
        ({"dataplane_kubeconfig": "d"}, "dataplane dataplane default default"),
        (
            {"runtime_kubeconfig": "r", "runtime_kubeconfig_identity": "z", "source_kubeconfig": "s"},
            "z default source default",
        ),
    ],
)
def test_fallbacks(flags, identities):
    assert list(FALLBACKS) == ["runtime", "dataplane", "source", "target"]
    assert [Clusters(flags).connection(role).identity for role in FALLBACKS] == identities.split()


def test_a_flag_beats_its_variable_and_the_context_goes_with_the_kubeconfig(monkeypatch):
    monkeypatch.setenv("RUNTIME_KUBECONFIG", "variable")
    connection = Clusters({"runtime_kubeconfig_context": "c"}).connection("runtime")
    assert (connection.kubeconfig, connection.context) == ("variable", "c")
    assert Clusters({"runtime_kubeconfig": "flag"}).connection("runtime").kubeconfig == "flag"


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        ("hostedzone", {"hostedzone"}),
        ("operator,-corednsentry,+server", {"hostedzone", *controllers.SERVER}),
        ("-server,-replication", {"hostedzone", "corednsentry"}),
    ],
)
def test_controllers_are_read_from_left_to_right(text, chosen):
    assert controllers.select([text]) == chosen


def test_containment_allows_added_keys_but_no_added_items():
    assert contains({"a": [{"b": 1, "c": 2}], "d": 3}, {"a": [{"b": 1}]})
    assert not any(contains(actual, {"a": [1]}) for actual in ({"a": [1, 2]}, {"a": [2]}, {}, None))


def test_another_package_can_add_a_cloud(tmp_path, monkeypatch):
    assert iaas.find("gcp") is None
    with pytest.raises(click.ClickException, match="use one of aws"):
        iaas.find("mine")
    (tmp_path / "my_cloud.py").write_text("def adapt(service):\n    service['seen'] = True\n")
    info = tmp_path / "my_cloud-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: my-cloud\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[kubedns.iaas]\nmine = my_cloud:adapt\n")
    monkeypatch.syspath_prepend(tmp_path)
    service = {}
    iaas.find("mine")(service)
    assert service == {"seen": True}


def test_stuck_rollouts_of_one_namespace_hold_up_no_other_and_a_crashing_image_keeps_its_place():
    def deployment(template, generation=1, ready=1):
        metadata = {"generation": generation, "annotations": {TEMPLATE_HASH: template, OPERATOR: "us"}}
        return {"metadata": metadata, "status": {"observedGeneration": generation, "readyReplicas": ready}}

    woken = []

    def wake(zone, delay):
        if not delay:
            woken.append(zone)

    rollouts = Rollouts("us", 2, wake)
    zones = [zone_key(name, namespace) for namespace, name in ("a1", "a2", "a3", "b1", "c1")]
    admitted = [rollouts.admit(zone, deployment("old"), deployment("new")) for zone in zones]
    assert admitted == [True, True, False, True, False]
    rollouts.observe(zones[3], deployment("new", 2, ready=0))
    assert woken == []
    rollouts.observe(zones[3], deployment("new", 2))
    assert woken == [zones[4]]
