"""Ordinary slips, with a real API server: a typo in an entry, a deleted zone, and outdated CRDs."""

import copy

import pytest

from kubedns_common.api.crds import crds
from kubedns_common.api.keys import ENTRY
from kubedns_common.kube.resources import Ref
from tests.support.checker import always_answers
from tests.support.objects import entry, records, zone
from tests.support.waiting import until

A, B = ["192.0.2.1"], ["192.0.2.2"]


@pytest.fixture
def stack(running, cluster):
    """The file's shared services. After each test it waits until they have dropped the zone."""
    yield running
    print(running.logs())
    assert "Traceback" not in running.logs()
    cluster.clear()
    until(lambda: running.server.ask("ex.test").rcode == "REFUSED")


def test_a_typo_takes_no_record_away_even_across_a_restart_with_a_wiped_broker(stack, cluster):
    apex = entry("apex", "@", A=A, TXT=["v=spf1 mx -all"], records=records(MX="10 mx.other.test."))
    cluster.serve(zone(), apex, entry("www", A=A))
    serial = stack.server.serial()
    shown = [{"A": A}, {"TXT": ["v=spf1 mx -all"]}, {"MX": ["10 mx.other.test."]}]

    with always_answers(stack.server, ["ex.test", "www.ex.test"], A):
        cluster.patch(
            apex, {"spec": {"A": B, "records": records(MX=["10 mx.other.test.", "mx2.other.test."])}}
        )
        cluster.apply(entry("www", zone="mian", A=B))
        for obj in (apex, entry("www")):
            status = cluster.reaches(obj, "ConfigurationInvalid")["status"]
            assert status["state"] == "Invalid"
            assert status["message"].endswith("the last valid spec, of generation 1, stays in service")

        stack.restart_with_empty_broker(stack.watcher, stack.snapshot, stack.restapi)
        newcomer = stack.add_server().wait()
        assert (newcomer.ask("ex.test", "MX").values, newcomer.serial()) == (["10 mx.other.test."], serial)
        assert newcomer.ask("www.ex.test").values == A
        until(lambda: stack.restapi.rest_records("ex.test") == shown)
        newcomer.stop()

    cluster.delete(entry("www"))
    stack.server.answers("www.ex.test", [])


def test_a_domain_that_passed_to_a_waiting_zone_comes_back_to_its_owner(stack, cluster):
    cluster.request("POST", "/api/v1/namespaces", Ref("Namespace", "", "team").manifest())
    waiting = zone(namespace="team")
    cluster.serve(zone(), entry("www", A=A))
    cluster.apply(waiting)
    cluster.reaches(waiting, "DomainConflict")
    cluster.delete(zone())
    (contested,) = cluster.reaches(waiting)["status"]["contested"]
    assert contested["domain"] == "ex.test." and contested["until"]

    stack.snapshot.stop()
    stack.snapshot.start()
    cluster.serve(zone())
    cluster.reaches(waiting, "DomainConflict")
    stack.server.answers("www.ex.test", A)
    until(lambda: stack.restapi.rest_records("www.ex.test") == [{"A": A}])


def test_a_crd_without_the_newest_status_fields_stops_no_status(stack, cluster):
    current = next(each for each in crds() if each["spec"]["names"]["kind"] == ENTRY)
    earlier = copy.deepcopy(current)
    fields = earlier["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["status"]["properties"]
    del fields["acceptedSpec"], fields["acceptedGeneration"]
    path = Ref("CustomResourceDefinition", "", current["metadata"]["name"]).path
    cluster.serve(zone())
    numbers = iter(range(1000))

    def has_accepted_spec():
        (found,) = cluster.serve(entry(f"e{next(numbers)}", A=A))
        return "acceptedSpec" in found["status"]

    cluster.call("PATCH", path, {"spec": earlier["spec"]}, "application/merge-patch+json")
    try:
        until(lambda: not has_accepted_spec())
        assert "lacks status.accepted" in stack.snapshot.log_file.read_text()
    finally:
        cluster.call("PATCH", path, {"spec": current["spec"]}, "application/merge-patch+json")
        stack.snapshot.stop()
        stack.snapshot.start()
        until(has_accepted_spec)
