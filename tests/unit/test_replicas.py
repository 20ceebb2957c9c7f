"""Names, marks and status of replicas."""

import re

import pytest
import yaml

from kubedns_common.api.crds import crds, kcp_schema, kcp_schemas
from kubedns_common.api.generated import OWNER, owner, owner_mark
from kubedns_common.api.keys import GROUP, Key
from kubedns_common.kube.resources import Ref
from kubedns_replicator import copies
from kubedns_replicator.route import Route
from tests.support.objects import entry, zone
from tests.support.pages import ROOT
from tests.support.replicas import MERGED, PLAIN, stored
from tests.support.world import World, key


def copy_of(route, obj, zone_name="main"):
    return copies.replica(route, obj, next(route.places(Key.of(obj))), zone_name, "uid")


def test_the_names_are_those_of_the_go_operator():
    main = Key.of(zone(namespace="shop"))
    assert next(PLAIN.places(main)) == Ref("HostedZone", "replica-shop-source-485cc92d", "main")
    assert next(MERGED.places(main)) == Ref("HostedZone", "all", "replica-main-shop-source-0193cdd9")
    assert [route.finalizer("HostedZone") for route in (PLAIN, MERGED)] == [
        f"{GROUP}/replication.hostedzone",
        f"{GROUP}/replication.hostedzone.gold.eu",
    ]


@pytest.mark.parametrize("route", [PLAIN, MERGED])
@pytest.mark.parametrize("member", ["", "2x7k9q"])
def test_a_mark_counts_only_where_its_replica_belongs(route, member):
    obj = stored(entry("web", A=["192.0.2.1"]), **({"member": member} if member else {}))
    copy = copy_of(route, obj)
    assert route.source_of(copy) == Key.of(obj)
    assert route.source_of(copy | {"metadata": copy["metadata"] | {"namespace": "intruder"}}) is None
    assert Route("other", "", None, route.settings).source_of(copy) is None


@pytest.mark.parametrize(("cluster", "member"), [("prod", ""), ("", ""), ("", "one"), ("prod#x", "")])
def test_an_owner_mark_leads_back_to_its_member(cluster, member):
    obj = zone() | {"member": "one"}
    obj["metadata"]["uid"] = "1"
    marked = Ref("Service", "default", "x", member).manifest(owner_mark(obj, "default", cluster, member))
    assert owner(marked, cluster) == Key.of(obj)
    assert owner(marked, "another") is None


def test_a_mark_cannot_smuggle_a_path():
    marks = {OWNER: f"prod#../../{GROUP}/HostedZone/default/main"}
    assert owner(Ref("Service", "default", "x").manifest({"annotations": marks}), "prod") is None


@pytest.mark.parametrize(
    ("seen", "in_step", "before", "wanted"),
    [
        (7, True, None, 3),
        (6, True, 2, 2),
        (6, True, 3, 2),
        (7, False, 3, 2),
        (6, True, None, 0),
        (7, False, 1, 1),
    ],
)
def test_a_condition_has_the_sources_generation_only_if_it_is_about_its_spec(seen, in_step, before, wanted):
    def status(generation):
        if generation is None:
            return {"conditions": []}
        return {"conditions": [{"type": "Ready", "status": "True", "observedGeneration": generation}]}

    obj = stored(entry("web"), generation=3, status=status(before))
    copy = stored(entry("web"), generation=7, status=status(seen))
    (ready,) = copies.source_status(PLAIN, obj, copy, in_step, str)["conditions"]
    assert ready["observedGeneration"] == wanted


def test_a_replica_is_as_old_as_its_source():
    young = stored(entry("a", "www", CNAME="a.test"), "2026-02-01T00:00:00Z")
    old = stored(entry("b", "www", CNAME="b.test"), "2026-01-01T00:00:00Z")
    world = World(*(copy_of(PLAIN, obj) for obj in (stored(zone()), young, old)))
    assert world.ask("www.ex.test", "CNAME").values == ["b.test."]
    assert world.status(key("a", namespace=PLAIN.namespace("", "default")))["state"] == "Problem"


def test_the_kcp_manifests_are_current_and_fit_together():
    def load(name):
        return list(yaml.safe_load_all((ROOT / f"deploy/kcp/{name}.yaml").read_text()))

    schemas, export, binding = load("schemas"), load("export")[0]["spec"], load("binding")[0]["spec"]
    assert schemas == kcp_schemas(), "run: make manifests"
    assert [each["schema"] for each in export["resources"]] == [each["metadata"]["name"] for each in schemas]
    for claimed, accepted in zip(export["permissionClaims"], binding["permissionClaims"], strict=True):
        assert claimed.items() < accepted.items()
    provider = next(each for each in load("export") if each["metadata"]["name"] == "kubedns-provider")
    assert {"nonResourceURLs": ["/"], "verbs": ["access"]} in provider["rules"]


def test_a_changed_crd_is_a_kcp_schema_with_a_new_name():
    changed = crds()[0]
    changed["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["new"] = {"type": "string"}
    names = {kcp_schema(crd)["metadata"]["name"] for crd in (crds()[0], crds()[0], changed)}
    assert len(names) == 2
    for name in names:  # KCP demands one label before the resource.
        assert re.fullmatch(r"[a-z][-a-z0-9]*[a-z0-9]", name.removesuffix(f".hostedzones.{GROUP}"))
