"""What an administrator sees of one closed system: metrics, logs, events, and REST with tokens."""

import asyncio
import json
import re
import shlex
import sys

import nats
import pytest
import yaml
from click.testing import CliRunner
from prometheus_client import REGISTRY
from prometheus_client.parser import text_string_to_metric_families

from kubedns.local import web
from kubedns.local.ports import free_port
from kubedns.local.process import Process
from kubedns.main import main
from kubedns_common.api.keys import GROUP
from kubedns_common.bus.accounts import API_PREFIX
from kubedns_common.bus.login import Login
from kubedns_common.kube import events
from kubedns_common.kube.client import Kube
from tests.support.closed import ClosedBroker
from tests.support.objects import entry, zone
from tests.support.pages import ROOT, block
from tests.support.stack import Stack, loopback, paused
from tests.support.waiting import eventually, until

A = ["192.0.2.1"]
MAIN, WWW = zone(namespace="shop"), entry("www", namespace="shop", A=A)


@pytest.fixture(scope="module")
def system(admin, tmp_path_factory):
    folder = tmp_path_factory.mktemp("operating")
    stack = Stack(folder, admin.plane.kubeconfig, ClosedBroker(folder))
    try:
        stack.watcher = stack.add_watcher("--log-format=json")
        stack.snapshot = stack.add_snapshot("--log-format=json", f"--resolvers={loopback()}")
        stack.server = stack.add_server("--log-format=json", "--query-log", "--log-level=error")
        stack.restapi = stack.add_restapi(
            "--log-format=json",
            "--log-level=debug",
            "--rest-auth=kubernetes",
            f"--kubeconfig={stack.kubeconfig}",
        )
        admin.serve(MAIN, WWW, zone(domains="bank.test", namespace="bank", protection={}, dnssec={}))
        yield stack
    finally:
        stack.close()
    print(stack.logs())
    assert "Traceback" not in stack.logs() and "ermissions" not in stack.logs()


def log_lines(service):
    *whole_lines, _unfinished = service.log_file.read_text().split("\n")
    return [json.loads(line) for line in whole_lines]


def recorded(admin, namespace, name=None):
    """Return the Events of a namespace, or only those about the objects of one name."""
    items = admin.call("GET", f"/api/v1/namespaces/{namespace}/events")["items"]
    return [item for item in items if name in (None, item["involvedObject"]["name"])]


def test_queries_are_counted_by_served_zone_and_logged(system):
    server, hostile = system.server, r"\010\027[2J\".ex.test"
    questions = [("WWW.ex.test", "A"), (hostile, "TYPE999"), ("x.bank.test", "A"), ("stranger.test", "A")]
    for name, rtype in questions:
        server.ask(name, rtype, tcp=name == hostile, timeout=10)
    counts = [("ex.test.", "NOERROR"), ("ex.test.", "NXDOMAIN"), ("bank.test.", "NXDOMAIN"), ("", "REFUSED")]
    for apex, rcode in counts:
        assert server.metric("kubedns_dns_replies_total", zone=apex, rcode=rcode) == 1, (apex, rcode)
    assert server.metric("kubedns_dns_replies_total") == 4

    until(lambda: len(log_lines(server)) >= 4)
    keys = ("client", "protocol", "name", "type", "zone", "rcode", "answers")
    assert [tuple(map(line.get, keys)) for line in log_lines(server)[:2]] == [
        ("127.0.0.1", "udp", "www.ex.test.", "A", "ex.test.", "NOERROR", 1),
        ("127.0.0.1", "tcp", r"\010\027\0912j\034.ex.test.", "TYPE999", "ex.test.", "NXDOMAIN", 0),
    ]


def test_a_change_is_timed_until_every_server_has_it(system, admin):
    snapshot, age = system.snapshot, "kubedns_unserved_change_age_seconds"
    count, total = "kubedns_change_to_answer_seconds_count", "kubedns_change_to_answer_seconds_sum"
    count_before, total_before = snapshot.metric(count), snapshot.metric(total)
    late = entry("late", namespace="shop", A=A)
    with paused(system.server):
        admin.apply(late)
        until(lambda: snapshot.metric(age) > 0.5)
    admin.reaches(late)
    assert (snapshot.metric(count), snapshot.metric(age)) == (count_before + 1, 0)
    assert snapshot.metric(total) > total_before + 0.5


def monitoring_queries():
    """Yield each PromQL expression of the alerts and the dashboard, with the text that shows its labels."""
    (group,) = yaml.safe_load((ROOT / "deploy/monitoring/alerts.yaml").read_text())["groups"]
    for rule in group["rules"]:
        yield rule["expr"], " ".join(rule["annotations"].values())
    dashboard = json.loads((ROOT / "deploy/monitoring/dashboard.json").read_text())
    for panel in dashboard["panels"]:
        for target in panel["targets"]:
            yield target["expr"], target["legendFormat"]
    for variable in dashboard["templating"]["list"]:
        if variable["type"] == "query":
            yield variable["query"], ""


def labels_used(expression, text):
    grouped_by = re.findall(r"\w+", " ".join(re.findall(r"by \((.*?)\)", expression)))
    matched = re.findall(r'(\w+)=~?"', expression)
    shown = re.findall(r"(?:\$labels\.|\{\{)(\w+)", text)
    return {*grouped_by, *matched, *shown}


def test_alerts_and_dashboard_use_what_the_services_export(system, admin):
    checker = system.add_checker("--log-format=json", "--checks", "--outbound-allow=shop=127.0.0.1/32")
    targets = [{"name": "dead", "addresses": ["127.0.0.1"]}, {"name": "absent", "service": "absent"}]
    check = {"type": "TCP", "port": free_port(), "interval": "1s", "failures": 1}
    admin.apply(entry("ailing", namespace="shop", targets=targets, check=check))
    for metric in ("kubedns_health_failed_open", "kubedns_health_lookups_failing"):
        until(lambda metric=metric: checker.wait().metric(metric))
    system.server.ask("ex.test")
    exported = {"up": {"job", "instance"}}  # Prometheus adds this one.
    for service in system.services:
        assert web.request(service.wait().probes, "/healthz").ok and service.metric("kubedns_ready") == 1
        assert all({"time", "level", "logger", "message"} <= line.keys() for line in log_lines(service))
        for family in text_string_to_metric_families(web.request(service.probes, "/metrics").text):
            for sample in family.samples:
                exported.setdefault(sample.name, {"job", "instance", "namespace"}).update(sample.labels)

    queries = list(monitoring_queries())
    assert len(queries) > 30
    for expression, text in queries:
        metrics = set(re.findall(r"kubedns_\w+|^up\b", expression))
        assert metrics and metrics <= exported.keys(), expression
        for metric in metrics:
            assert labels_used(expression, text) <= exported[metric], expression


def test_events_mark_faults_and_zones_but_no_healthy_entry(system, admin):
    admin.serve(zone(domains="quiet.test", namespace="quiet"))
    admin.serve(*(entry(f"e{n}", namespace="quiet", A=A) for n in range(30)))
    bad = entry("bad", namespace="quiet", A=["nope"])
    admin.apply(bad)
    (event,) = until(lambda: recorded(admin, "quiet", "bad"))
    assert (event["type"], event["involvedObject"]["uid"]) == ("Warning", admin.get(bad)["metadata"]["uid"])
    assert "nope" in event["message"]
    assert "nope" in admin.kubectl("describe", "corednsentry/bad", "-nquiet").stdout
    admin.serve(entry("bad", namespace="quiet", A=A))
    until(lambda: len(recorded(admin, "quiet", "bad")) == 2)
    assert {
        (item["involvedObject"]["name"], item["type"], item["reason"]) for item in recorded(admin, "quiet")
    } == {
        *(("main", "Normal", kind) for kind in ("Validation", "DNSServer", "Ready")),
        ("bad", "Warning", event["reason"]),
        ("bad", "Normal", "Recovered"),
    }


async def test_the_recorder_merges_repeats_and_limits_each_namespace(admin, monkeypatch, tmp_path):
    def outcome(name):
        return REGISTRY.get_sample_value("kubedns_events_total", {"outcome": name})

    for name in ("loud", "calm"):
        admin.call("POST", "/api/v1/namespaces", {"metadata": {"name": name}})
    calm = entry("x" * 229 + "-" + "y" * 23, namespace="calm")
    dropped, failed = outcome("dropped"), outcome("failed")
    async with Kube(str(admin.plane.kubeconfig)) as kube:
        recorder = events.Recorder(kube, "test")
        for n in range(1000):
            recorder.warning(entry(f"e{n}", namespace="loud"), "Bad", "text")
            recorder.warning(calm, "Bad", "é" * 5000)
        assert [item["count"] for item in await eventually(lambda: recorded(admin, "calm"))] == [1]
        await eventually(lambda: len(recorded(admin, "loud")) == 1000 - (outcome("dropped") - dropped))
        assert len(recorded(admin, "loud")) < 2 * events.BURST

        monkeypatch.setattr(events, "REPEAT_AFTER", 0)
        for _ in range(3):
            recorder.normal(calm, "Again", "text")
        await eventually(lambda: sorted(item["count"] for item in recorded(admin, "calm")) == [1, 3])
    async with Kube(str(admin.kubeconfig(tmp_path / "k", user={"token": "wrong"}))) as kube:
        events.Recorder(kube, "test").warning(calm, "Bad", "text")
        await eventually(lambda: outcome("failed") == failed + 1)


def test_kubedns_events_shows_live_and_stored_events(system, admin, tmp_path):
    arguments = ["events", f"--nats-url={system.broker.url}", *system.broker.flags("inspect")]

    def stored(*flags):
        result = CliRunner().invoke(main, [*arguments, "--stored", *flags])
        assert result.exit_code == 0, result.output
        return result.output.splitlines()

    def www():
        return stored("-nshop", "--name=www", "--kind=corednsentries")

    until(lambda: www()[0].endswith("modified CoreDNSEntry shop/www root=main generation=1 state=Ready"))
    (bank,) = map(json.loads, stored("-nbank", "--root=main", "--class=", "-ojson"))
    assert (bank["kind"], bank["object"]["spec"]["domainNames"]) == ("HostedZone", ["bank.test"])
    assert stored("--namespace=*") == stored("--cluster-id=other") == stored("--kind=Marker") == []
    assert "complete Marker" in stored("--kind=Marker", "--markers")[0]

    flags = ["-nshop", "--action=added", "--action=deleted"]
    live = Process("events", [sys.executable, "-m", "kubedns", *arguments, *flags], tmp_path / "live")
    live.start()
    try:
        live.wait_until(live.log_file.read_text)
        short = entry("short", namespace="shop", A=A)
        admin.serve(entry("other", namespace="bank", A=A), short)
        admin.delete(short)
        until(lambda: "deleted" in live.log_file.read_text())
    finally:
        live.stop()
    assert [line.split()[1:4] for line in live.log_file.read_text().splitlines()[1:]] == [
        [action, "CoreDNSEntry", "shop/short"] for action in ("added", "deleted")
    ]


async def test_the_documented_nats_lines_find_events(system, admin):
    lines = block("docs/reference/events.md", "nats sub").splitlines()
    login = Login(system.broker.creds("inspect"), None).arguments()
    client = await nats.connect(system.broker.url, **login | {"inbox_prefix": "_INBOX"})  # as the CLI has it
    api, verbs = client.jetstream(prefix=API_PREFIX), set()
    for n, line in enumerate(lines):
        match shlex.split(line, comments=True)[1:]:
            case ["sub" as verb, subject, "--headers-only"]:
                subscription = await client.subscribe(subject)
                for _ in range(2):  # the first ping may overtake the subscription
                    await client.flush()
                await asyncio.to_thread(admin.apply, entry(f"doc{n}", namespace="shop", A=A))
                while (await subscription.next_msg(30)).headers.get("Kubedns-Name") != f"shop/doc{n}":
                    pass
            case ["stream", "subjects" as verb, stream, subject]:
                found = (await api.stream_info(stream, subjects_filter=subject)).state.subjects
                assert found and all(".shop." in each for each in found)
            case ["stream", "get" as verb, stream, "--last-for", subject]:
                assert (await api.get_msg(stream, subject=subject)).headers["Kubedns-Name"] == "shop/www"
            case _:
                pytest.fail(f"untested: {line}")
        verbs.add(verb)
    await client.close()
    assert verbs == {"sub", "subjects", "get"}


def test_rest_answers_only_for_namespaces_that_the_caller_may_read(system, admin):
    def get(path, token, method="GET"):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return web.request(system.restapi.wait().rest, f"/api/v1/{path}", method, headers=headers)

    admin.kubectl("create", "serviceaccount", "viewer", "-nshop")
    admin.kubectl("create", "role", "view", "-nshop", "--verb=get", f"--resource=hostedzones.{GROUP}")
    admin.kubectl(
        "create", "rolebinding", "view", "-nshop", "--role=view", "--group=system:serviceaccounts:shop"
    )
    token = admin.token("shop", "viewer")
    mine = ["zones/default/shop/main/www.ex.test", f"ips/source/shop/main/{A[0]}"]
    until(lambda: [get(path, token).status for path in mine] == [200, 200])
    assert get("zones/default/shop/absent/ex.test", token).status == 404

    others = ["default/bank/main", "default/bank/absent", "default/absent/main", "default/%2A/main"]
    others += ["default%23member/shop/main", "other/bank/main"]
    for method in ("GET", "POST"):
        for route in ("zones/{}/bank.test", "ips/{}/192.0.2.1", "zones/{}/bank.test?records=wrong"):
            (refusal,) = {get(route.format(place), token, method) for place in others}
            assert refusal.status == 403
        for wrong in (None, "wrong", token[:-4], "two words", "\xe9"):
            assert {get(path, wrong, method).status for path in mine} == {401}
    assert get("zones/default/bank/main/bank.test", admin.bearer).status == 200
    assert web.request(system.restapi.rest, "/readyz").ok
    assert "shop" not in web.request(system.restapi.rest, "/api/metrics").text
    assert system.restapi.metric("kubedns_rest_requests_total", route="ips", status="403") >= 2 * len(others)

    admin.kubectl("delete", "rolebinding", "view", "-nshop")
    until(lambda: get(mine[0], token).status == 403)
    assert token not in system.logs() and admin.bearer not in system.logs()


def test_rest_refuses_while_tokens_cannot_be_checked(system, admin, tmp_path):
    kubeconfig = admin.kubeconfig(tmp_path / "k", user={"token": "wrong"})
    restapi = system.add_restapi("--rest-auth=kubernetes", f"--kubeconfig={kubeconfig}").wait()
    headers = {"Authorization": f"Bearer {admin.bearer}"}
    assert web.request(restapi.rest, "/api/v1/zones/default/shop/main/ex.test", headers=headers).status == 503
    assert "TokenReview: HTTP 401" in restapi.log_file.read_text()
    system.services.pop().stop()
