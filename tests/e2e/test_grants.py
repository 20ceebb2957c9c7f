"""Teams that share a zone, each with an account that has rights only in its own namespace."""

import json
from contextlib import closing

import pytest
import yaml
from click.testing import CliRunner

from kubedns.local import web
from kubedns.local.admission import REGISTRATION
from kubedns.main import main as command
from kubedns_common.api import holds
from kubedns_common.api.keys import ENTRY, GROUP, PLURALS, Key
from kubedns_common.kube.client import object_path
from kubedns_common.kube.resources import collection_path
from tests.support.accounts import account_token
from tests.support.cluster import Cluster
from tests.support.objects import condition, endpoint, entry, grant, granted, records, target, zone
from tests.support.stack import Stack
from tests.support.waiting import until

ONE, TWO, THREE = ["192.0.2.1"], ["192.0.2.2"], ["192.0.2.3"]
VERBS = ["get", "list", "watch", "create", "patch", "delete"]
OVERLAPPING = grant("shop blog", None, "A AAAA TXT NS DNAME")


class Team(Cluster):
    """A client with a new account, which may edit the DNS objects of one namespace."""

    def __init__(self, site, namespace):
        super().__init__(site.admin.plane)
        self.site, self.namespace = site, namespace
        rules = [
            {"apiGroups": [GROUP], "resources": list(PLURALS.values()), "verbs": VERBS},
            {"apiGroups": [""], "resources": ["events"], "verbs": ["list"]},
        ]
        self.bearer = account_token(site.admin, namespace, "team", rules)
        until(lambda: self.request("GET", collection_path(ENTRY, namespace))[0] == 200)
        self.config = self.kubeconfig(site.directory / namespace, user={"token": self.bearer})

    def entry(self, name, names, **spec):
        return granted(name, names, self.namespace, **spec)

    def webhook_warnings(self, obj):
        """Return what kubectl prints for a dry run."""
        flags = f"--kubeconfig={self.config}", "--validate=false", "--dry-run=server", "-f-"
        done = self.kubectl("apply", *flags, stdin=json.dumps(obj))
        assert done.returncode == 0, done.stderr
        return done.stderr

    def rest(self, path):
        headers = {"Authorization": f"Bearer {self.bearer}"}
        reply = web.request(self.site.restapi.rest, f"/api/v1/{path}", headers=headers)
        return reply.status, json.loads(reply.text)

    def explanations(self, name):
        return self.rest(f"explain/default/{name}.ex.test?namespace={self.namespace}")[1]["explanations"]

    def run(self, *arguments):
        where = "-n", self.namespace, f"--kubeconfig={self.config}"
        return CliRunner().invoke(command, [*map(str, arguments), *where], catch_exceptions=False)


class Site(Stack):
    """The services and three teams. The owner's namespace is not trusted, and the webhook may deny."""

    def open(self, plane):
        self.admin = Cluster(plane)
        self.watcher, self.snapshot, self.server = self.add_watcher(), self.add_snapshot(), self.add_server()
        flags = "--rest-auth=kubernetes", f"--kubeconfig={self.kubeconfig}", "--admission=deny"
        self.restapi = self.add_webhook(*flags)
        self.owner, self.shop, self.blog = Team(self, "dns"), Team(self, "shop"), Team(self, "blog")
        for service in self.services:
            service.wait()
        self.restapi.webhook.register(plane)
        until(lambda: self.shop.webhook_warnings(granted("probe", "probe", "shop", A=ONE)))

    def ask(self, name, rtype="A"):
        return self.server.ask(f"{name}.ex.test", rtype).values

    def answers(self, name, values):
        self.server.answers(f"{name}.ex.test", values)


@pytest.fixture(scope="module")
def site(plane, tmp_path_factory):
    with closing(Site(tmp_path_factory.mktemp("grants"), plane.kubeconfig)) as site:
        try:
            site.open(plane)
            yield site
        finally:
            plane.request(REGISTRATION.path, "DELETE")
    Cluster(plane).clear()
    assert "Traceback" not in site.logs()


@pytest.fixture
def teams(site, cluster):
    """The owner, shop and blog. `cluster` deletes their objects after the test."""
    return site.owner, site.shop, site.blog


def main(*grants, **spec):
    return zone("main", "ex.test", "dns", grants=list(grants), **spec)


def own(name, names=None, **spec):
    return entry(name, names, namespace="dns", **spec)


def test_a_team_has_what_is_granted_until_it_is_revoked(site, teams):
    owner, shop, _ = teams
    apps = grant("*", "*.{namespace}.apps", "A")
    owner.serve(main(grant("shop", "shop *.shop"), apps))
    api = shop.entry("api", ["api.shop", "www.shop.apps"], A=ONE)
    shop.serve(api)
    assert site.ask("api.shop") == site.ask("www.shop.apps") == ONE
    assert shop.request("GET", object_path(Key.of(main())))[0] == 403

    for name, refused in (("www.blog.apps", {"A": ONE}), ("lab.shop", {"NS": ["ns.other.test"]})):
        wanted = shop.entry("more", name, **refused)
        assert "is not granted to namespace shop" in shop.webhook_warnings(wanted)
        shop.apply(wanted)
        shop.reaches(wanted, "NotGranted")
        assert site.server.ask(f"{name}.ex.test").rcode == "NXDOMAIN"

    shop.apply(shop.entry("api", "api.shop", zone="dns/mian", A=TWO))
    shop.reaches(api, "ConfigurationInvalid")
    assert site.ask("api.shop") == ONE
    owner.serve(main(apps))
    assert (site.ask("api.shop"), site.ask("www.shop.apps")) == ([], ONE)
    owner.serve(main())
    assert site.ask("www.shop.apps") == []
    until(lambda: not shop.get(api)["status"].get("effectiveDomainNames"))


def test_a_stranger_cannot_tell_whether_a_zone_exists(site, teams):
    owner, shop, blog = teams
    owner.serve(main(grant("shop")), own("www", A=ONE))
    owner.apply(zone("gold", "gold.test", "dns", class_="gold", grants=[grant("shop")]))
    shop.serve(shop.entry("api", "api", A=ONE))

    def told_of(name):
        asking = blog.entry(f"for-{name}", ["www", "outside.test."], zone=f"dns/{name}", A=TWO)
        warnings = blog.webhook_warnings(asking)
        blog.apply(asking)
        found = blog.reaches(asking, "ConfigurationInvalid")
        for item in found["status"]["conditions"]:
            del item["lastTransitionTime"]
        writers = sorted(each["manager"] for each in found["metadata"]["managedFields"])
        by_rest = [blog.rest(f"{route}/default/dns/{name}/www.ex.test") for route in ("zones", "explain")]
        told = warnings, found["status"], writers, until(lambda: blog.warnings(found)), by_rest
        return json.dumps(told).replace(name, "NAME")

    assert told_of("main") == told_of("gold") == told_of("nowhere")
    assert blog.explanations("www") == []
    assert blog.rest("status/default?namespace=blog")[1]["zones"] == []
    assert site.ask("www") == ONE


def test_namespaces_share_no_set_and_the_holder_outlasts_a_restart(site, teams):
    owner, shop, blog = teams
    owner.serve(main(OVERLAPPING, transfer={"allow": ["127.0.0.1"]}))
    older = blog.entry("older", "blog", A=THREE)
    blog.serve(older)
    first = shop.entry("secret-one", "www", A=ONE)
    shop.serve(first, shop.entry("secret-two", "www", A=TWO))
    rival = blog.entry("older", "www", A=THREE)
    until(lambda: "is held by an object in another namespace" in blog.webhook_warnings(rival))
    blog.apply(rival)
    status = blog.reaches(older, "Conflict")["status"]
    blog.serve(blog.entry("text", "www", TXT=["x"]))
    assert (site.ask("www"), site.ask("www", "TXT")) == (ONE + TWO, ['"x"'])

    (why,) = until(lambda: [each for each in blog.explanations("www") if len(each["objects"]) == 4])
    named = {(part["object"]["name"], part["role"]) for part in why["objects"] if "object" in part}
    assert (named, why["replicas"]) == ({("older", "Conflict"), ("text", "Serves")}, [])
    seen = [status, until(lambda: blog.warnings(older)), blog.webhook_warnings(rival), why]
    seen += [owner.explanations("www"), owner.rest("status/default?namespace=dns")]
    assert "secret" not in json.dumps(seen) and "shop" not in json.dumps(seen)

    site.restart_with_empty_broker(site.snapshot)
    owner.serve(own("probe", A=ONE))
    assert site.ask("www") == ONE + TWO

    owner.serve(own("www", A=THREE))
    assert site.ask("www") == THREE
    shop.reaches(first, "Conflict")
    assert blog.reaches(older)["status"]["conflicts"] == ["www.ex.test."]  # Its records are the owner's.


def test_a_team_hides_nothing_and_is_warned_when_it_stops_a_wildcard(site, teams):
    owner, shop, blog = teams
    owner.serve(main(OVERLAPPING), own("any", "*", A=THREE))
    cut = shop.entry("cut", "lab", NS=["ns.other.test"])
    redirection = shop.entry("redirection", "old", records=records(DNAME="other.test."))
    shop.serve(cut, redirection)
    assert not site.server.ask("pc.lab.ex.test").aa
    owner.serve(own("pc", "pc.lab", A=ONE))
    (below,) = blog.serve(blog.entry("below", "www.old", A=TWO))
    assert (site.ask("pc.lab"), site.ask("www.old")) == (ONE, TWO)
    for barrier in (cut, redirection):
        assert "would hide records of another" in shop.reaches(barrier, "Hidden")["status"]["message"]
    assert site.server.ask("x.old.ex.test").rcode == "NXDOMAIN"
    assert "www.old.ex.test. stops *.ex.test. from answering for old.ex.test." in below["status"]["message"]


def test_namespaces_that_share_a_set_through_sources_are_both_told(site, teams, cluster):
    everywhere = {"namespaces": ["*"]}
    cluster.serve(zone(namespace="dns-system", sources={"entries": everywhere, "dnsEndpoints": everywhere}))
    _, shop, _ = teams
    selected = entry("www", "www.ex.test", None, "shop", A=ONE)
    shop.serve(selected)
    other = endpoint("www", target("www.ex.test", TWO), namespace="blog")
    cluster.apply(other)
    site.answers("www", ONE + TWO)
    warning = "www.ex.test. A is merged with records of another namespace"
    until(lambda: warning in shop.get(selected)["status"].get("message", ""))
    until(lambda: warning in cluster.warnings(other))


def test_the_brake_holds_what_a_team_deletes_but_not_what_is_revoked(site, teams):
    owner, shop, blog = teams
    protection = {"atLeast": 1, "percent": 1}
    root = main(grant("shop blog"), protection=protection)
    owner.serve(root)
    shop.serve(shop.entry("secret", "shop", A=ONE))
    post = blog.entry("secret", "blog", A=TWO)
    blog.serve(post)
    serial = site.server.serial()
    owner.serve(main(grant("blog"), protection=protection))
    assert site.ask("shop") == []
    blog.delete(post)
    until(lambda: condition(owner.get(root), holds.HELD).get("reason") == holds.RECORDS_REMOVED)
    assert (owner.get(root)["status"]["hold"]["names"], site.ask("blog")) == (1, TWO)

    def undo():
        status, found = owner.rest(f"history/default/dns/main/undo?to={serial}")
        return found if status == 200 else None

    found = until(undo)
    assert [each["spec"]["grants"] for each in found["apply"]] == [root["spec"]["grants"]]
    assert "shop.ex.test." in [each["name"] for each in found["notRestored"]]
    assert "secret" not in json.dumps([found, owner.rest("history/default/dns/main")])
    assert blog.rest("history/default/dns/main")[0] == 403


def test_the_commands_say_what_a_teams_rights_do_not_show(site, teams, tmp_path):
    owner, shop, _ = teams
    owner.serve(main(grant("shop", "*.shop")))
    api = shop.entry("api", "api.shop", A=ONE)
    shop.serve(api)
    file = tmp_path / "shop.yaml"
    file.write_text(yaml.safe_dump(api | {"spec": api["spec"] | {"A": TWO}}))
    as_admin = f"--kubeconfig={site.kubeconfig}"

    for done in (shop.run("plan", file), CliRunner().invoke(command, ["check", str(file)])):
        assert done.exit_code == 0, done.output
        assert "HostedZone dns/main cannot be seen from here" in done.output
    whole_plan = CliRunner().invoke(command, ["plan", str(file), as_admin])
    assert "+ api.shop.ex.test. 300 A 192.0.2.2" in whole_plan.output

    status = shop.run("status")
    assert status.exit_code == 0, status.output
    assert "no HostedZone" not in status.output
    partial = owner.run("export")
    assert partial.exit_code == 1
    assert "namespaces that you may not read" in partial.output
    assert "192.0.2.1" in CliRunner().invoke(command, ["export", as_admin]).stdout


def test_an_entry_follows_its_zone_to_another_shard(site, teams):
    owner, shop, _ = teams
    owner.serve(main(grant("shop")))
    api = shop.entry("api", "api", A=ONE)
    shop.serve(api)
    owner.apply(main(grant("shop"), runtime="eu"))
    assert "runtime 'eu'" in shop.reaches(api, "Pending")["status"]["message"]
    site.add_snapshot("--runtime=eu")
    server = site.add_server("--runtime=eu")
    shop.reaches(api)
    assert server.ask("api.ex.test").values == ONE
