"""The entries that Ingresses, Services and routes get."""

import random

import pytest

from kubedns_common.api import limits
from kubedns_common.api.generated import KEPT_UNTIL
from kubedns_common.api.keys import Key, Shard
from kubedns_common.compile.generate.generator import Generator
from kubedns_common.compile.routing import Router
from kubedns_common.compile.trimming import trimmed, with_trust
from kubedns_common.compile.zones.hostedzone import parse_zone
from tests.support.hosting import INFRA, INTERSECTIONS, ONE, SHARED, SIX, TWO, hosting, served
from tests.support.hosts import (
    NEW,
    OLD,
    ZONE_ANNOTATION,
    balancer,
    conditions,
    gateway,
    ingress,
    listener,
    listener_set,
    namespace,
    route,
)
from tests.support.objects import entry, zone

WEB = "web.ex.test"
DAY = limits.KEEP_SECONDS


class Rig:
    """A generator whose plans are carried out at once."""

    def __init__(self, *objects, trusted=("dns",)):
        self.generator = Generator()
        self.now = 1_900_000_000.0
        self.plans = {}
        self._trusted = trusted
        self.put(*objects)

    def put(self, *objects, **attached):
        changes = {Key.of(obj): with_trust(trimmed(obj), self._trusted) | attached for obj in objects}
        return self._settle(self.generator.apply(changes))

    def remove(self, *objects):
        return self._settle(self.generator.apply(dict.fromkeys(map(Key.of, objects))))

    def wait(self, seconds):
        self.now += seconds
        self._settle({key for key, plan in self.plans.items() if plan.due and plan.due <= self.now})

    def _settle(self, stale):
        """Carry out the plans of the stale objects and of those that this makes stale. Return `stale`."""
        waiting = set(stale)
        while waiting:
            source = waiting.pop()
            plan = self.plans[source] = self.generator.plan(source, self.now)
            for key, made in (plan.wanted | dict.fromkeys(plan.unwanted)).items():
                waiting |= self.generator.put_generated(key, made)
        return stale

    @property
    def entries(self):
        return list(self.generator.existing.entries.values())

    def records(self, zone=None):
        """Return the data of the generated entries by host name, for one zone or for all."""
        found = {}
        for generated in self.entries:
            spec = dict(generated["spec"])
            its_zone, host = spec.pop("zone"), spec.pop("dnsNames")[0]
            if zone in (None, its_zone):
                assert its_zone and host not in found
                found[host] = spec
        return found

    @property
    def notes(self):
        return "\n".join(note.message for plan in self.plans.values() for note in plan.notes)


def annotated(prefix=NEW, **values):
    return {prefix + name.replace("_", "-"): value for name, value in values.items()}


def web(targets=(ONE,), hosts=(WEB,), **more):
    return ingress("web", hosts, targets, **more)


A = {"A": [ONE]}
EXTRA = annotated(hostname=" a.ex.test. , B.ex.test")
MAPPINGS = {
    "rules and tls": (web(hosts=[WEB, ""], tls=[{"hosts": ["t.ex.test", WEB]}]), {WEB: A, "t.ex.test": A}),
    "both families": (web([SIX, TWO, ONE]), {WEB: {"A": [ONE, TWO], "AAAA": [SIX]}}),
    "a wildcard": (web(hosts=["*.ex.test"]), {"*.ex.test": A}),
    "another domain": (web(hosts=["web.other.test", "badex.test"]), {}),
    "a host name": (web(["lb.cloud.test"]), {WEB: {"CNAME": "lb.cloud.test"}}),
    "a host name at the apex": (web(["lb.cloud.test"], ["ex.test"]), {"ex.test": {"ALIAS": "lb.cloud.test"}}),
    "several host names": (
        web(["b.test", "a.test"]),
        {WEB: {"targets": [{"name": "host-1", "alias": "a.test"}, {"name": "host-2", "alias": "b.test"}]}},
    ),
    "addresses beat host names": (web(["lb.cloud.test", ONE]), {WEB: A}),
    "no address yet": (web([]), {}),
    "hostname": (web(annotations=EXTRA), {WEB: A, "a.ex.test": A, "b.ex.test": A}),
    "annotation-only": (
        web(annotations=EXTRA | annotated(ingress_hostname_source="annotation-only")),
        {"a.ex.test": A, "b.ex.test": A},
    ),
    "defined-hosts-only": (
        web(annotations=EXTRA | annotated(OLD, ingress_hostname_source="defined-hosts-only")),
        {WEB: A},
    ),
    "target": (web([], annotations=annotated(OLD, target=f"{TWO}, {ONE}")), {WEB: {"A": [ONE, TWO]}}),
    "the new prefix wins": (
        web(annotations=annotated(OLD, target=ONE, ttl="5") | annotated(target="cdn.test.")),
        {WEB: {"CNAME": "cdn.test", "TTL": 5}},
    ),
    "a duration": (web(annotations=annotated(ttl="1.5h30s")), {WEB: A | {"TTL": 5430}}),
    "our controller": (web(annotations=annotated(controller="dns-controller")), {WEB: A}),
    "another controller": (web(annotations=annotated(OLD, controller="other")), {}),
    "a balancer": (balancer("lb", annotated(hostname=WEB), [ONE]), {WEB: A}),
    "a balancer without a name": (balancer("lb", {}, [ONE]), {}),
    "externalIPs": (balancer("lb", annotated(hostname=WEB), [TWO], externalIPs=[ONE]), {WEB: A}),
    "internal-hostname": (
        balancer("lb", annotated(OLD, hostname=WEB, internal_hostname="in.ex.test"), [ONE], clusterIP=TWO),
        {WEB: A, "in.ex.test": {"A": [TWO]}},
    ),
}


@pytest.mark.parametrize(("obj", "records"), MAPPINGS.values(), ids=MAPPINGS)
def test_ingresses_and_services(obj, records):
    rig = Rig(hosting(), obj)
    assert (rig.records(), rig.notes) == (records, "")


@pytest.mark.parametrize(
    ("obj", "records", "message"),
    [
        (web(annotations=annotated(ttl="soon")), {WEB: A}, "/ttl: 'soon' is not a TTL"),
        (web(annotations=annotated(ttl="²")), {WEB: A}, "is not a TTL"),
        (web(annotations=annotated(ttl="9999999999")), {WEB: A}, "is not a TTL"),
        (web(annotations=annotated(hostname="a b,a.ex.test")), {WEB: A, "a.ex.test": A}, "/hostname: 'a b'"),
        (web(annotations=annotated(ingress_hostname_source="x")), {WEB: A}, "must be defined-hosts-only"),
        (web([TWO], annotations=annotated(target="192.0.2.300")), {WEB: A}, "neither an address nor a host"),
        (web([TWO], annotations=annotated(target="fe80::1%eth0")), {WEB: A}, "neither an address nor a host"),
        (web([TWO], annotations=annotated(hostname="a," * 101)), {WEB: A}, "list at most 100 names"),
        (web([TWO], [f"h{n}.ex.test" for n in range(1001)]), {WEB: A}, "over 1000 host names"),
        (web([TWO], rules="all"), {WEB: A}, "spec.rules: Input should be a valid list"),
    ],
)
def test_a_mistake_is_told_and_takes_no_name_away(obj, records, message):
    rig = Rig(hosting(), web())
    rig.put(obj)
    assert rig.records() == records
    assert message in rig.notes


def test_a_bad_target_is_told_before_there_is_an_entry():
    assert "neither an address" in Rig(hosting(), web(annotations=annotated(target="a b"))).notes


def test_only_a_load_balancer_is_published():
    rig = Rig(hosting(), balancer("lb", annotated(hostname=WEB), type="NodePort"))
    assert not rig.records()
    assert "spec.type: only a LoadBalancer's" in rig.notes


@pytest.mark.parametrize(("of_listener", "of_route", "published"), INTERSECTIONS)
def test_host_names_intersect(of_listener, of_route, published):
    hosts = [of_route] if of_route else None
    rig = Rig(hosting(), gateway("gw", [listener(of_listener)], [ONE]), route("r", hosts, ["gw"]))
    assert rig.records() == ({published: A} if published else {})


def edge(*listeners, targets=(ONE,), name="gw", **more):
    """Return a Gateway, by default with one listener for any host name."""
    return gateway(name, list(listeners) or [listener()], targets, **more)


def attached(*parents, hosts=(WEB,), **more):
    """Return a route, whose parent by default is the Gateway of `edge`."""
    return route("r", list(hosts), parents or ["gw"], **more)


SET = {"kind": "ListenerSet", "name": "set"}
OPEN = {"allowedListeners": {"namespaces": {"from": "All"}}}
TWO_LISTENERS = edge(listener("a.ex.test", "a", port=1), listener("b.ex.test", "b", port=2))
NAMED = annotated(hostname=WEB)
BY_NAME = {"matchLabels": {"kubernetes.io/metadata.name": "default"}}


def selecting(selector, **labels):
    return [
        edge(listener(allow=selector), namespace="infra"),
        attached(INFRA),
        namespace("default", **labels),
    ]


def expression(operator, *values):
    return {"matchExpressions": [{"key": "tier", "operator": operator, "values": list(values)}]}


PARENTS = {
    "no such Gateway": ([attached()], {}),
    "not accepted": ([edge(), attached(accepted=[])], {}),
    "a stale parent": ([edge(), edge(name="old", targets=[TWO]), attached(accepted=["gw", "old"])], {WEB: A}),
    "a mesh's parent": ([edge(), attached({"group": "", "kind": "Service", "name": "gw"})], {}),
    "parents merge": ([edge(), edge(name="b", targets=[TWO]), attached("gw", "b")], {WEB: {"A": [ONE, TWO]}}),
    "one parent is blank": ([edge(), edge(name="b", targets=[]), attached("gw", "b")], {WEB: A}),
    "all listeners": ([TWO_LISTENERS, attached(hosts=[])], {"a.ex.test": A, "b.ex.test": A}),
    "sectionName": (
        [TWO_LISTENERS, attached({"name": "gw", "sectionName": "b"}, hosts=[])],
        {"b.ex.test": A},
    ),
    "port": ([TWO_LISTENERS, attached({"name": "gw", "port": 1}, hosts=[])], {"a.ex.test": A}),
    "accepted for another section": (
        [
            edge(),
            attached({"name": "gw", "sectionName": "web"}, accepted=[{"name": "gw", "sectionName": "x"}]),
        ],
        {},
    ),
    "another protocol": ([edge(listener(protocol="TCP")), attached()], {}),
    "gRPC": ([edge(listener(protocol="HTTP")), attached(kind="GRPCRoute")], {WEB: A}),
    "TLS": ([edge(listener(protocol="TLS")), attached(kind="TLSRoute")], {WEB: A}),
    "TCP": (
        [edge(listener(protocol="TCP")), attached(hosts=[], kind="TCPRoute", annotations=NAMED)],
        {WEB: A},
    ),
    "UDP": (
        [edge(listener(protocol="UDP")), attached(hosts=[], kind="UDPRoute", annotations=NAMED)],
        {WEB: A},
    ),
    "another kind": ([edge(listener(kinds=[{"kind": "GRPCRoute"}])), attached()], {}),
    "the same namespace by default": ([edge(listener(allow=None)), attached()], {WEB: A}),
    "and no other": ([edge(listener(allow=None), namespace="infra"), attached(INFRA)], {}),
    "matchLabels": (selecting({"matchLabels": {"tier": "a"}}, tier="a"), {WEB: A}),
    "other labels": (selecting({"matchLabels": {"tier": "a"}}, tier="b"), {}),
    "the name's label": ([edge(listener(allow=BY_NAME), namespace="infra"), attached(INFRA)], {WEB: A}),
    "In": (selecting(expression("In", "a", "b"), tier="b"), {WEB: A}),
    "NotIn": (selecting(expression("NotIn", "b"), tier="b"), {}),
    "Exists": (selecting(expression("Exists")), {}),
    "DoesNotExist": (selecting(expression("DoesNotExist")), {WEB: A}),
    "annotated names intersect": (
        [edge(listener("*.a.ex.test")), attached(annotations=annotated(hostname="x.a.ex.test,x.b.ex.test"))],
        {"x.a.ex.test": A},
    ),
    "annotation-only": (
        [TWO_LISTENERS, attached(hosts=[], annotations=annotated(gateway_hostname_source="annotation-only"))],
        {},
    ),
    "the Gateway's target": ([edge(targets=[TWO], annotations=annotated(target=ONE)), attached()], {WEB: A}),
    "not the route's": ([edge(), attached(annotations=annotated(target=TWO))], {WEB: A}),
    "a ListenerSet": (
        [edge(**OPEN), listener_set("set", {"name": "gw"}, [listener(WEB)]), attached(SET)],
        {WEB: A},
    ),
    "its target": (
        [
            edge(annotations=annotated(target=TWO), **OPEN),
            listener_set("set", {"name": "gw"}, [listener()], annotations=annotated(target=ONE)),
            attached(SET),
        ],
        {WEB: A},
    ),
    "that is not admitted": ([edge(), listener_set("set", {"name": "gw"}, [listener()]), attached(SET)], {}),
    "that is not accepted": (
        [edge(**OPEN), listener_set("set", {"name": "gw"}, [listener()], accepted=False), attached(SET)],
        {},
    ),
}


@pytest.mark.parametrize(("objects", "records"), PARENTS.values(), ids=PARENTS)
def test_a_routes_parents(objects, records):
    assert Rig(hosting(), *objects).records() == records


REFUSED = attached()
REFUSED["status"]["parents"][0]["conditions"] = conditions(accepted=False)


@pytest.mark.parametrize("blank", [edge(targets=[]), attached(accepted=[]), REFUSED])
def test_a_name_outlasts_its_status_by_a_day(blank):
    rig = Rig(hosting(), edge(), attached())
    rig.put(blank)
    assert "keeps its records until 2030-03-18T17:46:40Z" in rig.notes

    # A new leader has only the entries to go by.
    (kept,) = rig.entries
    rig.now += DAY - 1
    rig.generator = Generator()
    rig.generator.put_generated(Key.of(kept), kept)
    rig.put(hosting(), edge(), attached(), blank)
    assert rig.entries == [kept]
    rig.wait(1)
    assert not rig.entries


def test_a_status_that_comes_back_ends_the_wait():
    rig = Rig(hosting(), web())
    rig.put(web([]))
    rig.put(web([TWO]))
    rig.wait(2 * DAY)
    assert (rig.records(), rig.notes) == ({WEB: {"A": [TWO]}}, "")
    assert KEPT_UNTIL not in rig.entries[0]["metadata"]["annotations"]


@pytest.mark.parametrize(
    "change",
    [
        lambda rig: rig.remove(attached()),
        lambda rig: rig.remove(edge()),
        lambda rig: rig.remove(hosting()),
        lambda rig: rig.put(attached(hosts=["other.test"])),
        lambda rig: rig.put(attached("elsewhere", accepted=["gw"])),
        lambda rig: rig.put(edge(listener("api.ex.test"), targets=[])),
        lambda rig: rig.put(edge(listener(allow={"matchLabels": {"a": "b"}}), targets=[])),
        lambda rig: rig.put(hosting(kinds=["Ingress"])),
        lambda rig: rig.put(served(zone())),
    ],
)
def test_a_kept_name_goes_with_its_object_host_parent_or_permission(change):
    rig = Rig(hosting(), edge(), attached())
    rig.put(edge(targets=[]))
    assert rig.records() == {WEB: A}
    change(rig)
    assert not rig.entries


@pytest.mark.parametrize("kind", ["HTTPRoute", "Gateway", "ListenerSet", "Namespace"])
def test_nothing_is_deleted_while_a_kind_cannot_be_listed(kind):
    other = ingress("other", ["other.ex.test"], [ONE])
    rig = Rig(hosting(), edge(), attached(), other)
    rig.put(hosting(), unlisted=[kind])
    rig.remove(edge(), attached(), other)
    assert rig.records() == {WEB: A}
    rig.put(hosting())
    assert not rig.entries


def test_selectors_and_classes_choose():
    rig = Rig(
        hosting(selectors=["dns=yes"], classes=["public"]),
        ingress("a", ["a.ex.test"], [ONE], labels={"dns": "yes"}, ingressClassName="public"),
        ingress(
            "b", ["b.ex.test"], [ONE], "default", {"kubernetes.io/ingress.class": "public"}, {"dns": "yes"}
        ),
        ingress("c", ["c.ex.test"], [ONE], labels={"dns": "yes"}, ingressClassName="inner"),
        ingress("d", ["d.ex.test"], [ONE], ingressClassName="public"),
    )
    assert rig.records() == {"a.ex.test": A, "b.ex.test": A}


def test_each_zone_gets_the_gateways_of_its_classes():
    inner = edge(name="inner", targets=[TWO], gatewayClassName="inner")
    zones = hosting(classes=["public"]), hosting("inside", classes=["inner"])
    rig = Rig(*zones, edge(), inner, attached("gw", "inner"))
    assert (rig.records("default/main"), rig.records("default/inside")) == ({WEB: A}, {WEB: {"A": [TWO]}})


def test_the_longest_domain_takes_a_host_once_it_is_served():
    rig = Rig(hosting(), web())
    longer = hosting("web", WEB)
    rig.put(longer | {"status": {}})
    assert rig.records("default/main") == rig.records("default/web") == {WEB: A}
    rig.put(longer)
    assert (rig.records("default/main"), rig.records("default/web")) == ({}, {WEB: A})


def of_shop(host, targets=(ONE,), zone=None):
    return ingress("web", [host], targets, "shop", {ZONE_ANNOTATION: zone} if zone else {})


def test_another_namespace_needs_a_grant():
    rig = Rig(SHARED, of_shop("api.shop.ex.test"))
    (made,) = rig.entries
    assert (made["metadata"]["namespace"], made["spec"]["zone"]) == ("shop", "dns/main")
    (owner,) = made["metadata"]["ownerReferences"]
    assert (owner["kind"], owner["name"]) == ("Ingress", "web")

    rig.put(of_shop("x.shop.apps.ex.test", [ONE, SIX]))
    assert rig.records() == {"x.shop.apps.ex.test": A}
    assert "does not grant the namespace shop AAAA at this name" in rig.notes

    rig.put(of_shop(WEB, []))
    assert not rig.entries
    assert f"{WEB} is not published: HostedZone dns/main does not grant the namespace shop" in rig.notes


def test_an_untrusted_zone_gets_only_the_objects_that_name_it():
    rig = Rig(SHARED, of_shop("shop.ex.test"), trusted=())
    assert (rig.entries, rig.notes) == ([], "")
    rig.put(of_shop("shop.ex.test", zone="dns/main"))
    assert rig.records() == {"shop.ex.test": A}


def test_no_message_tells_a_closed_zone_from_a_missing_one():
    closed = hosting(namespace="dns", namespaces=["*"])
    asking = of_shop(WEB, zone="dns/main")
    assert Rig(closed, asking).notes == Rig(asking).notes != ""


@pytest.mark.parametrize("guess", [WEB, "web.hidden.test", "web.missing.test"])
def test_no_guess_at_a_host_finds_a_closed_zone(guess):
    closed = [hosting(name, f"{name}.test", "dns", namespaces=["*"]) for name in ("ex", "hidden")]
    notes = Rig(*closed, hosting("twin", "ex.test", "dns", namespaces=["*"]), of_shop(guess)).notes
    assert notes == (
        f"{guess} may not be published: a zone reads the namespace shop but grants it nothing; "
        "if the host belongs there, ask the zone's owners"
    )
    assert Rig(SHARED, *closed, of_shop("shop.ex.test")).notes == ""


def test_a_forged_entry_does_not_linger_to_show_a_closed_zone():
    rig = Rig(SHARED, of_shop("shop.ex.test"))
    rig.put(hosting(namespace="dns", namespaces=["*"]), unlisted=["Ingress"])
    assert not rig.entries


def test_a_host_name_gives_an_alias_at_the_apex_of_a_nested_zone():
    hosts = ["eu.ex.test", "a.b.eu.ex.test", "b.eu.ex.test"]
    middle, inner = zone("eu", "eu", parentRef="main"), zone("inner", "a.b", parentRef="eu")
    rig = Rig(hosting(), web(["lb.test"], hosts))

    def aliases():
        return {host for host, spec in rig.records().items() if "ALIAS" in spec}

    rig.put(inner)
    assert not aliases()
    rig.put(middle)
    assert aliases() == set(hosts[:2])
    assert not rig.put(served(middle))
    rig.remove(inner)
    assert aliases() == {hosts[0]}
    rig.put(zone("main", "up", parentRef="eu"))  # This is a circle.
    assert not rig.entries


def reversing(name, *names, **status):
    made = entry(name, A=[ONE], reverse=True)
    return made | {"status": {"effectiveDomainNames": list(names)} | status}


@pytest.mark.parametrize("blank", [{}, {"state": "Pending"}])
def test_a_pointer_stays_with_its_holder_while_the_status_is_blank(blank):
    rig = Rig(served(zone("reverse", "2.0.192.in-addr.arpa")), reversing("holder", "holder.ex.test."))
    before = rig.entries
    rig.put(reversing("rival", "rival.ex.test."))
    rig.put(reversing("holder") | {"status": blank})
    assert rig.entries == before != []
    rig.put(reversing("holder", state="Invalid"))
    assert [each["spec"]["records"][0]["values"] for each in rig.entries] == [["rival.ex.test."]]


def test_a_strangers_zone_that_is_not_served_makes_no_entries_in_another_namespace():
    lure = zone("lure", "2.0.192.in-addr.arpa", "stranger", grants=[{"namespaces": ["*"]}])
    rig = Rig(lure, reversing("mail", "mail.ex.test."))
    assert not rig.entries
    rig.put(served(lure))
    assert len(rig.entries) == 1


def test_a_copy_or_a_forgery_is_not_taken_for_a_generated_entry():
    rig = Rig(SHARED, of_shop("shop.ex.test"))
    (made,) = rig.entries
    replica = {"annotations": made["metadata"]["annotations"] | {"coredns.mandelsoft.org/replication": "x"}}
    for metadata in ({"name": "copy"}, {"namespace": "other"}, replica):
        other = made | {"metadata": made["metadata"] | metadata}
        assert not Generator().put_generated(Key.of(other), other)


def test_a_change_costs_the_objects_that_it_touches():
    routes = [route(f"r{n}", [f"r{n}.ex.test"], ["gw" if n < 3 else "other"]) for n in range(20)]
    rig = Rig(hosting(), edge(), edge(name="other"), web(), *routes)
    assert rig.put(web([TWO])) == {Key.of(web())}
    assert rig.put(edge(targets=[TWO])) == set(map(Key.of, routes[:3]))
    assert not rig.put(edge(targets=[TWO], annotations={"note": "x"}), namespace("default"))
    assert not rig.put(hosting() | {"status": hosting()["status"] | {"serial": 5}})
    made = rig.entries[0]
    assert not rig.generator.put_generated(Key.of(made), made | {"status": {"state": "Ready"}})
    assert not rig.put(hosting(namespace="stranger", namespaces=["*"]))


@pytest.mark.parametrize("seed", range(10))
def test_edits_end_where_a_fresh_start_does(seed):
    """Addresses never go blank here, since kept names depend on what came before."""
    rng = random.Random(seed)
    hosts = ["ex.test", WEB, "*.ex.test", "a.shop.ex.test", "*.shop.ex.test"]
    allow = ["All", "Same", {"matchLabels": {"tier": "a"}}]

    def any_object():
        its_namespace = rng.choice(["dns", "shop"])
        annotations = rng.choice([{}, {ZONE_ANNOTATION: "dns/main"}])
        its_hosts, targets = rng.sample(hosts, 2), [rng.choice([ONE, TWO, "lb.test"])]
        listeners = [listener(rng.choice([None, *hosts]), allow=rng.choice(allow))]
        parent = {"name": "gw", "namespace": rng.choice(["dns", "shop"])}
        return rng.choice(
            [
                ingress("web", its_hosts, targets, its_namespace, annotations),
                gateway("gw", listeners, targets, its_namespace, **rng.choice([{}, OPEN])),
                listener_set("set", parent, listeners, its_namespace),
                route("r", its_hosts, [rng.choice([parent, SET])], its_namespace, annotations),
                namespace(its_namespace, tier=rng.choice("ab")),
                rng.choice([SHARED, hosting(namespace="dns"), hosting("own", "shop.ex.test", "shop")]),
            ]
        )

    rig, present = Rig(), {}
    for _ in range(60):
        obj = any_object()
        if rng.random() < 0.2:
            present.pop(Key.of(obj), None)
            rig.remove(obj)
        else:
            present[Key.of(obj)] = obj
            rig.put(obj)
        assert rig.generator.existing.entries == Rig(*present.values()).generator.existing.entries


def test_the_watcher_routes_a_kind_only_while_a_zone_asks():
    plain, named = balancer("plain", {}), balancer("lb", annotated(hostname=WEB))
    objects = {Key.of(obj): trimmed(obj) for obj in (web(), edge(), attached(), plain, named)}
    router = Router()
    router.apply(objects)
    assert not router.hosts.all_kinds(None)

    asking = served(zone(sources={"hosts": {"kinds": ["Ingress", "Service"]}}, class_="edge"))
    assert router.apply({Key.of(asking): asking}) == {Key.of(web()), Key.of(named)}
    assert router.hosts.all_kinds(None) == router.hosts.all_kinds("") == {"Ingress", "Service"}
    assert [each.shard for each in router.routes(Key.of(named))] == [Shard("edge")]
    assert [key.name for key in objects if router.routes(key)] == ["web", "lb"]

    assert router.apply({Key.of(asking): None}) == {Key.of(web()), Key.of(named)}
    assert not router.hosts.all_kinds(None)
    assert not any(map(router.routes, objects))


def test_a_service_that_grows_too_large_keeps_its_entries():
    service, router = balancer("lb", annotated(hostname=WEB), [ONE]), Router()
    large = balancer("lb", annotated(hostname=WEB, ttl="1" * limits.MAX_OBJECT_BYTES), [ONE])
    router.apply({Key.of(each): trimmed(each) for each in (hosting(), large)})
    assert router.routes(Key.of(large))
    rig = Rig(hosting(), service)
    rig.put(large)
    assert rig.records() == {WEB: A}
    assert "its entries stay as they are" in rig.notes


def test_only_what_is_read_crosses_nats():
    secret = web(annotations={"nginx.ingress.kubernetes.io/auth": "hidden"}, tls=[{"secretName": "hidden"}])
    assert "hidden" not in str(trimmed(secret))


@pytest.mark.parametrize(
    ("selection", "message"),
    [
        (
            {"kinds": ["Gateway"]},
            "spec.sources.hosts.kinds: 'Gateway' is none of Ingress, Service, HTTPRoute",
        ),
        ({"namespaces": ["a b"]}, "spec.sources.hosts.namespaces: 'a b' is neither"),
        ({"selectors": ["=x"]}, "spec.sources.hosts.selectors: '=x' is not a label selector"),
    ],
)
def test_a_bad_selection_names_its_field(selection, message):
    assert parse_zone(hosting(**selection)["spec"]).message.startswith(message)
