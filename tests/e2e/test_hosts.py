"""Hosts and PTRs through the real API server. Teams and services each have only their own rights."""

import json
import subprocess
import sys
from contextlib import contextmanager

import pytest
import yaml

from kubedns_common.api.generated import GENERATED, HOST, KEPT_UNTIL
from kubedns_common.api.keys import (
    DEFAULT_STATE_NAMESPACE,
    GATEWAY_GROUP,
    GROUP,
    HOST_KINDS,
    ROUTE_KINDS,
    Key,
)
from kubedns_common.compile.generate.entries import Slot
from kubedns_common.compile.parse.names import absolute_name
from kubedns_common.kube.resources import collection_path
from kubedns_entry_generator.reconciler import WRITES_PER_TURN
from tests.support import hosts
from tests.support.accounts import account_token
from tests.support.cluster import Cluster
from tests.support.hosting import INTERSECTIONS
from tests.support.hosts import (
    NEW,
    OLD,
    ZONE_ANNOTATION,
    balancer,
    gateway,
    ingress,
    listener,
    listener_set,
    route,
)
from tests.support.objects import entry, records, zone
from tests.support.pages import ROOT
from tests.support.signatures import validated_values
from tests.support.stack import Service, Stack, loopback
from tests.support.waiting import until

ONE, TWO, THREE, SIX = "192.0.2.1", "192.0.2.2", "192.0.2.3", "2001:db8::1"
GRANTS = [
    {"namespaces": ["shop"], "names": ["shop", "*.shop"]},
    {"namespaces": ["shop", "blog"], "names": ["both"]},
    {"namespaces": ["blog"], "names": ["blog", "*.blog"], "types": ["A"]},
]
MAIN = zone(namespace="dns-system", sources={"hosts": {"namespaces": ["*"]}}, grants=GRANTS)
TEAM_RULE = {
    "apiGroups": ["", "networking.k8s.io", GATEWAY_GROUP, GROUP],
    "resources": ["services", "events", "corednsentries", *(kind.plural for kind in HOST_KINDS.values())],
    "verbs": ["get", "list", "create", "patch", "delete"],
}
INFRA = {"name": "edge", "namespace": "infra"}


class Site:
    """The services under the accounts of the plain manifests, and two teams."""

    def __init__(self, plane, folder):
        self.cluster, self._folder = Cluster(plane), folder
        manifests = yaml.safe_load_all((ROOT / "deploy/manifests/kubedns.yaml").read_text())
        self.access = [each for each in manifests if self._is_access(each)]
        for name in ("dns-system", "shop", "blog", "infra"):
            self.cluster.request("POST", "/api/v1/namespaces", {"metadata": {"name": name}})
        assert self.cluster.kubectl("apply", "-f-", stdin=yaml.safe_dump_all(self.access)).returncode == 0
        self.teams = {name: self._team(name) for name in ("shop", "blog")}
        self.stack = stack = Stack(folder, plane.kubeconfig)
        lease = "--leader-elect-namespace=dns-system"
        self.watcher = stack.add_watcher(lease, kubeconfig=self._login("watcher"))
        stack.add_snapshot(f"--resolvers={loopback()}")
        self.server = stack.add_server()
        login = f"--kubeconfig={self._login('entry-generator')}"
        self.generator = stack.add("entry-generator", login, lease, "--identity=test")
        for service in stack.services:
            service.wait()

    @staticmethod
    def _is_access(obj):
        is_ours = obj["metadata"]["name"] in ("kubedns-watcher", "kubedns-entry-generator")
        return is_ours and ("Role" in obj["kind"] or obj["kind"] == "ServiceAccount")

    def _login(self, service):
        token = self.cluster.token("dns-system", f"kubedns-{service}")
        return self.cluster.kubeconfig(self._folder / f"{service}.kubeconfig", user={"token": token})

    def _team(self, name):
        client = Cluster(self.cluster.plane)
        client.bearer = account_token(self.cluster, name, "hosts", [TEAM_RULE])
        until(lambda: client.request("GET", collection_path("Ingress", name))[0] == 200)
        return client

    def client(self, obj):
        return self.teams.get(obj["metadata"]["namespace"], self.cluster)

    def put(self, *objects):
        """The team writes the spec, and a controller the status."""
        for obj in objects:
            hosts.write_spec(self.client(obj), obj)
            hosts.write_status(self.cluster, obj)

    def remove(self, *objects):
        for obj in objects:
            self.client(obj).call("DELETE", hosts.path_of(obj))

    def entries(self, obj):
        """Return the entries that were generated for an object."""
        query = f"?labelSelector={GROUP}/source-name={obj['metadata']['name']}"
        path = collection_path("CoreDNSEntry", obj["metadata"]["namespace"]) + query
        return self.client(obj).call("GET", path)["items"]

    def is_told(self, obj, words):
        """Wait until the object's Events have these words, and return all their messages."""
        client = self.client(obj)
        stored = client.call("GET", hosts.path_of(obj))

        def told():
            messages = client.warnings(stored)
            return messages if words in messages else None

        return until(told)

    def loses(self, name):
        until(lambda: self.server.ask(name).rcode == "NXDOMAIN")

    @contextmanager
    def without_generator(self):
        self.generator.stop()
        try:
            yield
        finally:
            self.generator.start()

    def published_kinds(self):
        stored = self.stack.stored("OBJECTS").values()
        return {message.headers["Kubedns-Kind"] for message in stored if message.data}

    def close(self):
        self.stack.close()
        hosts.remove_gateway_crds(self.cluster)
        self.cluster.kubectl("delete", "-f-", stdin=yaml.safe_dump_all(self.access))
        for obj in self.cluster.all(["Ingress"]):
            self.cluster.delete(obj | {"kind": "Ingress"})
        self.cluster.clear()
        self.cluster.request("DELETE", collection_path("Secret", DEFAULT_STATE_NAMESPACE))


@pytest.fixture(scope="module")
def site(plane, tmp_path_factory):
    site = Site(plane, tmp_path_factory.mktemp("hosts"))
    yield site
    site.close()
    print(site.stack.logs())
    assert "Traceback" not in site.stack.logs()


@pytest.fixture(scope="module")
def hosting(site):
    """The site, with a zone that takes the hosts of every namespace."""
    site.cluster.serve(MAIN)
    return site


@pytest.fixture(scope="module")
def gateways(hosting):
    """The site with the Gateway CRDs. They come after the zone, and one has only an alpha version."""
    hosts.install_gateway_crds(hosting.cluster, {"TCPRoute": "v1alpha2"})
    return hosting


def test_a_kind_is_published_only_while_a_zone_asks(site):
    web, asking = ingress("idle", ["idle.test"], [ONE]), zone("idle", "idle.test", sources={"hosts": {}})
    site.put(web)
    site.cluster.serve(zone("idle", "idle.test"))
    assert site.published_kinds() == {"HostedZone"}

    site.cluster.apply(asking)
    site.server.answers("idle.test", [ONE])
    assert not site.cluster.reaches(asking)["status"].get("message")  # The Gateway CRDs are absent.

    site.cluster.serve(zone("idle", "idle.test"))
    until(lambda: not site.entries(web) and site.published_kinds() == {"HostedZone"})

    site.cluster.apply(asking)
    until(lambda: site.entries(web))
    site.cluster.delete(asking)
    until(lambda: not site.entries(web))


def test_an_ingress_gets_an_entry_that_follows_it(hosting):
    site = hosting
    web = ingress("web", ["shop.ex.test"], [ONE, SIX], "shop", {OLD + "ttl": "1m"})
    site.put(web)
    site.server.answers("shop.ex.test", [ONE])
    assert site.server.ask("shop.ex.test", "AAAA").answer == [f"shop.ex.test. 60 AAAA {SIX}"]
    (made,) = site.entries(web)
    site.teams["shop"].reaches(made)
    assert made["metadata"]["ownerReferences"][0]["uid"] == site.cluster.get(web)["metadata"]["uid"]

    site.teams["shop"].patch(made, {"spec": {"A": [THREE], "TXT": ["mine"]}})
    until(lambda: site.cluster.get(made)["spec"] == made["spec"])
    site.teams["shop"].delete(made)
    until(lambda: site.entries(web))

    site.put(ingress("web", ["shop.ex.test"], ["lb.cloud.test"], "shop"))
    site.server.answers("shop.ex.test", ["lb.cloud.test."])
    site.remove(web)
    site.loses("shop.ex.test")


def test_an_ingress_with_more_hosts_than_one_turn_writes(hosting):
    many = ingress("many", [f"n{n}.shop.ex.test" for n in range(WRITES_PER_TURN + 3)], [ONE], "shop")
    hosting.put(many)
    until(lambda: len(hosting.entries(many)) == WRITES_PER_TURN + 3)
    hosting.remove(many)
    until(lambda: not hosting.entries(many))


def test_an_entry_that_the_api_server_refuses_is_an_event(hosting):
    """No controller fills in the quota's status, so the test does."""
    hard = {f"count/corednsentries.{GROUP}": "0"}
    quotas = "/api/v1/namespaces/blog/resourcequotas"
    quota = hosting.cluster.call("POST", quotas, {"metadata": {"name": "none"}, "spec": {"hard": hard}})
    hosting.cluster.call("PUT", f"{quotas}/none/status", quota | {"status": {"hard": hard, "used": hard}})
    probe = collection_path("CoreDNSEntry", "blog") + "?dryRun=All", entry("probe", namespace="blog")
    until(lambda: hosting.cluster.request("POST", *probe)[0] == 403)
    web = ingress("over", ["blog.ex.test"], [ONE], "blog")
    hosting.put(web)
    assert "exceeded quota" in hosting.is_told(web, "blog.ex.test gets no entry")
    hosting.remove(web)
    hosting.cluster.call("DELETE", f"{quotas}/none")
    until(lambda: hosting.cluster.request("POST", *probe)[0] == 201)


def test_a_zone_that_moves_to_another_shard_keeps_its_entries(site):
    moving = zone("moving", "moving.test", sources={"hosts": {}})
    web = ingress("moving", ["moving.test"], [ONE])
    site.cluster.serve(moving)
    site.put(web)
    made = until(lambda: site.entries(web))
    site.cluster.patch(moving, {"spec": {"runtime": "elsewhere"}})
    until(lambda: not site.server.ask("moving.test").values)
    until(lambda: not site.generator.metric("kubedns_queue_depth"))
    assert [each["metadata"]["uid"] for each in site.entries(web)] == [made[0]["metadata"]["uid"]]
    site.cluster.delete(moving, *made)


def test_a_strangers_entry_does_not_show_a_zone_of_another_shard_by_staying(hosting):
    closed = zone("closed", "closed.test", runtime="elsewhere")
    hosting.cluster.apply(closed)
    gone = ingress("gone", ["closed.test"], namespace="blog")
    forged = Slot(Key.of(gone), Key.of(closed), absolute_name("closed.test")).entry(HOST, gone, {"A": [ONE]})
    del forged["metadata"]["ownerReferences"]
    hosting.cluster.apply(forged)
    until(lambda: not hosting.entries(gone))
    hosting.cluster.delete(closed)


def test_a_load_balancer_gets_its_outer_and_inner_names(hosting):
    names = {NEW + "hostname": "lb.shop.ex.test", NEW + "internal-hostname": "in.shop.ex.test"}
    service = balancer("lb", names, [TWO], "shop")
    hosting.put(service)
    hosting.server.answers("lb.shop.ex.test", [TWO])
    hosting.server.answers("in.shop.ex.test", [hosting.cluster.get(service)["spec"]["clusterIP"]])
    hosting.put(balancer("lb", {}, [TWO], "shop"))
    hosting.loses("lb.shop.ex.test")
    hosting.remove(service)


def test_refusals_are_events_on_the_teams_own_object(hosting):
    site = hosting
    holder = ingress("holder", ["both.ex.test"], [ONE], "shop")
    site.put(holder)
    site.server.answers("both.ex.test", [ONE])
    rival = ingress("rival", ["both.ex.test", "x.shop.ex.test", "blog.ex.test"], [TWO], "blog")
    site.put(rival)
    site.server.answers("blog.ex.test", [TWO])
    site.is_told(rival, "x.shop.ex.test is not published: HostedZone dns-system/main does not grant")
    assert "holder" not in site.is_told(rival, "both.ex.test, in the entry")
    assert site.server.ask("both.ex.test").values == [ONE]

    site.remove(holder)
    site.server.answers("both.ex.test", [TWO])

    site.cluster.serve(MAIN | {"spec": MAIN["spec"] | {"grants": GRANTS[:1]}})
    until(lambda: not site.entries(rival))
    site.loses("blog.ex.test")
    site.remove(rival)
    site.cluster.serve(MAIN)


def test_an_untrusted_zone_takes_what_names_it(site):
    open_zone = zone("open", "open.test", sources={"hosts": {"namespaces": ["*"]}}, grants=GRANTS[:1])
    site.cluster.serve(open_zone)
    silent = ingress("silent", ["a.shop.open.test"], [ONE], "shop")
    naming = ingress("naming", ["b.shop.open.test"], [ONE], "shop", {ZONE_ANNOTATION: "default/open"})
    stranger = ingress("stranger", ["blog.open.test"], [ONE], "blog", {ZONE_ANNOTATION: "default/open"})
    lost = ingress("lost", ["blog.open.test"], [ONE], "blog", {ZONE_ANNOTATION: "default/none"})
    site.put(silent, naming, stranger, lost)
    site.server.answers("b.shop.open.test", [ONE])
    assert not site.entries(silent)
    told_stranger, told_lost = site.is_told(stranger, "names no zone"), site.is_told(lost, "no zone")
    assert told_stranger.replace("default/open", "default/none") == told_lost
    site.remove(silent, naming, stranger, lost)
    site.cluster.delete(open_zone)


def test_each_row_of_the_intersection_table(gateways):
    def within(host, row):
        """Each row gets a domain of its own. Its zone's namespace needs no grant."""
        return host and host.replace("ex.test", f"row{row}.ex.test").replace("*.test", "*.ex.test")

    made, routes = [], []
    for row, (of_listener, of_route, _) in enumerate(INTERSECTIONS):
        parent = gateway(f"row{row}", [listener(within(of_listener, row))], [ONE], "dns-system")
        attached = route(f"row{row}", of_route and [within(of_route, row)], [f"row{row}"], "dns-system")
        made += [parent, attached]
        routes.append(attached)
    last = route("last", ["last.ex.test"], ["row10"], "dns-system")
    gateways.put(*made, last)
    gateways.server.answers("last.ex.test", [ONE])

    def published(attached):
        return [name for each in gateways.entries(attached) for name in each["spec"]["dnsNames"]]

    wanted = [[within(name, row)] if name else [] for row, (*_, name) in enumerate(INTERSECTIONS)]
    until(lambda: [published(each) for each in routes] == wanted)
    gateways.server.answers("any.depth.row9.ex.test", [ONE])
    gateways.remove(*made, last)


def test_every_kind_of_route_and_a_listener_set(gateways):
    site = gateways
    chosen = {"matchLabels": {"edge": "yes"}}
    listeners = [listener(None, name.lower(), name, allow=chosen) for name in ("HTTP", "TLS", "TCP", "UDP")]
    edge = gateway("edge", listeners, [ONE], "infra", allowedListeners={"namespaces": {"from": "All"}})
    routes = [
        route(kind.lower(), [], [INFRA], "shop", {NEW + "hostname": f"{kind}.shop.ex.test"}, kind)
        for kind in ROUTE_KINDS
    ]
    routes[ROUTE_KINDS.index("TCPRoute")]["apiVersion"] += "alpha2"
    own = listener_set("own", INFRA, [listener("set.shop.ex.test")], "shop", {NEW + "target": TWO})
    below = route("below", [], [{"kind": "ListenerSet", "name": "own"}], "shop")
    site.put(edge, *routes, own, below)
    site.server.answers("set.shop.ex.test", [TWO])
    assert not any(map(site.entries, routes))

    def label(value):
        patch = {"metadata": {"labels": {"edge": value}}}
        site.cluster.call("PATCH", "/api/v1/namespaces/shop", patch, "application/merge-patch+json")

    label("yes")
    for kind in ROUTE_KINDS:
        site.server.answers(f"{kind}.shop.ex.test", [ONE])
    label(None)
    until(lambda: not any(map(site.entries, routes)))
    site.remove(edge, *routes, own, below)


def test_a_gateway_moves_before_its_entries_are_patched(gateways):
    site = gateways
    names = [f"m{n}.shop.ex.test" for n in range(3)]
    attached = route("moves", names, [INFRA], "shop")

    def move(*targets):
        site.put(gateway("edge", [listener()], targets, "infra"))

    def stored():
        """Return the addresses of the entries whose status is Ready for their present spec."""
        return [
            each["spec"]["A"][0]
            for each in site.entries(attached)
            if (each.get("status") or {}).get("state") == "Ready"
            and each["status"]["acceptedGeneration"] == each["metadata"]["generation"]
            and each["status"]["acceptedSpec"] == each["spec"]
        ]

    def answers():
        return [address for name in names for address in site.server.ask(name).values]

    move(ONE)
    site.put(attached)
    until(lambda: stored() == [ONE] * 3)
    with site.without_generator():
        move(TWO)
        site.server.answers(names[0], [TWO])
        assert answers() == [TWO] * 3
        assert [each["spec"]["A"] for each in site.entries(attached)] == [[ONE]] * 3
        serial = site.server.serial()
    # A wrong answer ends the wait at once, and fails the assertion.
    until(lambda: answers() != [TWO] * 3 or stored() == [TWO] * 3)
    assert (answers(), site.server.serial()) == ([TWO] * 3, serial)

    with site.without_generator():
        move(THREE)
        site.server.answers(names[0], [THREE])
        move()
    until(lambda: answers() != [THREE] * 3 or stored() == [THREE] * 3)
    assert answers() == [THREE] * 3
    site.remove(gateway("edge", [], [], "infra"), attached)
    until(lambda: not site.entries(attached))


def test_a_move_in_a_signed_zone_is_signed_and_outlasts_a_wipe_before_its_patch(gateways):
    site = gateways
    name = "www.signed.test"
    signed = zone("signed", "signed.test", "shop", sources={"hosts": {}}, dnssec={})
    attached = route("signed", [name], [INFRA], "shop")

    site.cluster.serve(signed)
    site.put(gateway("edge", [listener()], [ONE], "infra"), attached)
    site.server.answers(name, [ONE])
    with site.without_generator():
        site.put(gateway("edge", [listener()], [TWO], "infra"))
        site.server.answers(name, [TWO])
        assert validated_values(site.server.dns.port, "signed.test", name) == [TWO]

        site.watcher.kill()
        site.stack.wipe_broker()
        site.stack.broker.start()
        site.watcher.start()
        later = entry("later", zone="signed", namespace="shop", A=[THREE])
        site.cluster.apply(later)
        until(lambda: site.server.ask(name).values != [TWO] or site.server.ask("later.signed.test").values)
        assert validated_values(site.server.dns.port, "signed.test", name) == [TWO]
    (made,) = site.entries(attached)
    until(lambda: site.cluster.get(made)["spec"]["A"] == [TWO])
    site.cluster.reaches(made)
    assert validated_values(site.server.dns.port, "signed.test", name) == [TWO]
    site.remove(gateway("edge", [], [], "infra"), attached, later)
    site.cluster.delete(signed)
    until(lambda: not site.entries(attached))


def test_a_blank_gateway_takes_no_name_down_even_through_a_restart(gateways):
    site = gateways
    name = "kept.shop.ex.test"
    attached = route("kept", [name], [INFRA], "shop")
    site.put(gateway("edge", [listener()], [ONE], "infra"), attached)
    site.server.answers(name, [ONE])
    blank = gateway("edge", [listener()], [], "infra")
    site.put(blank)
    site.is_told(attached, f"Gateway infra/edge has no address, so {name} keeps its records until")
    until(lambda: "so these records go at" in str(site.entries(attached)[0].get("status")))
    (kept,) = site.entries(attached)

    for service in site.stack.services:
        service.kill()
    site.stack.wipe_broker()
    site.stack.broker.start()
    for service in site.stack.services:
        service.start()
    later = ingress("later", ["later.shop.ex.test"], [TWO], "shop")
    site.put(later)
    site.server.answers("later.shop.ex.test", [TWO])
    dig = ["dig", "+short", "@127.0.0.1", "-p", str(site.server.dns.port), name]
    assert subprocess.run(dig, capture_output=True, text=True).stdout.split() == [ONE]
    assert site.cluster.get(kept)["metadata"]["annotations"] == kept["metadata"]["annotations"]

    site.put(gateway("edge", [listener()], [TWO], "infra"))
    site.server.answers(name, [TWO])
    until(lambda: KEPT_UNTIL not in site.cluster.get(kept)["metadata"]["annotations"])

    site.put(blank)
    until(lambda: KEPT_UNTIL in site.cluster.get(kept)["metadata"]["annotations"])
    site.cluster.patch(kept, {"metadata": {"annotations": {KEPT_UNTIL: "2020-01-01T00:00:00Z"}}})
    site.loses(name)
    site.remove(blank, attached, later)


def test_nothing_is_deleted_while_a_kind_cannot_be_listed(hosting):
    site = hosting
    stays, goes = (ingress(name, [f"{name}.shop.ex.test"], [ONE], "shop") for name in ("stays", "goes"))
    site.put(stays, goes)
    site.server.answers("goes.shop.ex.test", [ONE])
    cluster_roles = {each["metadata"]["name"]: each for each in site.access if each["kind"] == "ClusterRole"}
    role = cluster_roles["kubedns-watcher"]

    def allow(rules):
        path = "/apis/rbac.authorization.k8s.io/v1/clusterroles/kubedns-watcher"
        site.cluster.call("PATCH", path, {"rules": rules}, "application/merge-patch+json")

    allow([rule for rule in role["rules"] if "ingresses" not in rule["resources"]])
    site.watcher.kill()
    site.watcher.start()
    until(lambda: "cannot list Ingress" in site.cluster.get(MAIN)["status"].get("message", ""))
    site.remove(goes)
    other = balancer("other", {NEW + "hostname": "other.shop.ex.test"}, [TWO], "shop")
    site.put(other)
    site.server.answers("other.shop.ex.test", [TWO])
    assert "Ingress" not in site.published_kinds()
    assert site.server.ask("stays.shop.ex.test").values == [ONE]
    assert site.server.ask("goes.shop.ex.test").values == [ONE]

    (before,) = site.entries(stays)
    allow(role["rules"])
    site.loses("goes.shop.ex.test")
    assert site.entries(stays)[0]["metadata"]["uid"] == before["metadata"]["uid"]
    site.remove(stays, other)


def test_pointers_make_and_remove_themselves(hosting):
    site = hosting
    domains = ["2.0.192.in-addr.arpa", "8.b.d.0.1.0.0.2.ip6.arpa"]
    reverse = zone("reverse", domains, "dns-system", grants=[{"namespaces": ["shop"], "types": ["PTR"]}])
    site.cluster.serve(reverse)

    def of_team(team, name, **spec):
        obj = entry(name, f"{name}.{team}.ex.test", None, team, reverse=True, **spec)
        obj["spec"]["zone"] = "dns-system/main"
        return hosts.write_spec(site.teams[team], obj)

    def points(name, values):
        until(lambda: site.server.ask(name, "PTR").values == values)

    of_one, of_six = f"1.{domains[0]}", f"1{'.0' * 23}.{domains[1]}"
    holder = of_team("shop", "holder", A=[ONE], AAAA=[SIX])
    points(of_one, ["holder.shop.ex.test."])
    points(of_six, ["holder.shop.ex.test."])
    second = of_team("shop", "second", A=[ONE])
    site.is_told(second, "another entry has the PTR")
    stranger = of_team("blog", "stranger", A=[TWO])
    site.is_told(stranger, "gets no PTR")

    written = entry("written", "1", "reverse", "dns-system", records=records(PTR="w.test."))
    site.cluster.apply(written)
    points(of_one, ["w.test."])
    site.cluster.delete(written)
    site.remove(holder)
    points(of_one, ["second.shop.ex.test."])
    points(of_six, [])
    site.remove(second, stranger)
    path = f"{collection_path('CoreDNSEntry')}?labelSelector={GENERATED}=pointer"
    until(lambda: not site.cluster.call("GET", path)["items"])


def test_a_plan_shows_the_hosts_that_would_change(hosting, tmp_path):
    site = hosting
    before = ingress("planned", ["old.shop.ex.test"], [ONE], "shop")
    site.put(before)
    site.server.answers("old.shop.ex.test", [ONE])

    def plan(*objects):
        manifests = [dict(obj) for obj in objects]
        for obj in manifests:
            del obj["status"]
        (tmp_path / "web.yaml").write_text(yaml.safe_dump_all(manifests))
        command = ["plan", tmp_path / "web.yaml", "-ojson", f"--kubeconfig={site.cluster.plane.kubeconfig}"]
        done = subprocess.run([sys.executable, "-m", "kubedns", *command], capture_output=True, text=True)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)

    renamed = ingress("planned", ["new.shop.ex.test", "not.ours.ex.test"], [], "shop")
    result = plan(renamed, ingress("fresh", ["fresh.shop.ex.test"], [], "shop"))
    changes = {(each["action"], each["name"]) for found in result["zones"] for each in found["changes"]}
    assert changes == {("add", "new.shop.ex.test."), ("remove", "old.shop.ex.test.")}
    assert sorted(each["action"] for each in result["objects"]) == ["create", "delete"]
    (fault,) = result["faults"]
    assert "not.ours.ex.test is not published" in fault["message"]
    assert any("fresh.shop.ex.test is not published while" in line for line in result["unknown"])
    site.remove(before)


def test_serve_gives_the_apex_the_addresses_of_a_balancers_host_name(tmp_path):
    file, resolver = tmp_path / "zones.yaml", loopback()
    outside = [zone("cloud", "cloud.test"), entry("lb", zone="cloud", A=[THREE])]

    def write(*targets):
        web = ingress("web", ["ex.test"], targets)
        file.write_text(yaml.safe_dump_all([zone(sources={"hosts": {}}), web, *outside]))

    write("lb.cloud.test")
    flags = f"--dns={resolver}", f"--resolvers={resolver}", "--outbound-allow=default=192.0.2.0/24"
    server = Service("serve", ["serve", file, "--no-rest", *flags], tmp_path, dns=True)
    try:
        server.answers("ex.test", [THREE])
        write()
        until(lambda: "keeps its records" in server.log_file.read_text())
        write(ONE)
        until(lambda: server.ask("ex.test").values != [THREE])
        assert server.ask("ex.test").values == [ONE]
    finally:
        server.stop()
    assert "Traceback" not in server.log_file.read_text()
