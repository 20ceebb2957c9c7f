"""What the other parts make of targets: the brake, updates, the webhook's trial, REST and the commands."""

import asyncio
import json

import pytest
from click.testing import CliRunner

from kubedns.commands.approve import set_lines
from kubedns.main import main
from kubedns_common.api.keys import Key
from kubedns_common.compile.engine import Engine
from kubedns_common.compile.trial import Trial
from kubedns_replicator import copies
from kubedns_restapi.insight.problems import problems
from kubedns_restapi.insight.requests import admit_all, explained, question_of
from kubedns_restapi.lookup import RestLookup
from tests.support.brake import DELAY, Leader
from tests.support.journalled import JournalledWorld
from tests.support.objects import entry, zone
from tests.support.pages import block
from tests.support.replicas import PLAIN, stored
from tests.support.steering import TCP, observe, resolved, sites, target
from tests.support.updates import update
from tests.support.views import ask
from tests.support.world import World, key, zone_key

A, B, INSIDE, V6 = "192.0.2.1", "192.0.2.2", "10.0.0.8", "2001:db8::1"
LB = "lb.example.net."
WWW = key("www")
PAIR = {"targets": [target("main", f"{A} {V6}"), target("standby", B, priority=1)], "check": TCP}
OFFICE = [{"name": "office", "networks": ["10.0.0.0/8"]}]


def served(world, name="ex.test"):
    return world.ask(name).values + world.ask(name, "AAAA").values


def test_a_failover_that_drops_a_family_is_no_removal_for_the_brake():
    leader = Leader(zone(protection={}), entry("www", "@", **PAIR))
    version = leader.versions[zone_key()]
    observe(leader, WWW, sites=sites(f"{A} {V6}"))
    assert (served(leader), leader.report.hold) == ([B], None)

    leader.versions[zone_key()] = version  # The next leader finds the version from before the failover.
    assert (served(leader.successor()), leader.successor().report.hold) == ([B], None)


def test_the_brake_holds_the_addresses_of_a_deleted_entry_with_targets():
    leader = Leader(zone(protection={}), entry("www", "@", **PAIR))
    leader.delete(WWW)
    assert (served(leader), leader.report.hold.names) == ([A, V6], 1)
    leader.apply(entry("www", "@", targets=[target("new", B)]))
    assert (served(leader), leader.report.hold) == ([B], None)


def for_the_office(count):
    return [entry(f"h{n}", targets=[target("inside", INSIDE, views=["office"])]) for n in range(count)]


def in_the_office(world, name="h0.ex.test"):
    return [str(record) for rrset in ask(world.catalog, name, "10.1.2.3").answer for record in rrset]


def test_the_brake_holds_names_that_only_a_view_has():
    entries = for_the_office(12)
    leader = Leader(zone(protection={}, views=OFFICE), *entries)
    assert leader.report.names == 12
    while_none_ran = leader.successor(without=list(map(Key.of, entries)))
    for each in entries:
        leader.delete(Key.of(each))
    leader.wait(DELAY)
    for world in (leader, while_none_ran, leader.successor(), leader.successor(wiped=True)):
        assert (in_the_office(world), world.report.hold.names) == ([INSIDE], 12)
        assert (world.ask("h0.ex.test").rcode, served(world, "h0.ex.test")) == ("NOERROR", [])
    assert leader.follower_hash() == leader.hash
    lines = [line for (name, _), rrset in leader.report.held.items() for line in set_lines(name, rrset)]
    assert f"h0.ex.test. 30 A {INSIDE}  ; view office" in lines and len(lines) == 12

    leader.apply(entry("h1", A=[A]), entry("h2", TXT=["x"]), entries[3])
    assert [in_the_office(leader, f"h{n}.ex.test") for n in (1, 2, 3)] == [[A], [INSIDE], [INSIDE]]
    assert leader.report.hold.names == 10
    leader.approve()
    assert (leader.ask("h0.ex.test").rcode, leader.report.hold) == ("NXDOMAIN", None)


def test_a_name_that_only_a_view_has_goes_after_the_delay_and_an_undo_brings_it_back():
    world = JournalledWorld(zone(protection={}, views=OFFICE), *for_the_office(1))
    before = world.serial
    world.edit(delete=[key("h0")])
    assert in_the_office(world) == [INSIDE]
    world.wait(DELAY)
    assert world.ask("h0.ex.test").rcode == "NXDOMAIN"
    world.restore(before)
    assert in_the_office(world) == [INSIDE]


def test_an_alias_follows_a_name_for_as_long_as_the_brake_keeps_it():
    leader = Leader(zone(protection={}), entry("lb", A=[A]), entry("www", ALIAS="lb.ex.test"))
    leader.delete(key("lb"))
    assert served(leader, "www.ex.test") == [A]
    leader.wait(DELAY)
    assert leader.ask("www.ex.test").rcode == "SERVFAIL"


@pytest.mark.parametrize("spec", [PAIR, {"ALIAS": LB}], ids=["targets", "unresolved"])
def test_an_update_cannot_add_an_address_to_a_name_with_targets(spec):
    world = World(zone(updates=[{"key": "k"}]), entry("www", **spec))
    assert "held by CoreDNSEntry default/www" in update(world, "add www 60 A 192.0.2.9")
    assert update(world, "add www 60 TXT x") == "NOERROR"


def test_a_trial_judges_the_spec_and_its_conflicts_but_not_what_is_still_to_be_looked_up():
    world = World(zone(), entry("www", A=[A]), entry("lb", A=[B]))

    def said(name, **spec):
        obj = entry("new", name, **spec)
        trial = Trial(Key.of(obj), obj, {zone_key(): world.objects[zone_key()]})
        return trial.alone() + trial.among_others(world.engine.view, world.objects, lambda _: False)

    assert said("shop", ALIAS=LB, check=TCP) == said("shop", ALIAS="lb.ex.test") == []
    assert said("shop", ALIAS=LB, check={"type": "TCP"}) == [
        "spec.check.port: is missing; a TCP check needs one"
    ]
    (conflict,) = said("www", ALIAS=LB)
    assert conflict.startswith("spec.dnsNames: www.ex.test. is held by CoreDNSEntry default/www")


def test_the_source_of_a_replica_gets_its_health_without_its_generation():
    status = {"resolved": [resolved("alias", A, observedGeneration=7)], "sites": sites(A)}
    copy = stored(entry("www", ALIAS=LB), generation=7, status=status)
    given = copies.source_status(PLAIN, stored(entry("www", ALIAS=LB), generation=3), copy, True, str)
    assert given == {"resolved": [resolved("alias", A)], "sites": sites(A)}


def watched(*objects):
    world, rest = World(), RestLookup(Engine(follower=True), "default")
    world.observers.append(rest.apply)
    world.apply(*objects)
    return world, rest


def explanation(rest, name, rtype="A", client=None, namespace=None):
    question = question_of("", name, rtype, client)
    (found,) = asyncio.run(explained(rest, question, admit_all, namespace)).explanations
    return found


def states(targets):
    return [(each.name, each.state, each.chosen) for each in targets]


def test_a_lookup_and_an_explanation_say_which_targets_are_up_and_chosen():
    world, rest = watched(zone(), entry("www", "*", **PAIR))
    observe(world, WWW, sites=sites(f"{A} {V6}"))
    (info,) = rest.by_name("default", "default", "main", "x.ex.test", "object")
    (part,) = explanation(rest, "x.ex.test").objects
    assert info.records == {"A": [B], "ttl": 30}
    assert states(info.targets) == states(part.targets) == [("main", "Down", False), ("standby", "Up", True)]
    (problem,) = problems(rest.index, "", None)
    assert problem.message.startswith("spec.targets[0]: main is down")


def test_an_alias_that_waits_is_explained_and_is_among_the_problems():
    _, rest = watched(zone(), entry("www", ALIAS=LB))
    found = explanation(rest, "www.ex.test")
    assert (found.rcode, [why.reason for why in found.reasons]) == ("SERVFAIL", ["AddressUnknown"])
    assert states(found.objects[0].targets) == [("alias", "Unresolved", False)]
    assert [(each.severity, each.reason) for each in problems(rest.index, "", None)] == [("Fault", "Pending")]


def test_an_explanation_is_for_the_view_of_the_client():
    _, rest = watched(zone(views=OFFICE), entry("www", targets=[target("inside", INSIDE, views=["office"])]))
    inside = explanation(rest, "www.ex.test", client="10.1.1.1")
    outside = explanation(rest, "www.ex.test", client=A)
    nobody = explanation(rest, "www.ex.test")
    assert inside.answer == [f"www.ex.test. 30 IN A {INSIDE}"]
    assert [why.reason for why in inside.reasons] == ["View", "Exact"]
    assert inside.reasons[0].message.startswith("the client 10.1.1.1 is in the view office")
    for other in (outside, nobody):
        assert (other.answer, [why.reason for why in other.reasons]) == ([], ["View", "NoData"])
    assert "the choice by view: name the client's address" in nobody.unknown


def test_the_targets_of_another_namespace_stay_hidden():
    team = entry("www", "www.ex.test", None, "team", **PAIR)
    team["spec"]["zone"] = "default/main"
    grants = [{"namespaces": ["team", "rival"], "names": ["www"]}]
    _, rest = watched(zone(grants=grants), team)
    (info,) = rest.by_name("default", "default", "main", "www.ex.test", "object")
    assert (info.records["A"], info.targets) == ([A], None)
    for namespace in ("default", "rival", "team"):
        shown = explanation(rest, "www.ex.test", namespace=namespace).model_dump_json()
        assert (B in shown) is (namespace == "team")


def run(tmp_path, *arguments, objects=(), text=""):
    (tmp_path / "all.yaml").write_text(text + "".join(f"---\n{json.dumps(obj)}\n" for obj in objects))
    return CliRunner().invoke(main, [*arguments, str(tmp_path)], catch_exceptions=False)


@pytest.mark.parametrize("page", ["reference/steering", "guides/apex", "guides/canary"])
def test_the_manifests_of_the_docs_pass_check(tmp_path, page):
    checked = run(tmp_path, "check", text=block(f"docs/{page}.md", "apiVersion"))
    assert checked.output == "zones: 1, entries: 1, faults: 0\n"


def test_check_names_the_field_of_a_bad_target(tmp_path):
    checked = run(tmp_path, "check", objects=[zone(), entry("www", targets=[target("a", "192.0.2")])])
    assert checked.exit_code == 1
    assert "spec.targets[0].addresses[0]: '192.0.2' is not an address" in checked.output


def test_an_export_says_that_it_follows_nothing(tmp_path):
    objects = [zone(nameServers=["ns.example.net"]), entry("www", **PAIR), entry("shop", ALIAS=LB)]
    lines = run(tmp_path, "export", objects=objects).stdout.splitlines()
    assert [line for line in lines if line.startswith("www")] == [
        f"www.ex.test.\t30\tIN\tA\t{A}",
        f"www.ex.test.\t30\tIN\tAAAA\t{V6}",
    ]
    assert any(line.startswith("; www.ex.test.: the addresses of targets or an ALIAS") for line in lines)
    assert "; shop.ex.test.: addresses that are not known yet are missing" in lines


def test_an_export_says_which_names_lack_the_addresses_of_views(tmp_path):
    objects = [zone(nameServers=["ns.example.net"], views=OFFICE), entry("www", **PAIR), *for_the_office(1)]
    result = run(tmp_path, "export", objects=objects)
    note = "the addresses of views are missing; only those of the default view are listed"
    assert [line for line in result.stdout.splitlines() if note in line] == [f"; h0.ex.test.: {note}"]
    assert f"{note} (names: 1)" in result.stderr
    assert INSIDE not in result.stdout
