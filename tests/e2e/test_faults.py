"""The promises, while parts fail."""

import time

import pytest

from kubedns_common.answer.pages import Head
from kubedns_common.api.keys import GROUP, PLURALS
from kubedns_common.bus import subjects
from kubedns_common.kube.watch import SILENCE
from tests.support.checker import always_answers
from tests.support.objects import condition, entry, zone
from tests.support.stack import paused
from tests.support.waiting import until
from tests.support.world import zone_key

A, B = ["192.0.2.1"], ["192.0.2.2"]
PREFIX = subjects.zone("default", zone_key())


def event_subject(name):
    return f"kubedns.v1.objects.default._._._.default.main.CoreDNSEntry.{name}"


def entries(count):
    return [entry(f"n{n}", A=A) for n in range(count)]


def names(count):
    return [f"n{n}.ex.test" for n in range(count)]


def restart(*services):
    for service in services:
        service.kill()
    for service in services:
        service.start()
    for service in services:
        service.wait()


def test_a_restarted_server_gives_saved_answers_or_servfail(stack, cluster):
    stack.start()
    cluster.serve(zone(), *entries(10))
    serial = stack.server.serial()
    stack.broker.stop()
    cluster.plane.apiserver.kill()
    try:
        restart(stack.server)
        assert [stack.server.ask(name).values for name in names(10)] == [A] * 10
        assert stack.server.serial() == serial

        damaged = stack.directory / "damaged"
        damaged.mkdir()
        (damaged / "zones-1.sqlite").write_bytes(b"not a database" * 100)
        empty = [stack.add_server(), stack.add_server(f"--data-dir={damaged}")]
        restapi = stack.add_restapi()
        for server in empty:
            until(lambda server=server: server.ask("n0.ex.test").rcode != "no reply")
            assert {server.ask(name).rcode for name in (*names(10), "nope.ex.test")} == {"SERVFAIL"}
            assert not server.is_ready()
        assert until(lambda: restapi.get("/api/v1/zones/default/default/main/n0.ex.test")[0]) == 503
    finally:
        cluster.plane.start()
    stack.broker.start()
    for server in empty:
        assert server.wait().ask("n0.ex.test").values == A
    cluster.serve(entry("after", A=B))
    assert restapi.wait().get("/api/v1/zones/default/default/main/n0.ex.test")[0] == 200


def test_a_wiped_broker_is_refilled_and_nothing_is_lost_meanwhile(stack, cluster):
    stack.start()
    cluster.serve(zone(), zone("doomed", "doomed.test"), *entries(5), entry("gone", A=A))
    until(lambda: stack.restapi.rest_records("gone.ex.test") == [{"A": A}])  # Ready does not cover REST.
    with always_answers(stack.server, names(5), A):
        serial = stack.server.serial()
        stack.watcher.stop()
        stack.wipe_broker()
        cluster.delete(entry("gone"), zone("doomed"))
        stack.broker.start()
        # Without the watcher, OBJECTS stays empty; that is no reason to drop anything.
        assert stack.add_server().wait().ask("gone.ex.test").values == A
        assert (stack.server.serial(), stack.restapi.rest_records("gone.ex.test")) == (serial, [{"A": A}])
        stack.watcher.start()
        stack.server.answers("gone.ex.test", [])
        until(lambda: stack.restapi.rest_records("gone.ex.test") == [])
        until(lambda: stack.server.ask("doomed.test").rcode == "REFUSED")


@pytest.mark.parametrize("how", ["purge_stream", "delete_stream"])
def test_streams_that_vanish_under_live_connections_come_back(stack, cluster, how):
    stack.start()
    cluster.serve(zone(), *entries(3), entry("gone", A=A))

    async def vanish(link):
        for name in ("OBJECTS", "ZONES"):
            await getattr(link.jetstream, how)(name)

    with always_answers(stack.server, names(3), A):
        with paused(stack.watcher):
            stack.on_bus(vanish)
            cluster.delete(entry("gone"))
        stack.server.answers("gone.ex.test", [])
        until(lambda: stack.restapi.rest_records("gone.ex.test") == [])
        stack.add_server().answers("n0.ex.test", A)


def test_the_serial_survives_when_only_a_server_remembers_it(stack, cluster):
    stack.start()
    cluster.serve(zone(serial=2026122501), entry("web", A=A))
    serial = stack.server.serial()
    cluster.delete(zone())
    until(lambda: stack.server.ask("ex.test").rcode == "REFUSED")
    for service in stack.services:
        service.stop()
    stack.wipe_broker()
    stack.broker.start()
    cluster.apply(zone(), entry("web", A=B))
    restart(stack.watcher, stack.snapshot)
    assert until(lambda: cluster.get(zone()).get("status", {}).get("serial")) < serial
    stack.server.start()
    assert until(stack.server.serial) > serial
    assert cluster.reaches(zone())["status"]["serial"] == stack.server.serial()


def test_restarts_change_no_answer_and_write_nothing(stack, cluster):
    stack.start()
    older, holder = entry("older", "elsewhere", CNAME="other.test"), entry("team-a", "app", A=A)
    cluster.serve(zone(), older, holder)
    cluster.apply(entry("older", "app", CNAME="other.test"), zone(email="broken"))
    assert "held by CoreDNSEntry default/team-a" in cluster.reaches(older, "Conflict")["status"]["message"]
    cluster.reaches(zone(), "EMailInvalid")
    last = entry("last", A=A)
    (first,) = cluster.serve(last)
    until(lambda: b"Served" in stack.stored("OBJECTS")[event_subject("last")].data)
    objects, sequences, serial = cluster.all(), stack.last_sequences(), stack.server.serial()
    with always_answers(stack.server, ["app.ex.test"], A):
        restart(stack.watcher, stack.snapshot, stack.restapi)
    assert stack.restapi.rest_records("app.ex.test") == [{"A": A}]
    assert (stack.last_sequences(), stack.server.serial(), cluster.all()) == (sequences, serial, objects)
    (second,) = cluster.serve(last | {"spec": last["spec"] | {"A": B}})
    # One write is for that entry, and one for the serial. A change that takes over a second is Pending first.
    was_pending = condition(second)["lastTransitionTime"] != condition(first)["lastTransitionTime"]
    assert stack.snapshot.metric("kubedns_status_writes_total") == (3 if was_pending else 2)
    assert stack.server.ask("app.ex.test").values == A


def test_deletions_while_the_services_are_down_are_carried_out(stack, cluster):
    stack.start()
    cluster.serve(zone(), zone("doomed", "doomed.test"), *entries(2))
    stack.watcher.kill()
    stack.snapshot.kill()
    cluster.delete(entry("n1"), zone("doomed"))
    with always_answers(stack.server, names(1), A):
        restart(stack.watcher, stack.snapshot)
        stack.server.answers("n1.ex.test", [])
        until(lambda: stack.server.ask("doomed.test").rcode == "REFUSED")


def test_a_list_that_fails_or_times_out_deletes_nothing(stack, cluster, proxy, tmp_path):
    proxy.rewrite = lambda query: query | ({"limit": "20"} if "limit" in query else {})
    cluster.apply(zone(), *entries(50))
    stack.start(cluster.kubeconfig(tmp_path / "proxied", server=proxy.url))
    cluster.reaches(entry("n49"))
    serial = stack.server.serial()

    def fail_lists(parameter, status):
        proxy.fail = lambda request: status if parameter in request.query else None

    def log_since_last_error():
        return stack.watcher.log_file.read_text().rpartition("HTTP 500")[2]

    def await_two_tries(parameter):
        proxy.requests.clear()
        until(lambda: sum("corednsentries" in path and parameter in path for path in proxy.requests[:]) > 1)

    with always_answers(stack.server, names(50)[::7], A):
        for status, parameter in ((500, "continue"), (404, "continue"), (404, "limit")):
            fail_lists(parameter, status)
            proxy.cut()
            await_two_tries(parameter)
        stack.watcher.kill()
        fail_lists("continue", 500)
        stack.watcher.start()
        await_two_tries("continue")
        assert not stack.watcher.is_ready()
        proxy.silent = True
        until(lambda: "watching CoreDNSEntry: GET" in log_since_last_error())
        assert [stack.server.ask(name).values for name in names(50)] == [A] * 50
        proxy.silent = False
        proxy.fail = lambda request: None
        stack.watcher.wait()
        assert stack.server.serial() == serial
        cluster.serve(entry("after", A=B))


def test_a_root_zone_that_becomes_nested_stays_until_its_parent_serves_it(stack, cluster, proxy, tmp_path):
    stack.kubeconfig = cluster.kubeconfig(tmp_path / "proxied", server=proxy.url)
    stack.start(cluster.plane.kubeconfig)
    web = entry("web", zone="eu", A=A)
    cluster.serve(zone(), zone("eu", "eu.ex.test"), web)
    with always_answers(stack.server, ["web.eu.ex.test"], A):
        with proxy.failing(lambda request: 500 if request.path.endswith("main/status") else None):
            cluster.apply(zone("eu", "eu", parentRef="main"))
            cluster.reaches(zone("eu"), "Pending")
        until(lambda: "default/eu: no longer served" in stack.server.log_file.read_text())
        assert cluster.reaches(web)["status"]["rootZone"] == "main"


def test_an_edit_gets_through_a_stalled_watch_and_a_restarted_broker(stack, cluster, proxy, tmp_path):
    stack.start(cluster.kubeconfig(tmp_path / "proxied", server=proxy.url))
    began = time.monotonic()
    cluster.serve(zone(), entry("web", A=A))
    assert stack.watcher.metric("kubedns_watch_age_seconds", kind="CoreDNSEntry") < time.monotonic() - began
    proxy.stall()
    stack.broker.process.kill()
    cluster.apply(entry("web", A=B))
    until(lambda: stack.server.metric("kubedns_served_data_age_seconds") > 3)
    until(lambda: stack.watcher.metric("kubedns_watch_age_seconds", kind="CoreDNSEntry") > 3)
    stack.broker.start()
    stack.server.answers("web.ex.test", B, timeout=SILENCE + 2)  # This ends 15 s after the edit.
    until(lambda: stack.server.metric("kubedns_served_data_age_seconds") < 2)


def test_ready_waits_for_every_replica_and_needs_one(stack, cluster):
    stack.start()
    second = stack.add_server().wait()
    web = entry("web", A=A)
    cluster.serve(zone(), web)
    assert second.ask("web.ex.test").values == A
    with paused(second):
        cluster.apply(entry("web", A=B))
        stack.server.answers("web.ex.test", B)
        assert cluster.reaches(web, "Pending")["status"]["state"] == "Pending"
    cluster.reaches(web)
    assert (second.ask("web.ex.test").values, second.serial()) == (B, stack.server.serial())
    second.kill()
    stack.server.kill()
    cluster.reaches(web, "Pending")
    cluster.reaches(zone(), "Pending")
    stack.server.start()
    cluster.reaches(web)


def test_a_paused_leader_is_replaced_and_does_no_harm_when_it_wakes(stack, cluster):
    stack.start()
    cluster.serve(zone(), *entries(1), entry("web", A=A))
    standbys = stack.add_watcher("--identity=standby").wait(), stack.add_snapshot("--identity=standby").wait()
    assert [service.metric("kubedns_leader") for service in standbys] == [0, 0]
    with always_answers(stack.server, names(1), A):
        with paused(stack.watcher), paused(stack.snapshot):
            cluster.apply(entry("ghost", A=A))
            cluster.delete(entry("ghost"))
            cluster.serve(entry("web", A=B))
        until(lambda: stack.watcher.metric("kubedns_leader") + stack.snapshot.metric("kubedns_leader") == 0)
        assert (stack.server.ask("web.ex.test").values, stack.server.ask("ghost.ex.test").values) == (B, [])
        for service in standbys:
            service.stop()
            assert service.returncode == 0
        cluster.serve(entry("web", A=A))


def test_foreign_and_damaged_messages_are_replaced(stack, cluster):
    stack.start()
    cluster.serve(zone(), *entries(1))
    event = event_subject("n0")

    def overwrite(subject, data):
        stack.on_bus(lambda link: link.put(subject, data, after=None))

    with always_answers(stack.server, names(1), A):
        overwrite(event, b"junk")
        until(lambda: stack.stored("OBJECTS")[event].data != b"junk")
        for head in (b"junk", Head(1, "old", (b"\x02ex\x04test\0",), (b"",)).encode(), Head(1).encode()):
            overwrite(subjects.head(PREFIX), head)
            cluster.serve(entry("other", TXT=[head.hex()]))
        for page in stack.stored("ZONES", "zone.default._.default.HostedZone.main.page.*"):
            overwrite(page, b"junk")
        stack.add_server().answers("n0.ex.test", A)


def test_shards_are_apart_and_a_zone_keeps_its_serial_when_it_moves(stack, cluster):
    stack.start()
    flags = "--class=gold", "--runtime=eu-1"
    stack.add_snapshot(*flags)
    pool, dedicated = stack.add_server(*flags), stack.add_server("--zone=default/gold")
    restapi = stack.add_restapi("--class=gold")
    assert pool.wait().ask("ex.test").rcode == "REFUSED"  # An empty shard is complete too.
    cluster.serve(zone(), entry("web", A=A))
    cluster.serve(zone("gold", class_="gold", runtime="eu-1"), entry("g", "web", zone="gold", A=B))
    assert "kubedns.v1.objects.default._.gold.eu-1.default.gold.CoreDNSEntry.g" in stack.stored("OBJECTS")
    dedicated.wait()
    assert stack.server.ask("web.ex.test").values == A
    assert pool.ask("web.ex.test").values == B
    assert dedicated.ask("web.ex.test").values == B
    path = "/api/v1/zones/default/default/%s/web.ex.test"
    until(lambda: restapi.get(path % "gold")[0] == 200)
    assert (restapi.get(path % "main")[0], stack.restapi.get(path % "gold")[0]) == (404, 404)

    serial = pool.serial()
    stack.add_snapshot("--class=gold")
    successor = stack.add_server("--class=gold").wait()
    with always_answers(dedicated, ["web.ex.test"], B):
        cluster.serve(zone("gold", class_="gold"))
        successor.answers("web.ex.test", B)
        until(lambda: pool.ask("web.ex.test").rcode == "REFUSED")
    assert successor.serial() == dedicated.serial() == serial


def test_watchers_can_split_the_shards(stack, cluster):
    gold = stack.add_watcher("--class=gold")
    orphan = entry("orphan", zone="nope", A=A)
    cluster.apply(zone(), zone("gold", class_="gold"), orphan)
    cluster.reaches(orphan, "ConfigurationInvalid")
    gold.wait()

    def zones():
        return sorted(name.rpartition(".")[2] for name in stack.stored("OBJECTS") if "HostedZone" in name)

    until(lambda: zones() == ["gold"])
    plain = stack.add_watcher("--class=", "--identity=plain").wait()
    assert zones() == ["gold", "main"]
    assert [watcher.metric("kubedns_status_writes_total") for watcher in (gold, plain)] == [1, 0]


def test_the_documented_permissions_are_enough(stack, cluster, tmp_path):
    def limited(name, verbs, resources):
        """Return the kubeconfig of a new account that has these rights, and those that all services need."""
        rules = [
            {"apiGroups": [GROUP], "resources": resources, "verbs": verbs},
            {
                "apiGroups": [GROUP],
                "resources": [f"{each}/status" for each in PLURALS.values()],
                "verbs": ["patch"],
            },
            {
                "apiGroups": ["coordination.k8s.io"],
                "resources": ["leases"],
                "verbs": ["get", "create", "update"],
            },
            {"apiGroups": [""], "resources": ["events"], "verbs": ["create", "patch"]},
        ]
        role = {"metadata": {"name": name}, "rules": rules}
        cluster.call("POST", "/apis/rbac.authorization.k8s.io/v1/clusterroles", role)
        cluster.kubectl("create", "serviceaccount", name)
        cluster.kubectl(
            "create", "clusterrolebinding", name, f"--clusterrole={name}", f"--serviceaccount=default:{name}"
        )
        token = cluster.kubectl("create", "token", name).stdout.strip()
        return cluster.kubeconfig(tmp_path / name, user={"token": token})

    stack.kubeconfig = limited("documented-snapshot", ["get"], ["hostedzones"])
    stack.start(limited("documented-watcher", ["list", "watch"], list(PLURALS.values())))
    web = entry("web", A=A)
    cluster.serve(zone(), web)
    cluster.delete(zone())
    cluster.reaches(web, "ConfigurationInvalid")
    until(lambda: stack.server.ask("ex.test").rcode == "REFUSED")
    refused = {line.partition(" INFO ")[2] for line in stack.logs().splitlines() if "HTTP 403" in line}
    assert refused == {f"{kind} objects are not read (HTTP 403)" for kind in ("DNSZone", "DNSRecord")}
