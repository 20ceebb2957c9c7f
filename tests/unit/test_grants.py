"""What a zone's grants give other namespaces, and what keeps those apart."""

import pytest

from kubedns_common.answer import nodes
from kubedns_common.api.generated import DATAPLANE, GENERATED, OWNER, REPLICATION, SOURCE_CREATED
from kubedns_common.api.keys import ENDPOINT, GRANTED, Key, Shard
from kubedns_common.api.limits import MAX_OBJECT_BYTES
from kubedns_common.api.replicas import Origin
from kubedns_common.compile.parse.names import relative_name
from kubedns_common.compile.routing import ROOTLESS, Route, Router
from kubedns_common.compile.zones.hostedzone import parse_zone
from tests.support.objects import condition, endpoint, entry, grant, granted, records, target, zone
from tests.support.updates import update
from tests.support.world import World, key, zone_key

ONE, TWO, THREE = ["192.0.2.1"], ["192.0.2.2"], ["192.0.2.3"]
MAIN = zone_key("main", "dns")
ANYTHING = grant("*", None, "A AAAA TXT CNAME NS DS DNAME")
DELEGATION = {"NS": ["ns.other.test"]}
REDIRECTION = {"records": records(DNAME="other.test.")}


def main(*grants, **spec):
    return zone("main", "ex.test", "dns", grants=list(grants), **spec)


def own(name, names=None, **spec):
    return entry(name, names, namespace="dns", **spec)


def with_metadata(obj, **fields):
    return obj | {"metadata": obj["metadata"] | fields}


def status(world, namespace, name="e"):
    return world.status(key(name, namespace=namespace))


def answers(world, name, rtype="A"):
    """Return the leader's values, and check that a new leader and a new follower give the same."""
    full_name = f"{name}.ex.test".removeprefix("@.")
    values = world.ask(full_name, rtype).values
    for other in (world.restarted(), world.restarted(follower=True)):
        assert other.ask(full_name, rtype).values == values
    return values


# What a grant covers


@pytest.mark.parametrize(
    ("names", "covered", "not_covered"),
    [
        (None, "@ a a.b *", ""),
        ("shop", "shop SHOP", "@ a.shop *.shop workshop"),
        ("*.shop", "a.shop a.b.shop *.shop", "shop @ a.workshop"),
        ("*", "a a.b *", "@"),
        ("@", "@", "a"),
        ("{namespace}", "shop", "blog a.shop namespace NAMESPACE"),
        ("*.{namespace}.apps", "a.shop.apps shop.shop.apps", "shop.apps a.blog.apps shop.blog.apps *.apps"),
        ("www.{namespace}", "www.shop", r"www.blog shop www.\078\065\077\069\083\080\065\067\069"),
        ("", "", "@ a"),
    ],
)
def test_patterns(names, covered, not_covered):
    grants = parse_zone(main(grant("*", names))["spec"]).grants
    asked = [*covered.split(), *not_covered.split()]
    assert [name for name in asked if grants.allows("shop", relative_name(name), nodes.A)] == covered.split()


@pytest.mark.parametrize(
    ("types", "allowed"), [(None, {nodes.A, nodes.TXT}), ("txt NS", {nodes.TXT, nodes.NS}), ("", set())]
)
def test_ns_ds_and_dname_must_be_listed(types, allowed):
    grants = parse_zone(main(grant("shop", None, types), grant("blog", None, "DS"))["spec"]).grants
    asked = (nodes.A, nodes.TXT, nodes.NS, nodes.DS, nodes.DNAME)
    assert {rtype for rtype in asked if grants.allows("shop", b"", rtype)} == allowed


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"grants": [grant("")]}, "spec.grants[0].namespaces: is empty"),
        ({"grants": [grant("a"), grant("Shop")]}, "spec.grants[1].namespaces: 'Shop' is neither"),
        ({"grants": [grant("a", "x-{namespace}")]}, "spec.grants[0].names: 'x-{namespace}' must have"),
        ({"grants": [grant("a", "{namespace}.{namespace}")]}, "spec.grants[0].names: "),
        ({"grants": [grant("a", "a..b")]}, "spec.grants[0].names: 'a..b' is not a DNS name"),
        ({"grants": [grant("a", None, "ANY")]}, "spec.grants[0].types: 'ANY' is not a type"),
        ({"grants": [grant("a")] * 257}, "spec.grants: list at most 256"),
        ({"grants": [grant("a")], "parentRef": "top"}, "spec.grants: belongs on the root zone"),
    ],
)
def test_a_bad_grant_names_its_field(spec, message):
    assert parse_zone(zone(**spec)["spec"]).message.startswith(message)


def test_an_entry_is_served_under_the_domain_that_its_name_has():
    two_domains = zone("main", ["ex.test", "other.test"], "dns", grants=[grant("shop", "*.shop")])
    world = World(two_domains, granted("e", "api.shop.other.test.", "shop", A=ONE))
    assert world.ask("api.shop.other.test").values == ONE
    assert world.ask("api.shop.ex.test").rcode == "NXDOMAIN"
    assert status(world, "shop")["state"] == "Ready"


def test_the_zones_own_namespace_needs_no_grant():
    assert answers(World(main(), granted("e", "www", "dns", A=ONE)), "www") == ONE


def test_what_is_not_granted_is_left_out_alone():
    wanted = granted("e", ["shop", "blog", "shop.elsewhere.test."], "shop", A=ONE, TXT=["x"])
    world = World(main(grant("shop", "shop", "A")), wanted)
    assert (answers(world, "shop"), answers(world, "shop", "TXT")) == (ONE, [])
    assert world.ask("blog.ex.test").rcode == "NXDOMAIN"
    found = status(world, "shop")
    assert (found["state"], found["effectiveDomainNames"]) == ("Problem", ["shop.ex.test."])
    assert [line.partition(";")[0] for line in found["message"].splitlines()] == [
        "spec.dnsNames: shop.elsewhere.test. is outside the zone",
        "spec.dnsNames: shop.ex.test. (TXT) is not granted to namespace shop",
        "spec.dnsNames: blog.ex.test. (A, TXT) is not granted to namespace shop",
    ]


def test_the_name_of_an_srv_field_needs_the_grant():
    srv = {"service": "sip", "records": [{"protocol": "TCP", "port": 1, "host": "a"}]}
    world = World(main(grant("shop", "shop")), granted("e", "shop", "shop", SRV=srv))
    assert condition(world.objects[key("e", namespace="shop")])["reason"] == "NotGranted"
    world.apply(main(grant("shop", "*.shop")))
    assert answers(world, "_sip._tcp.shop", "SRV") == ["0 0 1 a.ex.test."]


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"zone": "main"}, "spec.zone: 'main' is not NAMESPACE/NAME; write it like dns-system/main"),
        ({"zone": "a/b/c"}, "spec.zone: 'a/b/c' is not NAMESPACE/NAME; write it like dns-system/main"),
        ({"zoneRef": "main"}, "spec.zone: cannot stand beside zoneRef; remove one of them"),
    ],
)
def test_an_entry_with_a_bad_zone_is_not_selected_instead(spec, message):
    world = World(main(sources={"entries": {}}), granted("e", "www", "dns", A=ONE, **spec))
    assert status(world, "dns")["message"] == message
    assert answers(world, "www") == []


def test_a_grant_for_others_recompiles_nothing_else():
    world = World(main(grant("shop")), own("www", A=ONE), granted("e", "shop", "shop", A=TWO))
    world.apply(granted("e", "blog", "blog", A=TWO))
    changes = world.apply(main(grant("shop"), grant("blog")))
    assert changes.objects == {MAIN, key("e", namespace="blog")}


# Privacy


@pytest.mark.parametrize(
    "zones",
    [
        [main()],
        [main(grant("blog"))],
        [main(grant("blog"), email="bad")],
        [zone("top", "ex.test", "dns", grants=[ANYTHING]), zone("main", "eu", "dns", parentRef="top")],
        [main(ANYTHING) | {"status": {"workload": {"serverMode": DATAPLANE}}}],
    ],
)
@pytest.mark.parametrize("spec", [{"A": ONE}, {"A": ["bad"]}, {"CNAME": "a.test"}])
def test_a_missing_grant_looks_like_a_missing_zone(zones, spec):
    asking, asker = granted("e", ["@", "elsewhere.test."], "shop", **spec), key("e", namespace="shop")
    world, router = World(asking, *zones), Router()
    assert status(world, "shop") == status(World(asking), "shop")
    assert status(world, "shop")["message"].startswith("spec.zone: no HostedZone 'dns/main' is served for")
    router.apply(world.objects)
    assert router.routes(asker) == [ROOTLESS]
    assert router.rootless_verdict(asker, asking) == world.verdicts[asker]


def test_an_entry_goes_to_the_shard_of_its_zone_while_the_grant_lasts():
    router, asker = Router(), key("e", namespace="shop")
    router.apply({MAIN: main(class_="edge", runtime="eu"), asker: granted("e", "shop", "shop", A=ONE)})
    assert router.apply({MAIN: main(grant("shop"), class_="edge", runtime="eu")}) == {asker}
    assert router.routes(asker) == [Route(Shard("edge", "eu"), GRANTED)]
    assert router.apply({MAIN: main(grant("shop blog"), class_="edge", runtime="eu")}) == set()
    assert router.apply({MAIN: main(grant("blog"), class_="edge", runtime="eu")}) == {asker}
    assert router.routes(asker) == [ROOTLESS]


def test_dataplane_pods_refuse_grants():
    world = World(main(ANYTHING), own("www", A=ONE), granted("e", "shop", "shop", A=TWO))
    world.apply(main(ANYTHING) | {"status": {"workload": {"serverMode": DATAPLANE}}})
    assert (answers(world, "www"), answers(world, "shop")) == (ONE, [])
    assert condition(world.objects[MAIN])["reason"] == "GrantsRefused"


# Mistakes and revoking


@pytest.mark.parametrize("mistake", [{"names": "blog"}, {"zone": "dns/mian"}, {"A": ["bad"]}])
def test_the_last_valid_spec_is_served_only_while_it_is_granted(mistake):
    valid = {"name": "e", "names": "shop", "namespace": "shop", "A": ONE}
    world = World(main(grant("shop", "shop")), granted(**valid))
    world.apply(granted(**valid | mistake))
    assert (answers(world, "shop"), status(world, "shop")["state"]) == (ONE, "Invalid")
    world.apply(main(grant("shop", "other")))
    assert answers(world, "shop") == []


def test_revoking_one_name_leaves_the_others():
    world = World(main(grant("shop", "a b")), granted("e", ["a", "b"], "shop", A=ONE))
    world.apply(main(grant("shop", "a")))
    assert (answers(world, "a"), answers(world, "b")) == (ONE, [])


def test_bytes_count_against_the_grantee_alone():
    many = [f"n{number}" for number in range(8)]
    world = World(main(ANYTHING), zone("own", "shop.test", "shop"), quota=10_000)
    world.apply(granted("e", many, "shop", A=ONE))
    world.apply(granted("more", [f"{name}x" for name in many], "shop", A=ONE))
    assert "the namespace's granted records would exceed" in status(world, "shop", "more")["message"]
    world.apply(
        own("e", [f"{name}a" for name in many], A=ONE),
        granted("e", [f"{name}b" for name in many], "blog", A=ONE),
        entry("home", many, "own", "shop", A=ONE),
    )
    assert [status(world, namespace)["state"] for namespace in ("dns", "blog", "shop")] == ["Ready"] * 3
    assert status(world, "shop", "home")["state"] == "Ready"


def test_two_entries_can_swap_places_between_full_quotas():
    names = ["a", "b", "c"]
    world = World(main(ANYTHING), zone("own", "shop.test", "shop"), quota=4000)
    world.apply(granted("e", names, "shop", A=ONE), entry("f", names, "own", "shop", A=TWO))
    world.apply(entry("e", names, "own", "shop", A=ONE))
    assert status(world, "shop")["state"] == "Invalid"
    world.apply(granted("f", names, "shop", A=TWO))
    assert (answers(world, "a"), world.ask("a.shop.test").values) == (TWO, ONE)
    # If one of them does not fit even then, both go on with their last valid specs.
    world.apply(granted("e", names, "shop", A=ONE))
    world.apply(entry("f", [*names, "d", "e"], "own", "shop", A=TWO))
    assert (answers(world, "a"), world.ask("a.shop.test").values) == (TWO, ONE)


def test_a_grantees_ttl_does_not_put_off_signing():
    world = World(
        main(ANYTHING, dnssec={"validity": "24d"}), granted("e", "www", "shop", A=ONE, TTL=2**31 - 1)
    )
    root = world.restarted(can_sign=True).engine.view.root(MAIN)
    assert root.is_signable and root.largest_ttl == 86400


# Conflicts


def test_records_merge_within_a_namespace_and_types_are_held_one_by_one():
    world = World(main(ANYTHING), granted("e", "www", "shop", A=ONE), granted("f", "www", "shop", A=TWO))
    world.apply(granted("e", "www", "blog", TXT=["x"]))
    assert (answers(world, "www"), answers(world, "www", "TXT")) == (ONE + TWO, ['"x"'])


def test_an_entry_loses_a_name_with_all_of_its_types():
    world = World(main(ANYTHING), granted("e", "www", "shop", A=ONE))
    world.apply(granted("e", "www", "blog", A=TWO, TXT=["lost"]), granted("f", "www", "blog", TXT=["x"]))
    assert (answers(world, "www"), answers(world, "www", "TXT")) == (ONE, ['"x"'])


@pytest.mark.parametrize(
    "rival", [{"A": TWO}, {"A": ONE + TWO}, {"AAAA": ["2001:db8::1"]}, {"CNAME": "a.test"}]
)
def test_the_holder_keeps_a_name_against_an_older_entry(rival):
    world = World(main(ANYTHING), granted("e", "blog", "blog", A=TWO))
    world.apply(granted("secret", "www", "shop", A=ONE))
    world.apply(with_metadata(granted("e", "www", "blog", **rival), annotations={SOURCE_CREATED: "0"}))
    assert (answers(world, "www"), answers(world, "www", "AAAA")) == (ONE, [])
    assert status(world, "blog")["conflicts"] == ["www.ex.test."]
    assert "www.ex.test. is held by an object in another namespace" in status(world, "blog")["message"]
    world.delete(key("secret", namespace="shop"))
    assert status(world, "blog")["state"] == "Ready"


@pytest.mark.parametrize("grab", [{"TXT": ["x"], "A": TWO}, {"CNAME": "blog.test"}])
def test_the_holder_of_one_type_gets_no_other_by_editing_when_its_holder_does(grab):
    world = World(main(ANYTHING), granted("e", "www", "blog", TXT=["x"]), granted("e", "www", "shop", A=ONE))
    world.apply(granted("e", "www", "blog", **grab), granted("e", "www", "shop", A=THREE))
    assert answers(world, "www") == THREE


def test_without_a_holder_the_older_entry_wins():
    world = World(granted("e", "www", "shop", A=ONE), granted("e", "www", "blog", A=TWO), main(ANYTHING))
    assert answers(world, "www") == ONE


@pytest.mark.parametrize(("labels", "served"), [({}, TWO), ({GENERATED: "host"}, ONE)])
def test_only_the_owners_written_entries_displace_a_holder(labels, served):
    world = World(main(ANYTHING), granted("e", "www", "shop", A=ONE))
    world.apply(with_metadata(own("www", A=TWO), labels=labels))
    assert answers(world, "www") == served


def test_copying_a_holders_records_gives_no_hold_on_its_name():
    world = World(main(ANYTHING), granted("e", "blog", "blog", A=TWO))
    world.apply(granted("e", "www", "shop", A=ONE))
    world.apply(granted("e", "www", "blog", A=ONE, TTL=1))
    assert status(world, "blog")["state"] == "Ready"
    assert world.ask("www.ex.test").answer == ["www.ex.test. 300 A 192.0.2.1"]
    world.apply(granted("e", "www", "shop", A=THREE))
    assert (answers(world, "www"), status(world, "blog")["state"]) == (THREE, "Problem")
    world.apply(granted("e", "www", "blog", A=THREE))
    world.delete(key("e", namespace="shop"))
    assert (answers(world, "www"), status(world, "blog")["conflicts"]) == (THREE, [])


@pytest.mark.parametrize("servers", [{}, {"nameServers": ["ns.ex.test"]}])
def test_a_grantee_adds_no_name_server_to_an_apex(servers):
    world = World(main(ANYTHING, **servers), zone("eu", "eu", "dns", parentRef="main"))
    before = answers(world, "@", "NS"), answers(world, "eu", "NS")
    world.apply(granted("e", ["@", "eu"], "shop", **DELEGATION))
    assert (answers(world, "@", "NS"), answers(world, "eu", "NS")) == before
    assert status(world, "shop")["state"] == "Problem"


def test_a_grantee_does_not_displace_the_addresses_of_a_name_server():
    sources = {"dnsEndpoints": {}, "nameServerService": "dns.dns"}
    world = World(main(ANYTHING, nameServers=["ns.ex.test"], sources=sources))
    world.apply(granted("e", "ns", "shop", A=TWO), granted("e", "ns", "blog", TXT=["x"]))
    world.apply(endpoint("servers", target("dns.dns", ONE), namespace="dns"))
    assert answers(world, "ns") == ONE


@pytest.mark.parametrize("barrier", [DELEGATION, REDIRECTION])
@pytest.mark.parametrize(
    "other",
    [
        own("other", "www.eu.team", A=ONE),
        granted("other", "www.eu.team", "blog", A=ONE),
        zone("other", "eu.team", "dns", parentRef="main"),
    ],
)
@pytest.mark.parametrize("barrier_is_first", [True, False])
def test_a_grantees_barrier_hides_nothing_of_another_namespace(barrier, other, barrier_is_first):
    world = World(main(ANYTHING), granted("below", "own.team", "shop", A=TWO))
    steps = [granted("e", "team", "shop", **barrier), other]
    for obj in steps if barrier_is_first else reversed(steps):
        world.apply(obj)
    assert answers(world, "own.team") == TWO
    assert world.status(Key.of(other))["state"] == "Ready"
    assert "would hide records of another namespace" in status(world, "shop")["message"]
    world.delete(Key.of(other))
    assert (status(world, "shop")["state"], status(world, "shop", "below")["state"]) == ("Ready", "Problem")


def test_a_grantees_delegation_hides_nothing_beside_it_but_may_have_the_owners_ds():
    world = World(main(ANYTHING), granted("e", "team", "shop", **DELEGATION))
    world.apply(own("team", records=records(DS="1 13 2 " + "ab" * 32)))
    assert status(world, "shop")["state"] == "Ready"
    world.apply(own("team", TXT=["x"]))
    assert (answers(world, "team", "TXT"), status(world, "shop")["state"]) == (['"x"'], "Problem")


def test_a_grantee_gives_no_ds_to_another_grantees_delegation():
    key_digest = {"records": records(DS="1 13 2 " + "ab" * 32)}
    world = World(main(ANYTHING), granted("e", "team", "shop", **DELEGATION), own("given", **DELEGATION))
    world.apply(granted("e", ["team", "given"], "blog", **key_digest))
    assert (answers(world, "team", "DS"), len(answers(world, "given", "DS"))) == ([], 1)
    assert status(world, "blog")["conflicts"] == ["team.ex.test."]
    world.apply(granted("f", "team", "shop", **key_digest))
    assert len(answers(world, "team", "DS")) == 1


@pytest.mark.parametrize("holder", [own("www", A=ONE), granted("e", "www", "shop", A=ONE)])
def test_a_grantee_leads_no_browser_away_from_anothers_addresses(holder):
    elsewhere = {"records": records(HTTPS="1 blog.test.")}
    world = World(main(ANYTHING), holder)
    world.apply(granted("e", "www", "blog", **elsewhere))
    assert (answers(world, "www"), answers(world, "www", "HTTPS")) == (ONE, [])
    world.apply(own("binding", "www", **elsewhere))
    assert (answers(world, "www"), answers(world, "www", "HTTPS")) == (ONE, ["1 blog.test."])


def test_the_owners_delegation_hides_a_grantees_records():
    world = World(main(ANYTHING), granted("e", "www.team", "shop", A=ONE), own("team", **DELEGATION))
    assert "is hidden by the delegation of team.ex.test." in status(world, "shop")["message"]


@pytest.mark.parametrize("change", ["add www 60 A 192.0.2.2", "delete www A", "add www 60 CNAME a.test."])
def test_an_update_neither_joins_nor_displaces_a_grantees_records(change):
    world = World(
        zone(updates=[{"key": "k"}], grants=[ANYTHING]), granted("e", "www", "shop", "default/main", A=ONE)
    )
    outcome = update(world, change)
    assert outcome.startswith("REFUSED") and "an object in another namespace" in outcome
    assert answers(world, "www") == ONE


# Warnings


def test_namespaces_that_share_a_set_through_sources_are_both_warned():
    everywhere = {"namespaces": ["*"]}
    world = World(zone(namespace="dns-system", sources={"entries": everywhere, "dnsEndpoints": everywhere}))
    world.apply(entry("e", "www", namespace="dns-system", A=ONE))
    world.apply(entry("e", "www.ex.test", None, "blog", TXT=["x"]))
    assert status(world, "dns-system")["message"] == ""
    world.apply(endpoint("e", target("www.ex.test", TWO), namespace="shop"))
    assert answers(world, "www") == ONE + TWO
    warning = "spec: www.ex.test. A is merged with records of another namespace"
    assert status(world, "dns-system")["message"].startswith(f"warning: {warning}")
    assert world.verdicts[key("e", ENDPOINT, "shop")].warnings[0].startswith(warning)
    assert status(world, "blog")["message"] == ""
    world.delete(key("e", ENDPOINT, "shop"))
    assert status(world, "dns-system")["message"] == ""


@pytest.mark.parametrize("cure", ["b", "*.b"])
def test_a_name_that_stops_a_wildcard_is_warned_of(cure):
    world = World(main(ANYTHING), granted("e", "a.b", "shop", A=ONE), granted("f", "c", "shop", A=ONE))
    assert status(world, "shop")["message"] == ""
    world.apply(own("any", "*", A=TWO))
    assert world.ask("x.b.ex.test").rcode == "NXDOMAIN"
    assert "a.b.ex.test. stops *.ex.test. from answering for b.ex.test." in status(world, "shop")["message"]
    assert status(world, "shop", "f")["message"] == ""
    world.apply(own("cure", cure, A=TWO))
    assert status(world, "shop")["message"] == ""


# Replicas


def replica(obj, target_namespace=None, cluster="source"):
    """Return the object as the replication from `cluster` would write it."""
    metadata = obj["metadata"]
    source = metadata["namespace"]
    owner = f"{cluster}/group/{obj['kind']}/{source}/{metadata['name']}"
    return with_metadata(
        obj,
        name=f"{metadata['name']}-{source}",
        namespace=target_namespace or Origin(cluster, source).target_namespace,
        annotations={REPLICATION: cluster, OWNER: owner},
    )


@pytest.mark.parametrize("one_namespace", [None, "replicas"])
def test_the_grants_of_a_replica_are_for_the_namespaces_of_its_source(one_namespace):
    copy = replica(main(grant("*", "*.{namespace} www")), one_namespace)
    path = "{namespace}/{name}".format(**copy["metadata"])

    def replicated(namespace, name, names, addresses, **where):
        return replica(granted(name, names, namespace, path, A=addresses), one_namespace, **where)

    world = World(
        copy, replicated("shop", "e", ["a.shop", "a.blog", "www"], ONE), replicated("dns", "e", "own", ONE)
    )
    world.apply(
        replicated("blog", "e", "www", TWO),
        replicated("shop", "far", "b.shop", TWO, cluster="another"),
        granted("local", "c.shop", "shop", path, A=TWO),
        replica(granted("forged", "d.shop", "shop", path, A=TWO), "shop"),
    )
    names = ["a.shop", "www", "own", "a.blog", "b.shop", "c.shop", "d.shop"]
    assert [answers(world, name) for name in names] == [ONE] * 3 + [[]] * 4
    # Nor does an edit that is too large to be passed on free the last valid spec from them.
    large = replicated("shop", "e", "a.shop", ONE)
    world.apply(large | {"spec": large["spec"] | {"TXT": ["x" * MAX_OBJECT_BYTES]}})
    assert (answers(world, "a.shop"), answers(world, "a.blog")) == (ONE, [])
