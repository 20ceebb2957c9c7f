"""Replacing DNS pods loses no query. scripts/test-e2e runs this with no other test beside it.

The rollouts mostly wait, so one test installs three releases and then replaces the pods of all of them.
"""

from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from typing import NamedTuple

import pytest

from kubedns_common.kube.resources import Ref
from tests.ship.clients import CLIENTS
from tests.ship.clusters import await_answer, runtime
from tests.ship.commands import PATIENCE, ROOT, attempt, dig, patiently
from tests.ship.load import queries
from tests.support.objects import condition, entry
from tests.support.pages import adapted, commands

RELEASED_CHART = ROOT / "tests/ship/released-chart.tgz"  # git archive --prefix=kubedns/ 1713044:deploy/chart
UPGRADED = {"shards": [{"runtime": "upgraded"}, {"class": "pool", "placement": "shared"}]}
COOKIE_KEYS = "get", "secret", "upgraded-cookies", "-n", "upgraded", "-o", "jsonpath={.data.keys}"


class Served(NamedTuple):
    """Two DNS pods behind a Service, which answer for www in a zone `main`."""

    service: Ref
    address: str
    tenant: str
    domain: str

    @property
    def deployment(self):
        return f"deployment/{self.service.name}", "-n", self.service.namespace


def follow_the_readme(main, tenant, runtime_name):
    """Run the README's commands that come after the installation, and return what they serve."""
    script = "\0".join(commands("README.md", "helm install")[2:])
    ours = {"kubectl ": f"kubectl -n {tenant} ", "spec: {": f"spec: {{runtime: {runtime_name}, "}
    apply, *waits, ask, show = adapted(script, ours).split("\0")
    main.follow(apply)
    root = Ref("HostedZone", tenant, "main").manifest()
    with ThreadPoolExecutor() as pool:
        waited = pool.submit(main.follow, "\n".join(waits))
        patiently(lambda: condition(main.get(Ref.of(root).path), "Nameserver"))  # a cloud is slower than that
        service = main.workload_of(root)
        address = main.balance(service)
        waited.result()
    assert main.follow(show) == f'["example.org. IN NS ns1.example.org.","ns1.example.org. IN A {address}"]'
    # No status tells when kube-proxy has its rules.
    patiently(lambda: "\tSOA\tns1.example.org. ops.example.org." in attempt(*main.shell(ask)).stdout)
    await_answer(address, "ns1.example.org", [address])
    main.apply(entry("main-www", "www", namespace=tenant, A=["192.0.2.80"]))
    return Served(service, address, tenant, "example.org")


def install_with_defaults(main):
    main.helm(commands("README.md", "helm install")[1], "bus", {"shardDefaults": {"runtime": "bus"}})
    main.add_namespace("bus-tenant")
    return follow_the_readme(main, "bus-tenant", "bus")


def install_without_drain_time(main):
    """These pods stay only because queries still come. They also run under ids that no image knows."""
    main.add_openshift_namespace("dataplane")
    main.add_openshift_namespace("dataplane-tenant")
    main.install("dataplane", "openshift", runtime("dataplane", serverMode="dataplane"))
    return follow_the_readme(main, "dataplane-tenant", "dataplane")


def install_released_chart(main):
    """Return a zone that has its own pods, and one in a pool."""
    main.add_namespace("upgraded")
    # The programs under test need rights that the released chart does not grant.
    lent = "--clusterrole=cluster-admin", "--group=system:serviceaccounts:upgraded"
    main.kubectl("create", "clusterrolebinding", "lent", *lent)
    # Its pool leaves after a fixed time, for which 10 s are too few on a machine that stalls.
    old = {"image": {"tag": "released"}, "services": {"serve": {"extraArgs": ["--drain-seconds=25"]}}}
    main.helm(f"helm install kubedns {RELEASED_CHART} -n dns-system --skip-crds", "upgraded", UPGRADED | old)
    main.add_namespace("own-tenant")
    main.add_namespace("pool-tenant")
    root, _ = main.publish("own-tenant", runtime="upgraded")
    main.publish("pool-tenant", class_="pool")
    own, pool = main.workload_of(root), Ref("Service", "upgraded", "upgraded-serve-pool")
    return (
        Served(own, main.balance(own), "own-tenant", "main.test"),
        Served(pool, main.balance(pool), "pool-tenant", "main.test"),
    )


def dns_pods(main, served):
    pods = [pod["metadata"] for pod in main.items("pods", served.service.namespace)]
    return {pod["uid"] for pod in pods if pod["labels"].get("app") == served.service.name}


def await_rollout(main, served):
    main.kubectl("rollout", "status", *served.deployment, f"--timeout={2 * PATIENCE}s")


def await_replaced(main, served, old_pods):
    # Until there is a new pod, the Deployment may still be the old one, whose rollout is complete.
    patiently(lambda: dns_pods(main, served) - old_pods)
    await_rollout(main, served)
    patiently(lambda: not dns_pods(main, served) & old_pods)


def identities(main, *namespaces):
    """Return what a Service loses if it is made anew, by its name."""
    return {
        service["metadata"]["name"]: (
            service["metadata"]["uid"],
            service["spec"]["clusterIP"],
            [port["nodePort"] for port in service["spec"]["ports"] if "nodePort" in port],
            service["status"]["loadBalancer"],
        )
        for namespace in namespaces
        for service in main.items("services", namespace)
    }


@pytest.mark.timeout(900)
def test_restarts_and_an_upgrade_from_the_released_chart_lose_no_query_and_no_address(main):
    installs = install_with_defaults, install_without_drain_time, install_released_chart
    with ThreadPoolExecutor() as threads:
        bus, dataplane, (own, pool) = threads.map(lambda install: install(main), installs)
    everything = bus, dataplane, own, pool
    for served in everything:
        await_rollout(main, served)
        main.await_ready(Ref("CoreDNSEntry", served.tenant, "main-www").manifest())
        await_answer(served.address, f"www.{served.domain}")
    old_pods = {served: dns_pods(main, served) for served in everything}
    assert [len(pods) for pods in old_pods.values()] == [2, 2, 2, 2]
    services = identities(main, "upgraded", own.tenant)
    cookie_keys = main.kubectl(*COOKIE_KEYS)
    assert {own.service.name, pool.service.name} < set(services)

    with queries({served.address: f"www.{served.domain}" for served in everything}) as outcomes:
        # This one replaces its first pod only after 25 s, when the upgrade has started its own.
        main.kubectl("rollout", "restart", *bus.deployment)
        sooner = {"shardDefaults": {"minReadySeconds": 5}}
        main.upgrade("upgraded", "single-cluster", UPGRADED | sooner, version("kubedns"))
        main.kubectl("delete", "clusterrolebinding", "lent")
        main.await_pods("upgraded")
        main.kubectl("rollout", "restart", *dataplane.deployment)
        added = {each: entry("meanwhile", namespace=each.tenant, A=["192.0.2.81"]) for each in everything}
        main.apply(*added.values())
        for served in everything:
            await_replaced(main, served, old_pods[served])

    for served in everything:
        seen = {kind: list(counts) for kind, counts in outcomes[served.address].items()}
        assert seen == {kind: ["192.0.2.80"] for kind in CLIENTS}, served
        events = main.items("events", served.service.namespace)
        assert [event["message"] for event in events if event["reason"] == "FailedPreStopHook"] == []
        main.await_ready(added[served])
        assert dig(served.address, f"meanwhile.{served.domain}", "+time=30") == ["192.0.2.81"]
    assert services.items() <= identities(main, "upgraded", own.tenant).items()
    assert cookie_keys and main.kubectl(*COOKIE_KEYS) == cookie_keys
    main.assert_random_user("dataplane")
    main.assert_random_user(dataplane.tenant)

    for served in (bus, dataplane):
        assert_a_deleted_zone_leaves_nothing(main, served.tenant)


def assert_a_deleted_zone_leaves_nothing(main, tenant):
    assert "is forbidden" not in main.logs(tenant)
    main.kubectl("delete", "hostedzone", "main", "-n", tenant, f"--timeout={PATIENCE}s")
    main.kubectl("delete", "pods", "--all", "-n", tenant, "--force")  # they drain, without their rights
    assert main.kubectl("get", "deployments,services,secrets,roles", "-n", tenant, "-o", "name") == ""
