"""Every process that compiles takes the quota, so all refuse the same objects."""

import pytest
import yaml

from kubedns_common.api.keys import DEFAULT_STATE_NAMESPACE
from kubedns_common.kube.resources import collection_path
from tests.support.objects import entry, grant, granted, zone
from tests.support.stack import Service, loopback
from tests.support.waiting import until

A = ["192.0.2.1"]
QUOTA = "--namespace-quota=16Ki"  # It has room for one entry of ten names.


def ten_names(name):
    return entry(name, [f"{name}{n}" for n in range(10)], A=A)


def test_the_leader_rest_and_a_pod_refuse_the_same_entry_until_there_is_room(stack, cluster, tmp_path):
    stack.add_watcher()
    stack.add_snapshot(QUOTA)
    server, rest = stack.add_server(), stack.add_restapi(QUOTA)
    arguments = ["serve", "--zone=default/main", f"--kubeconfig={stack.kubeconfig}", "--no-rest", QUOTA]
    pod = Service("pod", arguments, tmp_path, dns=True)
    stack.services.append(pod)

    def in_rest(name):
        status, found = rest.get(f"/api/v1/zones/default/default/main/{name}.ex.test")
        return status == 200 and A[0] in str(found)

    cluster.serve(zone(), ten_names("first"))
    cluster.apply(ten_names("second"))
    refused = cluster.reaches(ten_names("second"), "ConfigurationInvalid")
    assert "would exceed its quota of 16Ki" in refused["status"]["message"]

    # Whoever has this later entry has compiled the refused one.
    cluster.serve(entry("later", A=A))
    until(lambda: in_rest("later"))
    assert in_rest("first0") and not in_rest("second0")
    for each in (server, pod):
        each.wait().answers("later.ex.test", A)
        assert each.ask("second0.ex.test").rcode == "NXDOMAIN"

    cluster.delete(ten_names("first"))
    until(lambda: in_rest("second0"))
    for each in (server, pod):
        each.answers("second0.ex.test", A)


@pytest.fixture
def stored_keys(cluster):
    """Remove the signing keys afterwards, since the next test's zone has the same name."""
    yield
    cluster.request("DELETE", collection_path("Secret", DEFAULT_STATE_NAMESPACE))


def test_the_leader_and_a_server_of_files_sign_what_grantees_have_paid_for(
    stored_keys, stack, cluster, tmp_path
):
    """Each team keeps to its quota. With their signatures, their records would not fit into the owner's."""
    shared, teams = zone(dnssec={}, grants=[grant("*")]), [f"paying{n}" for n in range(8)]
    of_teams = [
        granted("ten", [f"{team}-{n}" for n in range(10)], team, "default/main", A=A) for team in teams
    ]
    file = tmp_path / "zones.yaml"
    file.write_text(yaml.safe_dump_all([shared, *of_teams]))
    arguments = [
        "serve",
        file,
        f"--key-dir={tmp_path / 'keys'}",
        "--no-rest",
        QUOTA,
        f"--resolvers={loopback()}",
    ]
    of_files = Service("files", arguments, tmp_path, dns=True)
    stack.services.append(of_files)
    stack.add_watcher()
    stack.add_snapshot(QUOTA, f"--resolvers={loopback()}")
    server = stack.add_server()
    cluster.serve(shared, *of_teams)
    for each in (server, of_files):
        for team in teams:
            each.wait().answers(f"{team}-9.ex.test", A)
        assert each.ask("ex.test", "DNSKEY").values
