"""Fleets of two real API servers, under KCP's URLs or in a folder of kubeconfigs."""

import asyncio
import base64
import shutil

import pytest
import yaml
from click.testing import CliRunner

from kubedns.main import main
from kubedns_common.api.generated import unique_name
from kubedns_common.api.keys import DEFAULT_STATE_NAMESPACE
from kubedns_common.kube.folder import FolderFleet
from kubedns_common.kube.resources import Ref
from kubedns_common.service.signing_keys.store import KeyAddress
from tests.support import node, objects
from tests.support.checker import always_answers
from tests.support.cluster import Cluster
from tests.support.kcp import EXPORT, Kcp
from tests.support.proxy import Proxy
from tests.support.stack import paused
from tests.support.waiting import until

A, B = ["192.0.2.1"], ["192.0.2.2"]


@pytest.fixture
def members(third, rig):
    members = {"one": rig.other, "two": Cluster(third)}
    yield members
    rig.kill_services()
    members["two"].clear()


@pytest.fixture
def kcp(rig, members):
    kcp = Kcp(
        rig.dataplane.plane, {"alpha": {"one": members["one"].plane}, "beta": {"two": members["two"].plane}}
    )
    yield kcp
    rig.kill_services()
    kcp.close()


def fleet_flags(rig, kcp, role):
    return [
        f"--{role}-kubeconfig={kcp.kubeconfig(rig.directory / 'kcp')}",
        f"--{role}-kubeconfig-endpointslice={EXPORT}",
        f"--{role}-kubeconfig-identity=prod",
    ]


def fill(rig, members):
    """Give each member a zone and an entry, under the same object names."""
    for (name, member), values in zip(members.items(), (A, B), strict=True):
        member.apply(rig.zone(domains=f"{name}.test"), rig.entry("web", A=values))


def restart(*services):
    for service in services:
        service.kill()
    for service in services:
        service.start()


def look_up(rig, rest, cluster, name):
    return rest.get(f"/api/v1/zones/{cluster}/{rig.namespace}/main/web.{name}.test")


def test_a_kcp_source_whose_shards_and_members_come_and_go(rig, members, kcp):
    flags = fleet_flags(rig, kcp, "source")
    watcher, replicator = rig.add_watcher(*flags), rig.add_replicator(*flags)
    rig.add_snapshot()
    server, rest = rig.add_server(), rig.add_restapi("--cluster-id=prod")
    fill(rig, members)

    each_member_is_replicated_once_its_shard_is_published(rig, members, kcp, server)
    rest_tells_the_members_apart(rig, rest)
    with always_answers(server, ["web.two.test"], B, "two.test"):
        a_shard_is_away_while_all_memory_of_it_is_lost(rig, members, kcp, watcher, replicator, rest)
        an_invalid_export_drops_no_shard(rig, members, kcp, watcher)
        a_member_stays_while_one_binding_is_left(rig, members, kcp)
    a_member_goes_with_its_last_binding_and_comes_back(rig, kcp, server, rest)
    a_shard_that_left_while_we_were_down_is_dropped(rig, kcp, server, watcher, replicator)


def each_member_is_replicated_once_its_shard_is_published(rig, members, kcp, server):
    one, two = members.values()
    kcp.publish("alpha")
    for name in members:
        kcp.bind(name)
    web = rig.entry("web", A=A)
    one.reaches(web)
    assert "status" not in two.get(web)
    kcp.publish("alpha", "beta")
    two.reaches(web)
    assert [server.ask(f"web.{name}.test").values for name in members] == [A, B]
    assert {obj["metadata"]["namespace"] for obj in rig.dataplane.all()} == {
        unique_name([rig.namespace], f"prod#{name}", 63, "replica") for name in members
    }
    assert not any("kcp.io" in str(obj) for obj in rig.dataplane.all())
    assert set(rig.stored("OBJECTS", f"prod.*._._.{rig.namespace}.main.CoreDNSEntry.web")) == {
        f"kubedns.v1.objects.prod.{name}._._.{rig.namespace}.main.CoreDNSEntry.web" for name in members
    }
    assert f"PATCH /services/apiexport/beta/{EXPORT}/clusters/two/apis/" in "\n".join(kcp.requests)


def rest_tells_the_members_apart(rig, rest):
    until(lambda: B[0] in str(look_up(rig, rest, "prod%23two", "two")))
    assert look_up(rig, rest, "source%23one", "one")[0] == 200
    assert look_up(rig, rest, "prod%23one", "two")[0] == 400
    assert look_up(rig, rest, "prod", "one")[0] == 404


def a_shard_is_away_while_all_memory_of_it_is_lost(rig, members, kcp, watcher, replicator, rest):
    one, two = members.values()
    kcp.down.add("beta")
    kcp.cut()
    rig.wipe_broker()
    rig.broker.start()
    restart(watcher, replicator, rest)
    one.serve(rig.entry("new", A=A))
    until(lambda: look_up(rig, rest, "prod%23one", "one")[0] == 200)
    assert look_up(rig, rest, "prod%23two", "two")[0] == 503
    kcp.down.clear()
    two.serve(rig.entry("new", A=B))


def an_invalid_export_drops_no_shard(rig, members, kcp, watcher):
    one, two = members.values()
    kcp.publish(valid=False)
    until(lambda: "not valid" in watcher.log_file.read_text())
    two.serve(rig.entry("newer", A=B))

    kcp.publish()  # it is valid again before the shards have put their URLs back
    kcp.publish("alpha")
    one.serve(rig.entry("new", A=B))
    two.serve(rig.entry("newer", A=A))


def a_member_stays_while_one_binding_is_left(rig, members, kcp):
    kcp.publish("alpha", "beta")
    kcp.bind("two", "second")
    kcp.unbind("two")
    members["two"].serve(rig.entry("newest", A=B))


def a_member_goes_with_its_last_binding_and_comes_back(rig, kcp, server, rest):
    kcp.unbind("two", "second")
    until(lambda: len(rig.dataplane.all()) == 3)
    until(lambda: look_up(rig, rest, "prod%23two", "two")[0] == 404)
    kcp.bind("two")
    server.answers("newest.two.test", B, timeout=60)


def a_shard_that_left_while_we_were_down_is_dropped(rig, kcp, server, watcher, replicator):
    for service in (watcher, replicator):
        service.stop()
    kcp.publish("beta")
    restart(watcher, replicator)
    until(lambda: server.ask("web.one.test").rcode == "REFUSED" and len(rig.dataplane.all()) == 5)


def a_member_gets_its_own_name_server(rig, name, member, values):
    """Return the Ref of its Service."""
    identity = f"prod#{name}"
    ref = Ref("Deployment", unique_name([rig.namespace], identity, 63), unique_name(["main"], identity, 253))
    deployment = until(lambda: rig.runtime.read(ref))
    assert deployment["metadata"]["annotations"]["cross-cluster.io/owner-id"].startswith(f"{identity}/")
    rig.run_pod_of(deployment, name).wait().answers("web.ex.test", values)
    rig.report_pods_until(lambda: rig.runtime.read(ref)["status"].get("readyReplicas"), ref.namespace)
    member.reaches(rig.entry("web"))
    service = ref._replace(kind="Service")
    node.report_balancer(rig.runtime, service, {"ip": "192.0.2.53"})
    until(lambda: f"main.{rig.namespace}.{name}.cloud.test" in str(rig.runtime.read(service)))
    return service


@pytest.mark.parametrize("mode", ["bus", "dataplane"])
def test_a_kcp_dataplane_gives_each_member_its_own_name_servers(rig, members, kcp, mode):
    kcp.shards = {"alpha": kcp.shards["alpha"] | kcp.shards["beta"]}
    kcp.publish("alpha")
    for name in members:
        kcp.bind(name)
    flags = fleet_flags(rig, kcp, "dataplane")
    rig.add_watcher(*flags)
    rig.add_snapshot(*flags, "--placement=dedicated")
    rig.add_deployer(*flags, f"--runtime-kubeconfig={rig.kubeconfig}", f"--server-mode={mode}")
    rig.add_provider(
        *flags, f"--runtime-kubeconfig={rig.kubeconfig}", "--dns-mode=gardener", "--dns-domain=cloud.test"
    )
    # Only `one` has a controller manager, to issue tokens.
    served = {"one": A, "two": B} if mode == "bus" else {"one": A}
    for name, values in served.items():
        members[name].apply(rig.zone(), rig.entry("web", A=values))
    services = {}
    for name, values in served.items():
        services[name] = a_member_gets_its_own_name_server(rig, name, members[name], values)
    if mode == "dataplane":
        secret = rig.runtime.read(Ref("Secret", services["one"].namespace, "dns-service"))
        (cluster,) = yaml.safe_load(base64.b64decode(secret["data"]["kubeconfig"]))["clusters"]
        assert cluster["cluster"]["server"] == f"{kcp.url}/clusters/one"
        role = members["one"].read(Ref("Role", rig.namespace, "dns-service"))
        assert role["metadata"]["labels"]["provider"] == "dns"

    members["one"].delete(rig.zone())
    until(lambda: not members["one"].read(Ref.of(rig.zone())))
    assert not rig.runtime.read(services["one"])
    if "two" in services:
        assert rig.runtime.read(services["two"])
    kcp.unbind("two")
    until(lambda: not rig.generated())


def test_a_members_zone_is_signed_with_keys_in_the_providers_workspace(rig, members, kcp):
    kcp.publish("alpha")
    kcp.bind("one")
    flags = fleet_flags(rig, kcp, "dataplane")
    server = rig.add_server("--cluster-id=prod")
    rig.add_watcher(*flags)
    rig.add_snapshot(*flags, f"--resolvers={server.dns}")
    served, _ = members["one"].serve(rig.zone(dnssec={}), rig.entry("web", A=A))
    assert served["status"]["dnssec"]["domains"][0]["step"] == "Starting"
    assert server.ask("ex.test", "DNSKEY").values
    secret = Ref("Secret", DEFAULT_STATE_NAMESPACE, KeyAddress("prod", "one", rig.namespace, "ex.test.").name)
    assert rig.dataplane.read(secret)
    assert members["one"].read(secret) is None
    where = f"--kubeconfig={rig.dataplane.plane.kubeconfig}", "--cluster-id=prod", "--member=one"
    backup = rig.directory / "backup.json"
    done = CliRunner().invoke(
        main, ["dnssec", "backup", *where, f"--member-kubeconfig={rig.other.plane.kubeconfig}", f"-o{backup}"]
    )
    assert done.exit_code == 0, done.output
    assert '"ex.test."' in backup.read_text()


def test_a_folder_of_kubeconfigs_as_the_source(rig, members):
    folder = rig.directory / "fleet"
    folder.mkdir()
    (folder / "Not a member.txt").write_text("")
    flags = [f"--source-kubeconfig={folder}"]
    watcher, replicator = rig.add_watcher(*flags), rig.add_replicator(*flags)
    rig.add_snapshot()
    server = rig.add_server()
    fill(rig, members)
    replicator.wait()
    shutil.copy(members["one"].plane.kubeconfig, folder / "one.yaml")
    shutil.copy(members["two"].plane.kubeconfig, folder / "two")
    for member in members.values():
        member.reaches(rig.entry("web"))
    assert [server.ask(f"web.{name}.test").values for name in members] == [A, B]
    assert "'Not a member.txt' is skipped" in watcher.log_file.read_text()

    with always_answers(server, ["web.two.test"], B, "two.test"):
        (folder / "two").write_text("half a file")
        until(lambda: "not a valid kubeconfig" in watcher.log_file.read_text())
        missed = rig.entry("missed", A=B)
        members["two"].apply(missed)
        members["one"].serve(rig.entry("new", A=A))
        away = folder.with_name("away")
        folder.rename(away)
        until(lambda: "its members stay" in replicator.log_file.read_text())
        shutil.copy(members["two"].plane.kubeconfig, away / "two")
        away.rename(folder)
        members["two"].reaches(missed)
        (folder / "one.yaml").unlink()
        until(lambda: server.ask("web.one.test").rcode == "REFUSED" and len(rig.dataplane.all()) == 3)


def test_a_silent_member_keeps_only_one_request_waiting(rig, tmp_path):
    folder = tmp_path / "fleet"
    folder.mkdir()
    proxy = Proxy(rig.other.plane)
    rig.other.kubeconfig(folder / "one", server=proxy.url)

    async def scenario():
        async with FolderFleet(folder, None, None) as fleet:
            while not fleet.roll():
                await asyncio.sleep(0.01)

            async def burst(timeout):
                asked = (fleet.request("GET", "/clusters/one/version", timeout=timeout) for _ in range(8))
                return await asyncio.gather(*asked, return_exceptions=True)

            proxy.silent = True
            for expected_timeouts in (8, 1, 1):
                replies = await burst(0.2)
                assert sum("no answer in time" in str(each) for each in replies) == expected_timeouts
            proxy.silent = False
            await burst(30)
            assert all("gitVersion" in each for each in await burst(30))

    asyncio.run(scenario())
    proxy.close()


def test_a_pool_keeps_the_zones_of_a_member_that_is_out_of_reach(rig, members):
    folder = rig.directory / "fleet"
    folder.mkdir()
    proxy = Proxy(members["two"].plane)
    shutil.copy(members["one"].plane.kubeconfig, folder / "one")
    members["two"].kubeconfig(folder / "two", server=proxy.url)
    flags = [f"--dataplane-kubeconfig={folder}"]
    watcher, snapshot = rig.add_watcher(*flags), rig.add_snapshot(*flags)
    server = rig.add_server("--cluster-id=dataplane")
    fill(rig, members)
    for member in members.values():
        member.reaches(rig.entry("web"))
    rival = objects.zone("rival", "one.test", rig.namespace)
    members["two"].apply(rival)
    assert "another namespace" in members["two"].reaches(rival, "DomainConflict")["status"]["message"]

    with always_answers(server, ["web.two.test"], B, "two.test"):
        proxy.fail = lambda request: 503
        proxy.cut()
        restart(watcher, snapshot)
        members["one"].serve(rig.entry("new", A=A))
        rig.wipe_broker()
        rig.broker.start()
        restart(watcher, snapshot)
        until(lambda: snapshot.log_file.read_text().count("leading") == 3)
        late = rig.entry("late", A=A)
        members["one"].apply(late)
        members["one"].reaches(late, "Pending")
        proxy.fail = lambda request: None
        members["one"].reaches(late)

    def since_leading():
        return snapshot.log_file.read_text().rpartition("leading")[2]

    proxy.fail = lambda request: 503
    proxy.cut()
    with paused(server):  # its first report comes late
        rig.wipe_broker()
        rig.broker.start()
        restart(watcher, snapshot)
        until(lambda: snapshot.log_file.read_text().count("leading") == 4)  # the log has the earlier runs too
        last = rig.entry("last", A=A)
        members["one"].apply(last)
        until(lambda: "waiting for what the pool serves" in since_leading())
    with always_answers(server, ["web.two.test"], B, "two.test"):
        until(lambda: "out of reach" in since_leading())
        proxy.fail = lambda request: None
        members["one"].reaches(last)
    proxy.close()
