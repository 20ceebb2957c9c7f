"""What all sources share: one rule for conflicts, for checks, and for room."""

from unittest.mock import Mock

import pytest

from kubedns_common.api.generated import SOURCE_CREATED
from kubedns_common.api.keys import ENDPOINT, ENTRY, SERVICE, SKY_KEY, SLICE, Key
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.merge import quota
from kubedns_common.compile.merge.precedence import arbitrate
from kubedns_common.compile.sources import SOURCES
from kubedns_restapi.lookup import RestLookup
from tests.support.discovery import member, part, service, sky
from tests.support.edits import DS
from tests.support.objects import endpoint, entry, records, target, zone
from tests.support.world import World, key, zone_key

A = ["192.0.2.1"]


def selecting(**sources):
    return zone(
        namespace="dns-system",
        sources={field: {"namespaces": ["*"]} | more for field, more in sources.items()},
    )


def test_between_objects_without_a_status_the_older_wins_in_every_compiler():
    world, follower = World(), Engine(follower=True)
    world.observers.append(follower.apply)
    world.apply(selecting(dnsEndpoints={}))
    world.apply(endpoint("old", target("a.ex.test", A)))
    world.apply(endpoint("new", target("b.ex.test", A)))
    world.apply(endpoint("old", target("b.ex.test", ["other.test"], "CNAME")))

    assert world.ask("b.ex.test").values == ["other.test."] == world.restarted().ask("b.ex.test").values
    assert world.verdicts[key("new", ENDPOINT)].fault.reason == "Conflict"
    root = zone_key(namespace="dns-system")
    assert follower.view.root(root).content_hash() == world.versions[root].head.content_hash


def test_an_entry_keeps_its_name_against_the_edit_of_an_older_endpoint():
    world = World(selecting(dnsEndpoints={}, entries={}), endpoint("old", target("a.ex.test", A)))
    world.apply(entry("held", "b.ex.test", None, A=A))
    world.apply(endpoint("old", target("b.ex.test", ["other.test"], "CNAME")))
    assert world.ask("b.ex.test").values == A == world.restarted().ask("b.ex.test").values


def test_an_edited_entry_is_not_displaced_by_an_endpoint_that_was_waiting():
    world = World(selecting(dnsEndpoints={}, entries={}), endpoint("old", target("a.ex.test", A)))
    world.apply(entry("held", "b.ex.test", None, A=A), endpoint("beside", target("b.ex.test", A)))
    world.apply(endpoint("old", target("b.ex.test", ["other.test"], "CNAME")))
    world.apply(entry("held", "b.ex.test", None, A=["192.0.2.2"]))
    assert world.ask("b.ex.test").values == [*A, "192.0.2.2"] == world.restarted().ask("b.ex.test").values


@pytest.mark.parametrize(
    "spec",
    [
        {"records": records(DS=DS)},
        {"CNAME": "other.test"},
        {"A": ["bad"]},
        {"TXT": ['"quoted"']},
        {"records": records(MX="10 mail.ex.test")},
        {"NS": ["192.0.2.53"]},
    ],
)
@pytest.mark.parametrize(("mode", "name"), [("FilterByZones", "ex.test"), ("Subdomains", "@")])
def test_a_selected_entry_gets_the_checks_and_warnings_of_one_that_names_its_zone(spec, mode, name):
    named = World(zone(), entry("e", "@", **spec)).status(key("e"))
    world = World(zone(sources={"entries": {"mode": mode}}), entry("e", name, None, **spec))
    selected = world.status(key("e"))
    assert named["message"]
    for field in ("state", "message", "conditions", "effectiveDomainNames"):
        assert selected[field] == named[field]


def test_a_selected_entry_without_a_full_name_is_not_ready():
    status = World(zone(sources={"entries": {}}), entry("e", "@", None, A=A)).status(key("e"))
    assert (status["state"], status["message"].partition(";")[0]) == (
        "Invalid",
        "spec.dnsNames: has no full name in the zone that selects it",
    )


def test_a_refused_skydns_key_is_served_when_another_namespace_frees_room():
    def on_one_name(number, namespace):
        made = sky("web", "ex.test", namespace, host=f"192.0.2.{number}")
        return made | {"metadata": made["metadata"] | {"name": f"k{number}"}}

    eight = [on_one_name(number, "a") for number in range(8)]
    world = World(selecting(skydns={}), *eight, on_one_name(9, "b"))
    assert "is full" in world.verdicts[key("k9", SKY_KEY, "b")].fault.message
    assert len(world.ask("web.ex.test").values) == 8

    world.delete(*map(Key.of, eight))
    assert world.verdicts[key("k9", SKY_KEY, "b")].fault is None
    assert world.ask("web.ex.test").values == ["192.0.2.9"]


def test_an_entry_that_outgrows_the_quota_displaces_no_younger_one():
    world = World(zone(), entry("old", A=A), entry("new", A=A), quota=2050)
    world.apply(entry("old", A=[*A, "192.0.2.2", "192.0.2.3"]))
    for each in (world, world.restarted()):
        assert "would exceed" in each.verdicts[key("old")].invalid.message
        assert each.ask("new.ex.test").values == A


def test_a_slice_is_compiled_without_the_other_slices(monkeypatch):
    slices = [part("db", member(f"192.0.2.{number}"), suffix=str(number)) for number in range(5)]
    world = World(selecting(services={}), service("db"), *slices)
    compile_slice = Mock(wraps=SOURCES[SLICE].records)
    monkeypatch.setattr(SOURCES[SLICE], "records", compile_slice)

    world.apply(part("db", member("192.0.2.9"), suffix="2"))
    assert compile_slice.call_count == 1
    assert sorted(world.ask("db.shop.svc.ex.test").values) == [f"192.0.2.{n}" for n in (0, 1, 3, 4, 9)]
    assert world.ask("192-0-2-2.db.shop.svc.ex.test").rcode == "NXDOMAIN"


def test_a_host_name_in_two_slices_has_the_bytes_that_it_has_in_one():
    first, second = member("192.0.2.1", "host"), member("192.0.2.2", "host")
    one = World(selecting(services={}), service("db"), part("db", first, second))
    two = World(selecting(services={}), service("db"), part("db", first), part("db", second, suffix="b"))
    root = zone_key(namespace="dns-system")
    assert one.versions[root].head.content_hash == two.versions[root].head.content_hash


def test_a_service_keeps_its_name_when_a_slice_finds_no_room():
    members = [member(f"192.0.2.{number}") for number in range(9)]
    world = World(selecting(services={}), service("db", "10.96.0.1"), part("db", *members), quota=6000)
    assert world.ask("db.shop.svc.ex.test").values == ["10.96.0.1"]
    assert "EndpointSlice db-a is left out" in world.verdicts[key("db", SERVICE, "shop")].fault.message


def test_the_warnings_of_a_selected_entry_go_by_the_domain_of_its_name():
    long_target = ".".join(["x" * 60] * 4)  # It fits only under the shorter domain.
    world = World(zone(domains=["example.test", "b.test"], sources={"entries": {}}))
    world.apply(entry("e", "a.b.test", None, records=records(CNAME=long_target)))
    assert world.status(key("e"))["state"] == "Ready"
    assert "not valid" not in world.status(key("e"))["message"]


@pytest.mark.parametrize("kind", [ENDPOINT, ENTRY])
def test_a_selected_object_cannot_make_itself_older(kind):
    def made(name, namespace, rtype, value):
        if kind == ENTRY:
            return entry(name, "w.ex.test", None, namespace, records=records(**{rtype: value}))
        return endpoint(name, target("w.ex.test", [value], rtype), namespace=namespace)

    forged = made("forged", "b", "CNAME", "other.test.")
    forged["metadata"]["annotations"] = {SOURCE_CREATED: "0"}
    world = World(selecting(dnsEndpoints={}, entries={}), made("first", "a", "A", A[0]), forged)
    assert world.ask("w.ex.test").values == A


def test_an_entry_that_is_selected_by_its_last_valid_spec_cannot_make_itself_older():
    def alias(name, zone_ref=None):
        return entry(name, "w.ex.test", zone_ref, name, CNAME=f"{name}.test.")

    world = World(selecting(entries={}), alias("holder"), alias("next"), alias("late"))
    forged = alias("late", "absent")
    forged["metadata"]["annotations"] = {SOURCE_CREATED: "0"}
    world.apply(forged)
    world.delete(Key.of(alias("holder")))
    assert world.ask("w.ex.test", "CNAME").values == ["next.test."]


@pytest.mark.parametrize("follower", [False, True])
def test_a_change_in_a_full_namespace_does_not_rank_all_of_its_entries(follower, monkeypatch):
    room = 100 * 974 + 100  # It is for 100 of the entries, and one more address.
    world, other = World(quota=room), Engine(follower=follower, quota=room)
    world.observers.append(other.apply)
    world.apply(zone(), *(entry(f"e{number:03}", A=A) for number in range(102)))
    assert sum(bool(verdict.invalid) for verdict in world.verdicts.values()) == 2
    world.apply(entry("e001", A=[*A, "192.0.2.2"]))

    ranked = []

    def counted_arbitrate(given, fit):
        ranked.extend(given)
        return arbitrate(given, fit)

    monkeypatch.setattr(quota, "arbitrate", counted_arbitrate)
    world.apply(entry("e001", A=A))
    assert 0 < len(ranked) < 20


def test_the_address_of_an_endpoint_is_looked_up_as_its_own_name():
    members = [member(f"192.0.2.{number}") for number in range(3)]
    world, rest = World(), RestLookup(Engine(follower=True), "default")
    world.observers.append(rest.apply)
    world.apply(selecting(services={}), service("db"), part("db", *members))
    (info,) = rest.by_address("default", "dns-system", "main", A[0], "object")
    assert info.names == ["192-0-2-1.db.shop.svc.ex.test.", "db.shop.svc.ex.test."]
    assert info.records == {"A": A, "ttl": 30}
