"""Hosts and PTRs from files, through the generator and the engine together."""

import time

import dns.message
import dns.reversename
import pytest
import yaml

from kubedns.files.manifest.reader import parse_manifests
from kubedns.files.objects import Project
from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.respond import respond
from kubedns_common.api.limits import KEEP_SECONDS
from kubedns_common.compile.engine import Engine
from tests.support.check_command import check
from tests.support.dns_client import Reply
from tests.support.hosts import NEW, ZONE_ANNOTATION, balancer, gateway, ingress, listener, namespace, route
from tests.support.objects import entry, records, zone
from tests.support.pages import ROOT, block

ONE, TWO, SIX = "192.0.2.1", "192.0.2.2", "2001:db8::1"
V4, V6 = "2.0.192.in-addr.arpa", "8.b.d.0.1.0.0.2.ip6.arpa"
HOSTING = zone(sources={"hosts": {}})
REVERSE = zone("reverse", [V4, V6])


class Files:
    """Compiles each reading of the files as `kubedns serve` does, and answers without sockets."""

    def __init__(self, *objects):
        self._engine = Engine()
        self.project = Project(self._engine.view, ["dns-system"])
        self._catalog = Catalog()
        self._catalog.complete = True
        self.read(*objects)

    def read(self, *objects):
        documents = parse_manifests(yaml.safe_dump_all(objects), "f.yaml").documents
        assert len(documents) == len(objects)
        self.step(self.project.changes(documents))
        keys = {document.key for document in documents}
        self.problems = "\n".join(problem.message for problem in self.project.problems(keys))

    def step(self, objects):
        view = self._engine.view
        for root in self.project.apply(objects, self._engine.apply).roots:
            self._catalog.put(root, view.root(root).content().version(1) if view.is_root(root) else None)
        self.project.generation.take_entries()

    def ask(self, name, rtype="A"):
        wire = respond(dns.message.make_query(name, rtype).to_wire(), self._catalog, True)
        return Reply.of(dns.message.from_wire(wire))

    def pointers(self, address):
        return self.ask(dns.reversename.from_address(address), "PTR").values


def test_hosts_are_served_kept_for_a_day_and_removed(monkeypatch):
    attached = route("r", ["r.ex.test"], ["gw"])
    del attached["status"]
    others = [
        HOSTING,
        namespace("default", tier="a"),
        attached,
        ingress("web", ["web.eu.ex.test"], ["lb.cloud.test"]),
        balancer("lb", {NEW + "hostname": "lb.ex.test", NEW + "ttl": "1m"}, [SIX]),
        zone("eu", "eu", parentRef="main"),
    ]
    listeners = [listener(allow={"matchLabels": {"tier": "a"}})]
    files = Files(*others, gateway("gw", listeners, [ONE]))
    assert (files.ask("r.ex.test").values, files.problems) == ([ONE], "")
    assert files.ask("web.eu.ex.test").values == ["lb.cloud.test."]
    assert files.ask("lb.ex.test", "AAAA").answer == [f"lb.ex.test. 60 AAAA {SIX}"]

    files.read(*others, gateway("gw", listeners))
    assert files.ask("r.ex.test").values == [ONE]
    assert "Gateway default/gw has no address, so r.ex.test keeps its records until" in files.problems
    assert not files.project.generation.has_news()

    tomorrow = time.time() + KEEP_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert files.project.generation.has_news()
    files.step({})
    assert files.ask("r.ex.test").rcode == "NXDOMAIN"

    files.read(HOSTING)
    assert files.ask("lb.ex.test").rcode == "NXDOMAIN"


def test_a_mistake_in_the_zone_keeps_its_hosts():
    web = ingress("web", ["web.ex.test"], [ONE])
    files = Files(HOSTING, web)
    files.read(zone(sources={"hosts": {"kinds": ["Ingres"]}}), web)
    assert files.ask("web.ex.test").values == [ONE]


def test_check_warns_of_a_route_whose_gateway_is_not_among_the_files(tmp_path):
    attached = route("r", ["r.ex.test"], ["gw", {"group": "", "kind": "Service", "name": "mesh"}])
    code, output = check(tmp_path, HOSTING, attached)
    assert (code, output.count("warning")) == (0, 1)
    assert "HTTPRoute default/r: spec.parentRefs: Gateway default/gw is not among the objects" in output
    for objects in ([HOSTING, attached, gateway("gw", [listener()], [ONE])], [zone(), attached]):
        assert "warning" not in check(tmp_path, *objects).output


def test_check_names_the_object_that_loses_a_name_or_lacks_a_grant(tmp_path):
    shared = zone(
        namespace="dns-system", sources={"hosts": {"namespaces": ["*"]}}, grants=[{"namespaces": ["a", "b"]}]
    )
    claims = [ingress("web", ["web.ex.test"], [to], team) for team, to in (("a", ONE), ("b", TWO))]
    code, output = check(tmp_path, shared, *claims, ingress("web", ["c.ex.test"], [], "c"))
    first, second, summary = output.splitlines()
    assert (code, summary) == (1, "zones: 1, entries: 3, faults: 2")
    assert "error: Ingress b/web: web.ex.test: " in first
    assert "error: Ingress c/web: c.ex.test may not be published: a zone reads the namespace c" in second


def test_check_only_warns_of_a_zone_that_the_files_lack(tmp_path):
    code, output = check(
        tmp_path, HOSTING, ingress("web", ["a.test"], annotations={ZONE_ANNOTATION: "dns/main"})
    )
    assert code == 0
    assert "warning: Ingress default/web: coredns.mandelsoft.org/zone: 'dns/main' names no zone" in output


@pytest.mark.parametrize("obj", [ingress("web", ["web.ex.test"], [ONE]), route("web", [], ["gw"])])
def test_check_warns_of_a_misspelt_kind_or_name_if_a_zone_reads_the_kind(tmp_path, obj):
    cure = f"this is left out: it needs apiVersion {obj['apiVersion']}, kind {obj['kind']}"
    for typo in ({"kind": obj["kind"].upper()}, {"metadata": {"name": "My App"}}):
        assert cure in check(tmp_path, HOSTING, obj | typo).output
        assert cure not in check(tmp_path, zone(), obj | typo).output
    others = (
        {"apiVersion": "networking.istio.io/v1", "kind": "Gateway"},
        {"kind": "IngressClass"},
        {"kind": "GatewayClass"},
    )
    assert "left out" not in check(tmp_path, HOSTING, *(obj | each for each in others)).output


def test_a_bad_field_counts_only_if_a_zone_reads_the_kind(tmp_path):
    broken = ingress("web", [], rules="all")
    assert check(tmp_path, zone(), broken) == (0, "zones: 1, entries: 0, faults: 0\n")
    code, output = check(tmp_path, HOSTING, broken)
    assert code == 1
    assert "Ingress default/web: spec.rules: must be a list" in output


@pytest.mark.parametrize("page", ["guides/hosts", "guides/reverse", "migrating/external-dns"])
def test_the_manifests_of_the_guides_pass_check(tmp_path, page):
    code, output = check(tmp_path, *yaml.safe_load_all(block(f"docs/{page}.md", "apiVersion")))
    assert (code, output.count("\n")) == (0, 1), output


def test_the_example_team_gets_its_name():
    files = Files(*yaml.safe_load_all((ROOT / "examples/teams/example-net.yaml").read_text()))
    assert (files.ask("store.example.net").values, files.problems) == (["192.0.2.80"], "")


def host(name, *addresses, **spec):
    return entry(name, A=list(addresses), reverse=True, **spec)


def test_pointers_follow_their_entry():
    files = Files(zone(), REVERSE, host("mail", ONE, names=["*.w", "mail", "b"], AAAA=[SIX], TTL=60))
    assert files.ask(f"1.{V4}", "PTR").answer == [f"1.{V4}. 60 PTR mail.ex.test."]
    assert (files.pointers(SIX), files.problems) == (["mail.ex.test."], "")

    files.read(zone(), REVERSE, host("mail", TWO, names="post"))
    assert [files.pointers(each) for each in (ONE, TWO, SIX)] == [[], ["post.ex.test."], []]

    files.read(zone(), REVERSE, host("mail", "no address"))
    assert files.pointers(TWO) == ["post.ex.test."]

    files.read(zone(), REVERSE, entry("mail", A=[TWO]))
    assert files.pointers(TWO) == []


def test_wildcards_and_aliases_get_none():
    files = Files(zone(), REVERSE, host("all", ONE, names="*"), entry("www", CNAME="x.test", reverse=True))
    assert (files.pointers(ONE), files.problems) == ([], "")


def test_a_written_pointer_wins_and_then_the_holder():
    older, holder = host("older", TWO), host("holder", ONE)
    files = Files(zone(), REVERSE, older, holder)
    older = host("older", ONE)
    files.read(zone(), REVERSE, older, holder)
    assert files.pointers(ONE) == ["holder.ex.test."]
    assert "CoreDNSEntry default/older: spec.reverse: another entry has the PTR" in files.problems

    files.read(
        zone(), REVERSE, older, holder, entry("ptr", "1", "reverse", records=records(PTR="written.test."))
    )
    assert files.pointers(ONE) == ["written.test."]

    files.read(zone(), REVERSE, older)
    assert files.pointers(ONE) == ["older.ex.test."]


def test_another_namespaces_reverse_zone_needs_a_grant():
    def reverse(*grants):
        return zone("reverse", "192.in-addr.arpa", "dns-system", grants=list(grants))

    files = Files(zone(), reverse(), host("a", ONE, TWO))
    assert files.pointers(ONE) == []
    assert f"spec.reverse: {ONE} gets no PTR" in files.problems

    granted = reverse({"namespaces": ["default"], "names": ["1.2.0"], "types": ["PTR"]})
    files.read(zone(), granted, host("a", ONE, TWO))
    assert (files.pointers(ONE), files.pointers(TWO)) == (["a.ex.test."], [])

    written = entry("ptr", f"1.{V4}", None, records=records(PTR="written.test."))
    written["spec"]["zone"] = "dns-system/reverse"
    files.read(zone(), granted, host("a", ONE), written)
    assert files.pointers(ONE) == ["written.test."]


def test_the_closest_reverse_zone_gets_the_pointer():
    wide = zone("wide", "192.in-addr.arpa")
    files = Files(zone(), wide, host("a", ONE))
    files.read(zone(), wide, host("a", ONE), REVERSE)
    assert (files.pointers(ONE), files.problems) == (["a.ex.test."], "")


@pytest.mark.parametrize(("mode", "name"), [("FilterByZones", "a.ex.test"), ("Subdomains", "a")])
def test_a_zone_reverses_the_entries_that_it_selects(mode, name):
    def selecting(reverse):
        sources = {"entries": {"namespaces": ["*"], "mode": mode, "reverse": reverse}}
        return zone(domains=[V4, "ex.test"], namespace="dns-system", sources=sources)

    selected = entry("a", name, None, "shop", A=[ONE, "198.51.100.1"])
    files = Files(selecting(True), selected)
    assert (files.pointers(ONE), files.problems) == (["a.ex.test."], "")
    files.read(selecting(False), selected)
    assert files.pointers(ONE) == []
