"""The admission webhook, between the real API server and kubectl."""

import asyncio
import base64
import itertools
import json
import re
import ssl
import time
from contextlib import closing

import pytest
import yaml
from click.testing import CliRunner

from kubedns.local import web
from kubedns.local.admission import REGISTRATION, WEBHOOK_FIELDS, ca_bundle
from kubedns.main import main
from kubedns_common.api.admission import TIMEOUT_SECONDS, review_path
from kubedns_common.api.keys import API_VERSION, DEFAULT_STATE_NAMESPACE, SKY_KEY, Key
from kubedns_common.compile.engine import Engine
from kubedns_common.kube.resources import Ref, collection_path
from kubedns_restapi.admission.messages import Request
from kubedns_restapi.admission.reviewer import Reviewer
from kubedns_restapi.admission.webhook import MAX_BODY_BYTES
from kubedns_restapi.admission.zones import ZoneDirectory
from kubedns_restapi.lookup import RestLookup
from tests.support.cluster import Cluster
from tests.support.objects import condition, entry, records, zone
from tests.support.pages import block
from tests.support.stack import Stack, paused
from tests.support.waiting import until

PAGE = "docs/guides/admission.md"
DRY_RUN = "--dry-run=server"
BAD_MX = records(MX="mail")
GOOD = {"A": ["192.0.2.1"]}
_NUMBERS = itertools.count()


class Site:
    """The services with two webhooks: `warns` for the default class, and `denies` for the class strict."""

    def __init__(self, plane, stack):
        self.cluster, self.stack = Cluster(plane), stack
        self.watcher = stack.add_watcher()
        server = stack.add_server()
        stack.add_snapshot(f"--resolvers={server.dns}")  # A signed zone asks no real parent.
        self.warns = stack.add_webhook()
        self.denies = stack.add_webhook("--class=strict", "--admission=deny")
        webhooks = []
        for name, service in (("warns", self.warns), ("denies", self.denies)):
            service.wait().webhook.register(plane)
            webhooks.append(self.cluster.read(REGISTRATION)["webhooks"][0] | {"name": f"{name}.ex.test"})
        self.cluster.call("PUT", REGISTRATION.path, self.cluster.read(REGISTRATION) | {"webhooks": webhooks})
        until(lambda: self.apply(zone("probe", "a..b", class_="strict"), flags=[DRY_RUN]).returncode)

    def new_namespace(self):
        name = f"admission-{next(_NUMBERS)}"
        self.cluster.call("POST", "/api/v1/namespaces", {"metadata": {"name": name}})
        return name

    def apply(self, *objects, flags=()):
        return self.cluster.kubectl(
            "apply", "--validate=false", *flags, "-f-", stdin=yaml.safe_dump_all(objects)
        )

    def warnings(self, *objects, flags=()):
        done = self.apply(*objects, flags=flags)
        assert done.returncode == 0, done.stderr
        return [line.removeprefix("Warning: ") for line in done.stderr.splitlines()]

    def exists(self, obj):
        return self.cluster.read(Ref.of(obj)) is not None

    def serve(self, root, *entries):
        """Apply a zone and its entries, and wait until the restapi of `warns` has compiled them."""
        self.cluster.serve(root, *entries)
        key, domain = Key.of(root), root["spec"]["domainNames"][0]
        for name in (domain, *(f"{each['spec']['dnsNames'][0]}.{domain}" for each in entries)):
            path = f"/api/v1/zones/default/{key.namespace}/{key.name}/{name}"
            until(lambda: self.warns.get(path)[0] == 200)  # noqa: B023


@pytest.fixture(scope="module")
def site(plane, tmp_path_factory):
    with closing(Stack(tmp_path_factory.mktemp("admission"), plane.kubeconfig)) as stack:
        try:
            yield Site(plane, stack)
        finally:
            plane.request(REGISTRATION.path, "DELETE")
    plane.request(collection_path("Secret", DEFAULT_STATE_NAMESPACE), "DELETE")
    Cluster(plane).clear()
    assert "Traceback" not in stack.logs()


@pytest.fixture
def ns(site):
    """A namespace for this test alone."""
    return site.new_namespace()


def root(ns, **spec):
    return zone("main", f"{ns}.test", ns, **spec)


def test_kubectl_prints_the_fault_that_the_status_gets_and_a_dry_run_stores_nothing(site, ns):
    site.serve(root(ns))
    bad = entry("apex", "@", namespace=ns, records=BAD_MX)
    told = site.warnings(bad, flags=[DRY_RUN])
    assert not site.exists(bad)
    assert site.warnings(bad) == told
    message = until(lambda: condition(site.cluster.get(bad)).get("message"))
    assert told == [f"CoreDNSEntry apex: {message}"]
    assert "spec.records[0].values[0]" in message


def test_the_example_of_the_guide(site, ns):
    site.serve(root(ns))
    written = yaml.safe_load(block(PAGE, "kind: CoreDNSEntry"))
    written["metadata"]["namespace"] = ns
    done = site.apply(written, flags=[DRY_RUN])
    assert done.stderr + done.stdout == block(PAGE, "$ kubectl apply").partition("\n")[2].rstrip() + "\n"


def test_warnings_of_every_kind(site, ns):
    site.serve(root(ns), entry("www", namespace=ns, **GOOD))
    sky = {"apiVersion": API_VERSION, "kind": SKY_KEY, "metadata": {"name": "key", "namespace": ns}}
    cases = [
        (entry("fine", namespace=ns, **GOOD), None),
        (entry("www", namespace=ns, A=[], CNAME="a.example."), None),  # It replaces its own records.
        (entry("full", f"a.{ns}.test", namespace=ns, **GOOD), "names are relative"),
        (entry("alias", "www", namespace=ns, CNAME="elsewhere.example."), f"held by CoreDNSEntry {ns}/www"),
        (entry("long", ".".join(["a" * 61] * 4), namespace=ns, **GOOD), "longer than 255 bytes"),
        (entry("astray", zone="mian", namespace=ns, **GOOD), "has no HostedZone 'mian'"),
        (entry("loose", zone=None, namespace=ns, **GOOD), "spec.zoneRef: is not set"),
        (entry("tab", namespace=ns, A=["1\t\n2"]), "spec.A[0]"),
        (zone("mail", "mail.test", ns, email="nobody"), "spec.email"),
        (zone("twin", f"{ns}.test", ns), "is held by HostedZone main"),
        (zone("nested", f"eu.{ns}.test", ns, parentRef="main"), "names are relative"),
        (zone("orphan", "eu", ns, parentRef="mian"), "has no HostedZone 'mian'"),
        (sky | {"spec": {"key": "/skydns/test/a", "value": "{"}}, "spec.value"),
    ]
    told = site.warnings(*(obj for obj, _ in cases), flags=[DRY_RUN, "--server-side", "--force-conflicts"])
    for obj, expected in cases:
        prefix = f"{obj['kind']} {obj['metadata']['name']}: "
        own = "\n".join(line for line in told if line.startswith(prefix))
        if expected:
            assert expected in own, (obj, told)
        else:
            assert not own, (obj, told)


def test_warnings_in_a_signed_zone(site, ns):
    assert site.warnings(root(ns, dnssec={})) == []  # kubectl removes only a field that it has applied.
    site.serve(root(ns, dnssec={}), entry("www", namespace=ns, **GOOD))
    cases = [
        (entry("fine", namespace=ns, **GOOD), None),
        (entry("nsec", namespace=ns, records=records(NSEC="a.test. A")), "sign"),
        (root(ns, dnssec={"validity": "48d"}), None),
        (root(ns, dnssec={"validity": "1s"}), "spec.dnssec.validity"),
        (root(ns, dnssec={}, sources={"skydns": {}}), "cannot be signed"),
        (root(ns), "signing goes on"),
        (root(ns, sources={"skydns": {}}), "cannot be signed"),
        (zone("inner", f"a.{ns}.test", ns), "delegate"),
    ]

    def told(obj):
        return "\n".join(line for line in site.warnings(obj, flags=[DRY_RUN]) if line.startswith(obj["kind"]))

    for obj, expected in cases:
        if expected:  # The webhook may have yet to hear that the zone is signed.
            until(lambda: expected in told(obj))  # noqa: B023
        else:
            assert not told(obj)


def test_warnings_that_depend_on_other_records(site, ns):
    spf = {"TXT": ["v=spf1 -all"]}
    stored = [
        entry("www", namespace=ns, **GOOD, **spf),
        entry("blog", namespace=ns, CNAME=f"www.{ns}.test."),
        entry("apps", "*.apps", namespace=ns, **GOOD),
    ]
    site.serve(root(ns), *stored)
    aliases = [
        entry(f"to-{name}", namespace=ns, CNAME=f"{name}.{ns}.test.")
        for name in ("www", "new", "a.apps", "wwww")
    ]
    objects = [
        entry("new", namespace=ns, **GOOD),
        *aliases,
        entry("mail", namespace=ns, records=records(MX="10 blog")),
        entry("spf", "www", namespace=ns, TXT=["v=spf1 mx -all"]),
    ]
    told = [line for line in site.warnings(*objects, flags=[DRY_RUN]) if "later in this apply" not in line]
    site.cluster.serve(*objects)
    in_status = []
    for obj in objects:
        message = site.cluster.get(obj)["status"].get("message", "")
        for warning in re.findall("^warning: (.*)", message, re.MULTILINE):
            in_status.append(f"CoreDNSEntry {obj['metadata']['name']}: {warning}")
    assert told == in_status
    assert [line.split()[1] for line in told] == ["to-wwww:", "mail:", "spf:"]


@pytest.mark.parametrize("flags", [[], [DRY_RUN]], ids=["real", "dry"])
def test_a_zone_on_its_way_gives_no_false_warning(site, ns, flags):
    # Helm and kustomize put entries first.
    assert site.warnings(entry("early", namespace=ns, **GOOD), root(ns), flags=flags) == []
    objects = [
        zone("second", f"second-{ns}.test", ns),
        zone("eu", "eu", ns, parentRef="second"),
        entry("www", zone="eu", namespace=ns, **GOOD),
        entry("full", f"a.eu.second-{ns}.test", zone="eu", namespace=ns, **GOOD),
    ]
    with paused(site.watcher):  # The watcher cannot tell of the zones.
        (told,) = site.warnings(*objects, flags=flags)
    assert told.startswith("CoreDNSEntry full: spec.dnsNames: names are relative")


def test_the_zone_of_a_dry_run_does_not_exist_for_a_real_write(site, ns):
    site.serve(root(ns))
    assert site.warnings(zone("tried", f"tried-{ns}.test", ns), flags=[DRY_RUN]) == []
    assert "has no HostedZone 'tried'" in site.warnings(entry("www", zone="tried", namespace=ns, **GOOD))[0]


def test_an_entry_that_a_zone_selects_needs_no_reference(site, ns):
    site.serve(root(ns, sources={"entries": {}}), entry("www", namespace=ns, **GOOD))
    assert site.warnings(entry("fine", f"a.{ns}.test", None, ns, **GOOD), flags=[DRY_RUN]) == []
    told, _ = site.warnings(entry("alias", f"www.{ns}.test", None, ns, CNAME="a.example."), flags=[DRY_RUN])
    assert "is held by" in told


def test_deny_refuses_only_a_new_invalid_spec(site, ns):
    good, bad = entry("www", namespace=ns, **GOOD), entry("www", namespace=ns, records=BAD_MX)
    alias = entry("alias", "www", namespace=ns, CNAME="a.example.")
    twin = zone("twin", f"{ns}.test", ns, class_="strict")
    # The entry comes before its zone, and the last two only clash with others. All are admitted.
    site.warnings(good, root(ns, class_="strict"), alias, twin)
    for obj, field in ((bad, "spec.records[0]"), (root(ns, class_="strict", email="nobody"), "spec.email")):
        done = site.apply(obj)
        assert done.returncode == 1
        assert f"denied the request: {obj['kind']} {obj['metadata']['name']}: {field}" in done.stderr
    assert site.cluster.get(good)["spec"] == good["spec"]

    # Our own services are not reviewed, and so this stores an object that is invalid.
    stored = entry("stored", namespace=ns, records=BAD_MX)
    stored["metadata"]["finalizers"] = ["ex.test/keep", "ex.test/longer"]
    Cluster(site.cluster.plane.for_services).apply(stored)
    site.cluster.patch(stored, {"metadata": {"finalizers": ["ex.test/keep"]}})
    site.cluster.delete(stored)
    site.cluster.patch(stored, {"metadata": {"finalizers": None}})
    assert not site.exists(stored)


def test_each_class_is_judged_by_its_own_webhook_alone(site, ns):
    theirs, ours = zone("theirs", f"theirs-{ns}.test", ns, class_="other"), root(ns)
    site.cluster.apply(theirs, ours)
    bad = entry("bad", zone="theirs", namespace=ns, records=BAD_MX)
    assert site.warnings(bad, zone("worse", "a..b", ns, class_="other")) == []
    # `denies` is asked about this one too.
    assert len(site.warnings(entry("ours", namespace=ns, records=BAD_MX))) == 1


def test_status_writes_are_not_reviewed(site, ns):
    site.serve(root(ns))
    before = site.warns.metric("kubedns_admission_reviews_total")
    site.cluster.serve(entry("www", namespace=ns, **GOOD))
    assert site.warns.metric("kubedns_admission_reviews_total") == before + 1


def review(obj):
    return {"uid": "1", "userInfo": {"username": "someone"}, "object": obj}


def post(service, path, body):
    tls = ssl.create_default_context(cafile=service.webhook.certificate_file)
    return web.request(service.webhook.address, path, "POST", body, tls=tls)


def test_no_other_namespace_is_named(site, ns):
    site.serve(zone("private-zone", f"{ns}.test", ns), entry("private", "www", "private-zone", ns, **GOOD))
    told, _ = site.warnings(zone("mine", f"{ns}.test", site.new_namespace()), flags=[DRY_RUN])
    assert "is held by a zone in another namespace" in told
    assert "private" not in told

    # A direct caller can claim any namespace, but lacks the path.
    body = json.dumps({"request": review(entry("alias", "www", "private-zone", ns, CNAME="a.example."))})
    path = review_path(site.warns.webhook.certificate_file.read_text())
    assert f"{ns}/private" in post(site.warns, path, body).text
    for guess in ("/", "/review", "/review/", path[:-1]):
        assert post(site.warns, guess, body) == (404, "not found")


def test_an_owner_who_takes_a_domain_back_is_not_warned(site, ns):
    owner = root(ns)
    site.serve(owner)
    waiting = zone("main", f"{ns}.test", site.new_namespace())
    site.cluster.apply(waiting)
    site.cluster.reaches(waiting, "DomainConflict")
    site.cluster.delete(owner)
    site.serve(waiting)
    until(lambda: site.warnings(owner, flags=[DRY_RUN]) == [])
    assert "is held by" in site.warnings(zone("main", f"{ns}.test", site.new_namespace()), flags=[DRY_RUN])[0]


def test_bad_bodies_are_refused(site):
    path = review_path(site.warns.webhook.certificate_file.read_text())
    for body in ("", "[]", "[" * 100_000, json.dumps({"request": review({"kind": "HostedZone"})})):
        assert post(site.warns, path, body).status == 400
    assert post(site.warns, path, " " * (MAX_BODY_BYTES + 1)).status == 413


async def test_a_review_does_not_wait_for_a_compile():
    rest = RestLookup(Engine(follower=True), "default")
    reviewer = Reviewer(ZoneDirectory("default"), rest, "", None, deny=False)
    assert (await reviewer.review(Request(**review(zone())))).outcome == "passed"
    with rest.lock:  # A compile holds it.
        asked = reviewer.review(Request(**review(entry("full", "a.ex.test", **GOOD))))
        (told,) = (await asyncio.wait_for(asked, TIMEOUT_SECONDS)).warnings
    assert "names are relative" in told


def test_writes_go_through_while_the_webhook_is_frozen_or_down(site, ns):
    site.cluster.apply(root(ns, class_="strict"))
    frozen, down = (entry(name, namespace=ns, records=BAD_MX) for name in ("frozen", "down"))
    assert site.apply(frozen).returncode == 1
    with paused(site.denies):
        started = time.monotonic()
        site.cluster.apply(frozen)
        assert time.monotonic() - started >= TIMEOUT_SECONDS
    site.denies.kill()
    try:
        assert site.warnings(down) == []
    finally:
        site.denies.start()
    assert site.exists(frozen) and site.exists(down)
    until(lambda: site.apply(entry("again", namespace=ns, records=BAD_MX), flags=[DRY_RUN]).returncode)


def test_the_certificate_is_made_once_and_outlasts_applying_the_registration_again(site, ns):
    # No write matches a webhook without rules.
    webhook = WEBHOOK_FIELDS | {"name": "a.ex.test", "rules": []}
    webhook["clientConfig"] = {"service": {"namespace": ns, "name": "restapi"}}
    ref = REGISTRATION._replace(name=ns)
    manifest = ref.manifest(webhooks=[webhook])
    arguments = [f"--namespace={ns}", f"--registration={ns}", f"--kubeconfig={site.stack.kubeconfig}"]
    site.warnings(manifest)
    outputs = [CliRunner().invoke(main, ["admission-cert", *arguments]).output for _ in range(2)]
    assert ": created" in outputs[0] and ": unchanged" in outputs[1]
    site.warnings(manifest)
    site.warnings(manifest, flags=["--server-side", "--force-conflicts"])

    secret = site.cluster.read(Ref("Secret", ns, "kubedns-admission"))
    pem = base64.b64decode(secret["data"]["tls.pem"]).decode()
    client = site.cluster.read(ref)["webhooks"][0]["clientConfig"]
    assert (client["caBundle"], client["service"]["path"]) == (ca_bundle(pem), review_path(pem))
    assert b"PRIVATE" not in base64.b64decode(client["caBundle"])
    site.cluster.call("DELETE", ref.path)


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        (["--admission=deny"], "needs both"),
        (["--admission-address=127.0.0.1:0", f"--admission-cert={__file__}"], "cannot read a key"),
    ],
)
def test_wrong_options_stop_the_start(stack, flags, named):
    service = stack.add_restapi(*flags)
    until(lambda: not service.running)
    assert named in service.log_file.read_text()
