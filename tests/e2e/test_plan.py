"""`kubedns plan` with a tenant's read rights, against what kubectl and a running system then do."""

import itertools
import json
import random
import re
import shlex
from pathlib import Path

import dns.query
import dns.rdatatype
import pytest
import yaml
from click.testing import CliRunner

from kubedns.main import main
from kubedns_common.api.keys import DEFAULT_STATE_NAMESPACE, ENTRY, GROUP, ZONE, Key
from kubedns_common.kube.resources import collection_path
from tests.support.accounts import account_token
from tests.support.cluster import Cluster
from tests.support.discovery import service
from tests.support.edits import random_named_entry
from tests.support.objects import condition, endpoint, entry, records, target, zone
from tests.support.pages import ROOT, adapted, block, commands, inline
from tests.support.stack import Stack
from tests.support.waiting import until

A, B = ["192.0.2.1"], ["192.0.2.2"]
SELECTOR = "dns=git"
PRUNE = f"--prune={SELECTOR}"
NUMBERS = itertools.count(1)
FILLER = 65432  # A transfer has this type at a name that exists without records.
OF_SIGNER = {"RRSIG", "NSEC3", "NSEC3PARAM", "DNSKEY", "CDS", "CDNSKEY"}


@pytest.fixture(scope="module")
def system(plane, tmp_path_factory):
    stack = Stack(tmp_path_factory.mktemp("plan"), plane.kubeconfig)
    stack.cluster = Cluster(plane)
    try:
        stack.add_watcher()
        stack.server = stack.add_server()
        stack.add_snapshot(f"--resolvers={stack.server.dns}")  # A signed zone then asks no real parent.
        for each in stack.services:
            each.wait()
        yield stack
    finally:
        stack.close()
        stack.cluster.request("DELETE", collection_path("Secret", DEFAULT_STATE_NAMESPACE))
        stack.cluster.clear()
    assert "Traceback" not in stack.logs()


class Team:
    """A namespace and a domain, a folder of manifests, and an account with the chart's viewer rights."""

    def __init__(self, system, folder, namespace):
        self.system, self.cluster, self.namespace = system, system.cluster, namespace
        self.domain = f"{namespace}.test"
        self.folder = folder / "dns"
        self.folder.mkdir()
        self.cluster.call("POST", "/api/v1/namespaces", {"metadata": {"name": namespace}})
        resources = ["hostedzones", "corednsentries", "skydnskeys"]
        rule = {"apiGroups": [GROUP], "resources": resources, "verbs": ["list"]}
        viewer = Cluster(self.cluster.plane)
        viewer.bearer = account_token(self.cluster, namespace, "ci", [rule])
        until(lambda: viewer.request("GET", collection_path(ZONE, namespace))[0] == 200)
        self.kubeconfig = self.cluster.kubeconfig(folder / "kubeconfig", user={"token": viewer.bearer})

    def zone(self, **spec):
        spec = {"domains": self.domain, "transfer": {"allow": ["127.0.0.1"]}} | spec
        return zone(namespace=self.namespace, **spec)

    def entry(self, *arguments, **spec):
        return entry(*arguments, namespace=self.namespace, **spec)

    def write(self, *objects, labelled=True):
        """Replace the manifests. They name no namespace, so each command needs -n."""
        written = []
        for obj in objects:
            metadata = {name: value for name, value in obj["metadata"].items() if name != "namespace"}
            if labelled:
                metadata["labels"] = {"dns": "git"}
            written.append(obj | {"metadata": metadata})
        (self.folder / "all.yaml").write_text("".join(f"---\n{json.dumps(obj)}\n" for obj in written))

    def run(self, *flags, admin=False):
        kubeconfig = self.cluster.plane.kubeconfig if admin else self.kubeconfig
        arguments = ["plan", str(self.folder), "-n", self.namespace, f"--kubeconfig={kubeconfig}", *flags]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    def plan(self, *flags, admin=False):
        result = self.run("-o", "json", "--exit-code", *flags, admin=admin)
        assert result.stdout, result.stderr
        return json.loads(result.stdout) | {"exit": result.exit_code}

    def kubectl_apply(self, *flags):
        """Apply the folder with these flags. Without any, prune what has our label."""
        allowed = [f"--prune-allowlist={GROUP}/v1alpha1/{kind}" for kind in (ZONE, ENTRY)]
        pruning = flags or ["--prune", "-l", SELECTOR, *allowed]
        return self.cluster.kubectl("apply", "-n", self.namespace, "-f", str(self.folder), *pruning)

    def apply(self, *flags):
        result = self.kubectl_apply(*flags)
        assert result.returncode == 0, result.stderr
        self.settle()

    def start(self, *objects):
        self.write(*objects)
        self.apply()

    def objects(self):
        paths = (collection_path(kind, self.namespace) for kind in (ZONE, ENTRY))
        return [obj for path in paths for obj in self.cluster.call("GET", path)["items"]]

    def settle(self):
        """Wait until all that was written is served, and every status says so."""

        def is_judged(obj):
            is_current = condition(obj).get("observedGeneration") == obj["metadata"]["generation"]
            return is_current and condition(obj, "DNSServer")["reason"] != "Pending"

        # A deletion leaves no status to wait for, but a later write of the same kind is compiled after it.
        marks = [zone("mark", f"mark-{self.domain}", self.namespace), self.entry("mark", zone="mark", A=A)]
        for obj in marks:
            obj["spec"]["TTL"] = next(NUMBERS)
        self.cluster.serve(*marks)
        until(lambda: all(map(is_judged, self.objects())))

    def served(self):
        """Return the record sets of the domain, as a transfer has them, but for the signer's."""
        sets = {}
        port = self.system.server.dns.port
        for message in dns.query.xfr("127.0.0.1", self.domain, port=port, relativize=False):
            for rrset in message.answer:
                if rrset.rdtype not in (dns.rdatatype.SOA, FILLER):
                    place = rrset.name.to_text(), dns.rdatatype.to_text(rrset.rdtype)
                    sets.setdefault(place, set()).update((rrset.ttl, each.to_text()) for each in rrset)
        return {(name, rtype): values for (name, rtype), values in sets.items() if rtype not in OF_SIGNER}

    def check(self, *flags):
        """Plan, apply, and require that DNS does what the plan said. Return the plan."""
        before, plan = self.served(), self.plan(PRUNE)
        expected = dict(before)
        for change in changes(plan):
            place = change["name"], change["type"]
            if change["type"] != "SOA":
                assert rows(change.get("before")) == before.get(place)
                expected[place] = rows(change.get("after"))
        self.apply(*flags)
        expected = {place: values for place, values in expected.items() if values}
        try:
            until(lambda: self.served() == expected, timeout=60)
        except AssertionError:  # The comparison is repeated so that pytest shows the difference.
            assert self.served() == expected
        return plan


@pytest.fixture
def team(system, tmp_path):
    return Team(system, tmp_path, f"team{next(NUMBERS)}")


def changes(plan):
    return [change for each in plan["zones"] for change in each["changes"]]


def rows(record_set):
    """Return one side of a change in the form of `Team.served`, or None if it has no records."""
    if not record_set:
        return None
    return {(record_set["ttl"], value) for value in record_set["values"]}


def summary(plan):
    """Return each change as its action, first label and type."""
    return [f"{each['action']} {each['name'].partition('.')[0]} {each['type']}" for each in changes(plan)]


def messages(plan, part):
    return "\n".join(each["message"] for each in plan[part])


def random_edit(rng, team, files):
    """Edit a few entries in place. They share no name, since the order of two rivals' writes is a race."""
    taken = set()
    for _ in range(rng.choice([1, 3, 6])):
        made = random_named_entry(rng, team.namespace, ["main"] * 9 + ["absent"])
        name = made["metadata"]["name"]
        names = {name, *made["spec"]["dnsNames"], *files.get(name, made)["spec"]["dnsNames"]}
        for obj in team.objects():
            if obj["metadata"]["name"] == name:
                names.update(obj["status"].get("acceptedSpec", {}).get("dnsNames", ()))
        if not taken.isdisjoint(names):
            continue
        taken |= names
        if name in files and rng.random() < 0.3:
            del files[name]
        else:
            files[name] = made
    if rng.random() < 0.3:
        files["main"] = team.zone(**rng.choice([{}, {"TTL": 60}, {"nameServers": ["ns.other.test"]}]))


@pytest.mark.parametrize("seed", range(2))
def test_dns_does_what_the_plan_said_after_random_edits(team, seed):
    rng, files, seen = random.Random(seed), {"main": team.zone()}, set()
    team.start(*files.values())
    for _ in range(12):
        random_edit(rng, team, files)
        team.write(*files.values())
        before = {Key.of(obj): obj["spec"] for obj in team.objects()}
        plan = team.check()

        after = {Key.of(obj): obj for obj in team.objects()}
        written = {key for key in before.keys() | after if before.get(key) != after.get(key, {}).get("spec")}
        assert {each["name"] for each in plan["objects"]} == {key.name for key in written} - {"mark"}
        faulty = {str(key) for key, obj in after.items() if obj["status"]["state"] != "Ready"}
        assert {each["message"].partition(":")[0] for each in plan["faults"]} == faulty
        seen.update(change["action"] for change in changes(plan))
    assert seen == {"add", "change", "remove"}
    assert team.plan(PRUNE)["objects"] == []


def test_a_signed_zone_is_planned_by_the_rules_of_signing(team):
    www = team.entry("www", A=A, TTL=200_000)
    team.start(team.zone(), www)
    team.write(team.zone(dnssec={}), www)
    assert summary(team.check()) == ["change www A"]  # Its TTL is capped.
    until(lambda: team.system.server.ask(team.domain, "DNSKEY").values)
    plan = team.plan(PRUNE, admin=True)
    assert (plan["exit"], plan["unknown"]) == (0, [])

    # It stays signed without the field, and refuses what cannot be signed.
    added = [zone("eu", "eu", team.namespace, parentRef="main"), team.entry("new", zone="eu", A=B)]
    team.write(team.zone(), www, *added)
    plan = team.check()
    assert summary(plan) == ["add new A"]  # The nested zone has neither SOA nor NS.
    assert "signing goes on" in messages(plan, "warnings")
    team.write(team.zone(dnssec={}, sources={"skydns": {}}), www, *added)
    plan = team.check()
    assert (plan["exit"], summary(plan)) == (1, [])
    assert "cannot be signed" in messages(plan, "faults")


def test_the_text_and_the_exit_codes(team):
    team.start(team.zone(), team.entry("www", A=A + B), team.entry("old", A=A))
    result = team.run(PRUNE, "--exit-code")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "No change. Faults: 0.")

    team.write(team.zone(), team.entry("www", A=[*A, "192.0.2.3"]), team.entry("new", TXT=["a b"]))
    before = team.objects()
    result = team.run(PRUNE, admin=True)
    assert result.stdout.replace(team.namespace, "shop").splitlines() == [
        "shop.test. (HostedZone shop/main)",
        '  + new.shop.test. 300 TXT "a b"',
        "  - old.shop.test. 300 A 192.0.2.1",
        "~ - www.shop.test. 300 A 192.0.2.2",
        "~ + www.shop.test. 300 A 192.0.2.3",
        "",
        "create CoreDNSEntry shop/new",
        "delete CoreDNSEntry shop/old",
        "update CoreDNSEntry shop/www",
        "Record sets: 1 to add, 1 to change, 1 to remove. Faults: 0.",
    ]
    assert (result.exit_code, team.run("--exit-code").exit_code) == (0, 2)
    assert team.objects() == before
    assert summary(team.plan()) == ["add new TXT", "change www A"]

    # CI takes 2 for a good plan, so a slip in the command must not give it.
    for slip in ("--prune=", "--prune=a b", "--purne=a", "absent.yaml"):
        result = team.run("--exit-code", slip)
        assert (result.exit_code, result.stdout) == (1, "")


@pytest.mark.parametrize("flags", [(), ("--server-side",)], ids=["client-side", "server-side"])
def test_a_field_goes_only_if_it_was_applied(team, flags):
    www = team.entry("www", A=A, TXT=["applied"])
    team.write(team.zone(refresh=100), www)
    team.apply(*flags)
    team.cluster.patch(www, {"spec": {"AAAA": ["2001:db8::1"]}})
    team.cluster.patch(team.zone(), {"spec": {"retry": 200}})
    team.settle()
    assert team.plan()["exit"] == 0

    team.write(team.zone(), team.entry("www", A=A))
    plan = team.check(*flags)
    assert summary(plan) == [f"change {team.namespace} SOA", "remove www TXT"]
    (planned,) = changes(plan)[0]["after"]["values"]
    (served,) = team.system.server.ask(team.domain, "SOA").values
    assert planned.split()[3:] == served.split()[3:] == ["7200", "200", "1209600", "300"]


def test_a_holder_keeps_its_name_and_its_heir_gets_it(team):
    older, holder = team.entry("a-older", "other", A=A), team.entry("holder", "www", CNAME="x.example.net")
    team.start(team.zone(), older, holder)
    older, holder = team.entry("a-older", "www", A=A), team.entry("holder", "www", CNAME="y.example.net")
    team.write(team.zone(), older, holder)
    plan = team.check()
    assert (plan["exit"], summary(plan)) == (1, ["remove other A", "change www CNAME"])
    assert "a-older" in messages(plan, "faults").partition(":")[0]

    team.write(team.zone(), older)
    plan = team.check()
    assert (plan["exit"], summary(plan)) == (2, ["add www A", "remove www CNAME"])


def test_files_that_cannot_be_applied_in_full_prune_nothing(team):
    team.start(team.zone(class_=""), team.entry("www", A=A), team.entry("old", A=A))
    before = team.served()

    def refused(why):
        plan = team.plan(PRUNE)
        assert (plan["exit"], plan["objects"], plan["zones"]) == (1, [], [])
        assert why in messages(plan, "faults")
        assert "what would be pruned" in plan["unknown"][-1]
        assert team.kubectl_apply().returncode == 1
        team.settle()
        assert team.served() == before

    team.write(team.zone(class_="gold"), team.entry("www", A=A))
    refused("spec.class: class cannot change once it is set")
    team.write(team.zone(class_=""), team.entry("www", A=A[0]))
    refused("spec.A: must be a list")
    team.write(team.zone(class_=""))
    (team.folder / "more.yaml").write_text("apiVersion: coredns.mandelsoft.org/v1alpha1\nspec: {A: [\n")
    refused("")

    (team.folder / "more.yaml").unlink()
    team.write()
    result = team.run(PRUNE)
    assert result.exit_code == 1 and "found no HostedZone" in result.stderr


def test_only_a_new_fault_outside_the_files_fails_the_plan(team):
    team.start(team.zone(), team.entry("holder", "www", A=A), zone("eu", "eu", parentRef="main"))
    others = [team.entry("bad", A=["x"]), team.entry("loser", "www", CNAME="x.example.net")]
    team.cluster.apply(*others, team.entry("guest", zone="eu", A=A))
    team.settle()

    team.write(team.zone(domains=[team.domain, f"b-{team.domain}"]), team.entry("holder", "www", A=A))
    plan = team.plan()
    assert (plan["exit"], plan["faults"]) == (2, [])
    assert "/bad: " in messages(plan, "warnings") and "/loser: " in messages(plan, "warnings")

    plan = team.plan(PRUNE)
    assert (plan["exit"], [each["origin"] for each in plan["faults"]]) == (1, ["cluster"])
    assert "/guest: spec.zoneRef" in messages(plan, "faults")
    assert "remove guest A" in summary(plan)


def test_what_is_pruned(team):
    def marked(name, **metadata):
        obj = team.entry(name, A=A)
        return obj | {"metadata": obj["metadata"] | metadata}

    flux = marked("flux", annotations={"kustomize.toolkit.fluxcd.io/prune": "disabled"})
    argo = marked("argo", annotations={"argocd.argoproj.io/sync-options": "Delete=false, Prune=false"})
    team.start(team.zone(), team.entry("www", A=A), flux, argo)
    elsewhere = entry("elsewhere", namespace=f"{team.namespace}-b", A=A)
    elsewhere["metadata"]["labels"] = {"dns": "git"}
    tracked = marked("tracked", labels={"kustomize.toolkit.fluxcd.io/name": "dns"})
    team.cluster.apply(team.entry("by-hand", A=A), elsewhere, tracked)
    team.settle()

    team.write(team.zone())
    assert [each["name"] for each in team.plan(PRUNE, admin=True)["objects"]] == ["www"]

    team.write(team.entry("www", A=A), team.entry("new", A=A), labelled=False)
    warned = messages(team.plan(PRUNE), "warnings").splitlines()
    assert [line.rpartition(" would ")[2] for line in warned if "--prune" in line] == ["delete it", "skip it"]

    team.write(team.entry("tracked", A=A), labelled=False)
    plan = team.plan("--prune=kustomize.toolkit.fluxcd.io/name=dns")
    assert (plan["exit"], plan["objects"], plan["warnings"]) == (0, [], [])


def test_a_gap_in_the_view_is_named_and_is_no_removal(team):
    selecting = team.zone(sources={"dnsEndpoints": {}, "services": {}})
    unseen = endpoint("app", target(f"app.{team.domain}", A), namespace=team.namespace)
    team.cluster.apply(unseen)
    team.start(selecting, team.entry("www", A=A))
    team.system.server.answers(f"app.{team.domain}", A)

    team.write(selecting, team.entry("www", A=B), team.entry("selected", f"x.{team.domain}", None, A=A))
    plan = team.plan(PRUNE)
    assert (plan["exit"], summary(plan)) == (2, ["change www A"])
    assert f"you may read only {team.namespace}," in plan["unknown"][0]
    assert (
        "it reads DNSEndpoint and EndpointSlice and Service objects that you may not list"
        in plan["unknown"][1]
    )
    assert "a zone that you cannot see selects it" in messages(plan, "warnings")
    assert "spec.zoneRef: is not set" in messages(team.plan(admin=True), "faults")

    team.write(team.zone(sources={"services": {}}), unseen, service("web", "10.96.0.9"))
    result = team.run()
    assert result.exit_code == 1 and "you may not list DNSEndpoint objects" in result.stderr
    plan = team.plan(admin=True)
    assert summary(plan) == ["remove app A"]
    assert plan["unknown"] == [
        "what the Service objects of the files would change; the plan takes those of the cluster"
    ]


def test_a_zone_that_waits_for_the_domain_of_an_unseen_one_has_no_records_to_remove(team):
    team.cluster.serve(zone("secret-name", team.domain, f"{team.namespace}-b"))
    team.start(team.zone(), team.entry("www", A=A), team.entry("old", A=A))
    team.write(team.zone(), team.entry("www", A=B))
    plan = team.plan(PRUNE)
    assert (plan["exit"], plan["zones"]) == (1, [])
    assert "is held by a zone in another namespace" in messages(plan, "faults")
    assert "secret-name" not in json.dumps(plan)


def test_objects_that_no_zone_selects_yet_are_in_the_plan(team):
    team.cluster.apply(endpoint("app", target(f"app.{team.domain}", A), namespace=team.namespace))
    team.start(team.zone())
    team.write(team.zone(sources={"dnsEndpoints": {}}))
    assert summary(team.plan(admin=True)) == ["add app A"]
    team.apply()
    team.system.server.answers(f"app.{team.domain}", A)


def test_an_invalid_edit_is_a_fault_and_removes_nothing(team):
    team.start(team.zone(), team.entry("apex", "@", A=A))
    team.write(team.zone(email="no mailbox"), team.entry("apex", "@", A=A, records=records(MX="mail")))
    plan = team.check()
    assert (plan["exit"], plan["zones"]) == (1, [])
    faulty_kinds = [each["message"].split()[0] for each in plan["faults"] if "spec." in each["message"]]
    assert faulty_kinds == [ZONE, ENTRY]


def test_the_plan_says_when_the_brake_trips(team):
    protected = team.zone(protection={"atLeast": 3, "percent": 50, "delay": "0"})
    apex, hosts = team.entry("apex", "@", A=A), [team.entry(f"h{n}", A=A) for n in range(7)]
    team.start(protected, apex, *hosts)

    def holds_for(*objects):
        team.write(*objects)
        plan = team.plan(PRUNE)
        assert plan["exit"] == (1 if plan["holds"] else 2)
        return messages(plan, "holds")

    assert holds_for(protected, apex, *hosts[3:]) == ""
    assert holds_for(protected, apex, *(team.entry(f"h{n}", CNAME="x.example.net") for n in range(7))) == ""
    assert holds_for(team.zone(), apex) == ""
    assert "spec.protection.always" in holds_for(protected, *hosts)
    assert "no longer has" in holds_for(team.zone(domains="other.test", protection={}), apex, *hosts)
    assert holds_for(apex, *hosts) == "the zone would be deleted"
    assert holds_for(protected, apex, *hosts[4:]) == "4 of 8 names lose records"
    assert summary(team.plan(PRUNE)) == [f"remove h{n} A" for n in range(4)]

    team.apply()
    hold = until(lambda: team.cluster.get(protected)["status"].get("hold"))
    plan = team.plan(PRUNE)
    assert (plan["exit"], plan["zones"]) == (0, [])
    assert f"it has the hold {hold['id']}" in plan["unknown"][-1]


def test_the_guide_to_gitops_runs(system, tmp_path, monkeypatch):
    page, cluster = "docs/guides/gitops.md", system.cluster
    monkeypatch.chdir(tmp_path)
    Path("dns").mkdir()
    for name in ("dns/kustomization.yaml", "dns/zone.yaml", "dns/entries.yaml"):
        Path(name).write_text(block(page, f"# {name}"))
    shipped = yaml.safe_load_all((ROOT / "deploy/manifests/kubedns.yaml").read_text())
    viewer = next(obj for obj in shipped if obj and obj["metadata"]["name"] == "kubedns-viewer")
    assert cluster.kubectl("apply", "-f", "-", stdin=json.dumps(viewer)).returncode == 0
    cluster.request("POST", "/api/v1/namespaces", {"metadata": {"name": "shop"}})

    def run(line, kubeconfig=cluster.plane.kubeconfig):
        command, _, file = line.partition(" > ")
        program, *arguments = shlex.split(command)
        if program == "kubedns":
            result = CliRunner().invoke(main, arguments, env={"KUBECONFIG": str(kubeconfig)})
            return result.exit_code, result.stdout
        result = cluster.kubectl(*arguments)
        assert result.returncode == 0, result.stderr
        if file:
            Path(file).write_text(result.stdout)
        return 0, result.stdout

    def pull_request():
        return [run(line, as_ci) for line in commands(page, "kubedns check")]

    def sync():
        run(f"kubectl apply -f rendered.yaml --prune -l dns=shop --prune-allowlist={GROUP}/v1alpha1/{ENTRY}")

    for line in commands(page, "create serviceaccount"):
        run(line)
    as_ci = cluster.kubeconfig(tmp_path / "ci", user={"token": cluster.token("shop", "dns-plan")})
    until(lambda: [code for code, _ in pull_request()] == [0, 0, 0])
    same, ready = commands(page, "kubectl wait")
    assert run(same)[0] == 2
    sync()
    system.server.answers("www.example.org", ["192.0.2.10"])
    assert (run(same)[0], run(ready)[0]) == (0, 0)
    cluster.reaches(entry("www", namespace="shop"))

    entries = Path("dns/entries.yaml")
    www = entries.read_text()
    entries.write_text(www.replace("192.0.2.10", "192.0.2.20"))
    assert pull_request()[-1] == (0, block(page, "Record sets:"))

    entries.write_text(www + "---\n" + json.dumps(entry("apex", "@", namespace="shop", A=A)))
    pull_request()
    sync()
    system.server.answers("example.org", A)
    entries.write_text(www)
    code, text = pull_request()[-1]
    assert code == 1 and inline(page, "would trip") in text
    sync()
    approve = inline(page, "kubedns approve main -n shop --dry-run")
    (held,) = until(lambda: re.findall(r"has the hold (\w+)", run(approve)[1]))
    assert system.server.ask("example.org").values == A

    approval = adapted(inline(page, "/approve: "), {"c41e9b07": held})
    manifest = Path("dns/zone.yaml")
    manifest.write_text(adapted(manifest.read_text(), {"annotations:\n": f"annotations:\n    {approval}\n"}))
    assert pull_request()[-1][0] == 0
    sync()
    system.server.answers("example.org", [])

    run("kubectl delete hostedzone main -n shop --wait=false")
    until(lambda: "ZoneDeleted" in run(approve)[1])
    assert run(approve.removesuffix(" --dry-run"))[0] == 0
    until(lambda: system.server.ask("www.example.org").rcode == "REFUSED")
