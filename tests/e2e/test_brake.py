"""A protected zone on a shared pool, with the real API server, NATS and a BIND secondary."""

from contextlib import ExitStack

import dns.rcode
import dns.tsig
import pytest
import yaml
from click.testing import CliRunner

from kubedns.local.ports import free_port
from kubedns.main import main as command
from kubedns_common.api import holds, zone_changes
from kubedns_common.api.keys import DEFAULT_STATE_NAMESPACE, ENTRY, ZONE, ZONE_CHANGE, Key
from kubedns_common.kube.resources import Ref, collection_path
from tests.support import needs, peers
from tests.support.checker import always_answers
from tests.support.objects import condition, entry, records, zone
from tests.support.peers import key_secret, transferred
from tests.support.updates import exchange, message
from tests.support.waiting import until

A, B = ["192.0.2.1"], ["192.0.2.2"]
SECRET = "b2xkLW9sZC1vbGQtb2xkLW9sZA=="


def kubedns(*arguments):
    result = CliRunner().invoke(command, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def approve(cluster, main, *flags):
    where = f"--namespace={main['metadata']['namespace']}", f"--kubeconfig={cluster.plane.kubeconfig}"
    return kubedns("approve", main["metadata"]["name"], *where, *flags)


def await_hold(cluster, main, reason, names=None):
    def reached():
        obj = cluster.get(main)
        found = condition(obj, holds.HELD).get("reason"), obj["status"].get("hold", {}).get("names")
        return obj if found == (reason, names) else None

    return until(reached, 60)


def held_changes(cluster, main):
    query = "?labelSelector=" + zone_changes.selector(Key.of(main), held=True)
    return cluster.call("GET", collection_path(ZONE_CHANGE, DEFAULT_STATE_NAMESPACE) + query)["items"]


def held_count(cluster, main):
    """Return the number of record sets that the zone's stored holds have."""
    parts = [part for obj in held_changes(cluster, main) for part in zone_changes.changes_in(obj)]
    return len({place for part in parts for place in part.before})


def replace_leader(stack, *, wipe, meanwhile=lambda: None):
    """Kill `snapshot` and start it again. With `wipe`, the broker loses its data in between."""
    stack.snapshot.kill()
    if wipe:
        stack.wipe_broker()
    meanwhile()
    if wipe:
        stack.broker.start()
    stack.snapshot.start()
    stack.snapshot.wait()


@pytest.mark.timeout(600)
def test_deleting_500_entries_and_then_the_namespace_takes_nothing_down(stack, cluster, tmp_path):
    needs.program("named")
    keys_file, bind_port = tmp_path / "tsig/keys.json", free_port()
    transfer = {"keys": ["xfr"], "notify": [f"127.0.0.1:{bind_port}"]}
    main = zone(namespace="proof", protection={}, transfer=transfer)
    apex = entry("apex", "@", namespace="proof", A=A, records=records(MX="10 h0"))
    hosts = [entry(f"h{n}", namespace="proof", A=A, TXT=[str(n)]) for n in range(500)]
    cluster.apply(key_secret("xfr", SECRET, "proof"), apex)
    for host in hosts:
        host["metadata"]["labels"] = {"bulk": "yes"}
        cluster.call("POST", collection_path(ENTRY, "proof"), host)
    cluster.apply(main)

    stack.add_watcher()
    stack.snapshot = stack.add_snapshot()
    server, rest = stack.add_server(f"--tsig-keys={keys_file}"), stack.add_restapi()
    deployer_flags = "--identity=test", "--placement=shared", f"--pool-keys-file={keys_file}"
    stack.add("deployer", f"--kubeconfig={stack.kubeconfig}", *deployer_flags)
    until(lambda: cluster.get(main).get("status", {}).get("names") == 501, 120)
    server.answers("h499.ex.test", A)
    until(lambda: transferred(server.dns.port, key="xfr", secret=SECRET))
    assert holds.FINALIZER in cluster.get(main)["metadata"]["finalizers"]

    with ExitStack() as running:
        bind = peers.bind(tmp_path / "bind", bind_port, server.dns.port, ["ex.test"], "xfr", SECRET)
        running.callback(bind.kill)
        bind.answers("h499.ex.test", A)
        copy, serial = transferred(bind_port), server.serial()
        with ExitStack() as checking:
            for each in (server, bind):
                asked = ["ex.test", "h0.ex.test", "h250.ex.test", "h499.ex.test"]
                checking.enter_context(always_answers(each, asked, A))

            cluster.call("DELETE", collection_path(ENTRY, "proof") + "?labelSelector=bulk")
            hold = await_hold(cluster, main, holds.RECORDS_REMOVED, 500)["status"]["hold"]
            until(lambda: held_count(cluster, main) == 1000)
            until(lambda: len(held_changes(cluster, main)) <= 10)
            assert stack.snapshot.metric("kubedns_zone_held", hostedzone="proof/main") == 1
            assert "- h7.ex.test. 300 A 192.0.2.1\n" in approve(cluster, main, "--dry-run")
            assert (server.serial(), transferred(bind_port)) == (serial, copy)

            replace_leader(stack, wipe=True)
            cluster.serve(entry("later", namespace="proof", A=B))
            bind.answers("later.ex.test", B)
            assert cluster.get(main)["status"]["hold"] == hold
            until(lambda: A[0] in str(rest.get("/api/v1/zones/default/proof/main/h7.ex.test")))
            copy = transferred(bind_port)
            assert len(copy) == 1005

            # No controller manager runs here, so the test empties the namespace as that would.
            cluster.call("DELETE", "/api/v1/namespaces/proof")
            for kind in (ENTRY, ZONE, "Secret"):
                cluster.call("DELETE", collection_path(kind, "proof"))
            await_hold(cluster, main, holds.ZONE_DELETED, 502)
            until(lambda: held_count(cluster, main) == 1003)
            replace_leader(stack, wipe=True)
            until(lambda: stack.snapshot.metric("kubedns_versions_published_total"))
            cluster.reaches(main)
            assert (server.ask("later.ex.test").values, transferred(bind_port)) == (B, copy)

        assert "the zone is deleted, and is still served" in approve(cluster, main)
        until(lambda: cluster.read(Ref.of(main)) is None)
        until(lambda: server.ask("h0.ex.test").rcode == "REFUSED")
        assert (held_changes(cluster, main), transferred(bind_port)) == ([], copy)


def test_each_kind_of_hold(stack, cluster):
    """Each step goes on from the state that the one before it left."""
    stack.start()
    grants = [{"key": "upd"}]
    main = zone(domains=["ex.test", "b.test"], protection={"atLeast": 8, "delay": "2s"}, updates=grants)
    hosts = [entry(f"h{n}", A=A) for n in range(10)]
    cluster.apply(key_secret("upd", SECRET))
    cluster.serve(main, *hosts)
    await_hold(cluster, main, holds.NOTHING_HELD)
    assert "holds nothing" in approve(cluster, main)

    an_update_is_not_delayed_and_cannot_trip(stack, cluster, main)
    a_single_removal_goes_after_the_delay(stack, cluster, main, hosts)
    a_new_leader_holds_what_went_while_none_ran(stack, cluster, main, hosts)
    a_wiped_broker_and_missing_names_stop_the_zone(stack, cluster, main, hosts)
    a_domain_goes_only_with_approval(stack, cluster, main)
    removing_the_field_leaves_nothing_behind(stack, cluster, hosts)
    cluster.delete(key_secret("upd", ""))


def an_update_is_not_delayed_and_cannot_trip(stack, cluster, main):
    def send(*lines):
        update = message(*lines, key=dns.tsig.Key("upd", SECRET))
        return dns.rcode.to_text(exchange(stack.server, update.to_wire())[3] & 0xF)

    assert send(f"add u 60 A {A[0]}", "add @ 60 TXT kept") == "NOERROR"
    assert (send("delete u"), stack.server.ask("u.ex.test").rcode) == ("NOERROR", "NXDOMAIN")
    assert (send("delete @ TXT"), stack.server.ask("ex.test", "TXT").values) == ("REFUSED", ['"kept"'])
    until(lambda: "it would trip the brake" in cluster.warnings(main))


def a_single_removal_goes_after_the_delay(stack, cluster, main, hosts):
    cluster.delete(hosts[0])
    stack.server.answers("h0.ex.test", [])
    until(lambda: cluster.get(main)["status"]["names"] == 20)
    cluster.serve(hosts[0])
    until(lambda: cluster.get(main)["status"]["names"] == 22)


def a_new_leader_holds_what_went_while_none_ran(stack, cluster, main, hosts):
    with always_answers(stack.server, ["h0.ex.test", "h9.b.test"], A):
        replace_leader(stack, wipe=False, meanwhile=lambda: cluster.delete(*hosts))
        await_hold(cluster, main, holds.RECORDS_REMOVED, 20)
        until(lambda: held_count(cluster, main) == 20)
        warning = "warning: removed records are still served"
        until(lambda: warning in cluster.get(main)["status"].get("message", ""))
        overview = kubedns("status", f"--kubeconfig={cluster.plane.kubeconfig}")
        assert "(RecordsRemoved)" in overview and "its brake holds records" in overview
        cluster.serve(*hosts[5:])
        await_hold(cluster, main, holds.RECORDS_REMOVED, 10)
        until(lambda: held_count(cluster, main) == 10)
    approve(cluster, main)
    stack.server.answers("h0.ex.test", [])
    until(lambda: not held_changes(cluster, main))
    assert stack.snapshot.metric("kubedns_zone_held") == 0
    cluster.serve(*hosts)
    until(lambda: cluster.get(main)["status"]["names"] == 22)


def a_wiped_broker_and_missing_names_stop_the_zone(stack, cluster, main, hosts):
    serial = stack.server.serial()
    with always_answers(stack.server, ["h0.ex.test", "h9.b.test"], A):
        replace_leader(stack, wipe=True, meanwhile=lambda: cluster.delete(*hosts))
        await_hold(cluster, main, holds.NAMES_MISSING, 20)
        cluster.apply(*hosts[1:])
        await_hold(cluster, main, holds.NAMES_MISSING, 2)
        replace_leader(stack, wipe=False)
        cluster.reaches(hosts[9], "Pending")
        assert stack.server.serial() == serial
    assert "2 of 22 names are missing" in approve(cluster, main)
    stack.server.answers("h0.ex.test", [])
    cluster.serve(*hosts)


def a_domain_goes_only_with_approval(stack, cluster, main):
    cluster.apply(main | {"spec": main["spec"] | {"domainNames": ["ex.test"]}})
    await_hold(cluster, main, holds.DOMAIN_REMOVED, 11)
    assert stack.server.ask("h0.b.test").values == A
    approve(cluster, main)
    until(lambda: stack.server.ask("h0.b.test").rcode == "REFUSED")
    assert await_hold(cluster, main, holds.NOTHING_HELD)["status"]["names"] == 11


def removing_the_field_leaves_nothing_behind(stack, cluster, hosts):
    plain = zone()
    cluster.delete(*hosts)
    until(lambda: held_count(cluster, plain) == 10)
    cluster.serve(plain)
    stack.server.answers("h0.ex.test", [])
    until(lambda: not cluster.get(plain)["metadata"].get("finalizers"))
    obj = cluster.get(plain)
    assert not (held_changes(cluster, plain) or condition(obj, holds.HELD))
    assert not obj["status"].keys() & {"names", "hold"}


def test_nothing_is_published_while_a_hold_cannot_be_stored(stack, cluster):
    stack.add_watcher("--state-namespace=made-later")
    stack.add_snapshot("--state-namespace=made-later")
    server = stack.add_server()
    main, apex = zone(protection={}), entry("apex", "@", A=A)
    cluster.serve(main, apex)
    with always_answers(server, ["ex.test"], A):
        cluster.delete(apex)
        held = await_hold(cluster, main, holds.NOT_STORED, 1)
        assert "made-later" in condition(held, holds.HELD)["message"]
        www = entry("www", A=B)
        cluster.apply(www)
        cluster.reaches(www, "Pending")
        assert server.ask("www.ex.test").values == []
        cluster.call("POST", "/api/v1/namespaces", {"metadata": {"name": "made-later"}})
        cluster.reaches(www)
        await_hold(cluster, main, holds.RECORDS_REMOVED, 1)


def test_a_zone_of_dataplane_pods_says_that_it_is_not_protected(stack, cluster):
    stack.start()
    main = zone(protection={})
    cluster.serve(main)
    until(lambda: cluster.get(main)["metadata"].get("finalizers"))
    cluster.patch(main, {"status": {"workload": {"serverMode": "dataplane"}}}, "/status")
    assert "use bus" in cluster.reaches(main, "ProtectionRefused")["status"]["message"]
    until(lambda: not cluster.get(main)["metadata"].get("finalizers"))


@pytest.mark.parametrize(("flags", "protection"), [((), None), (("--protect",), {})])
def test_import_can_protect_the_zone(flags, protection, tmp_path):
    text = "$ORIGIN ex.test.\n@ 60 SOA ns ops 1 2 3 4 60\n@ 60 NS ns\nns 60 A 192.0.2.1\n"
    file = tmp_path / "ex.test.zone"
    file.write_text(text)
    main, *entries = yaml.safe_load_all(kubedns("import", str(file), *flags))
    assert main["spec"].get("protection") == protection
    assert entries and not any("protection" in each["spec"] for each in entries)
