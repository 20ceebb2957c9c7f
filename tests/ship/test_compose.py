"""The real docker-compose.yml, on stand-ins for its base images."""

import os

import pytest
import yaml
from testcontainers.compose import DockerCompose

from kubedns.local.ports import free_port
from tests.ship.commands import PATIENCE, ROOT, attempt, curl, dig, is_validated, patiently, run
from tests.support.objects import entry
from tests.support.pages import block

SERVICES = {
    "watcher",
    "snapshot",
    "nameserver",
    "deployer",
    "cname-provider",
    "entry-generator",
    "health-checker",
    "replicator",
    "restapi",
}


@pytest.fixture
def compose(images, monkeypatch, tmp_path):
    for name in ("DNS", "REST", "NATS", "API"):
        monkeypatch.setenv(f"{name}_PORT", str(free_port()))
    monkeypatch.setenv("COMPOSE_PROJECT_NAME", f"kubedns-test-{os.getpid()}")
    monkeypatch.setenv("KUBECONFIG_DIR", str(tmp_path / "made-by-compose"))
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "made-by-compose" / "kubeconfig"))
    monkeypatch.setenv("BUILDKIT_PROGRESS", "quiet")  # A build's steps would bury the cause of a failure.
    monkeypatch.setenv("KUBEDNS_RESOLVERS", "127.0.0.1")  # A signed zone's parent must not be asked.
    monkeypatch.setenv("KUBECACHEDIR", str(tmp_path / "cache"))
    yield DockerCompose(ROOT)
    # This is shown if the test fails. The states come last, where a shortened log still has them.
    print(attempt("docker", "compose", "logs", "--tail=10").stdout)
    print(attempt("docker", "compose", "ps", "--all", "--format=table {{.Service}}\t{{.Status}}").stdout)
    run("docker", "compose", "down", "--volumes", "--rmi=local", "--timeout=0")


def addresses(name, *options):
    return dig("127.0.0.1", name, "-p", os.environ["DNS_PORT"], *options)


def add_entry(name, address):
    manifest = yaml.safe_dump(entry(name, zone="example-org", A=[address]))
    run("kubectl", "apply", "-f", "-", stdin=manifest)


def await_ready():
    run("kubectl", "wait", "--for=condition=Ready", "dns", "--all", f"--timeout={PATIENCE}s")


def assert_kubectl_is_warned():
    bad = yaml.safe_dump(entry("bad", zone="example-org", A=["192.0.2"]))
    told = attempt("kubectl", "apply", "--dry-run=server", "-f", "-", stdin=bad).stderr
    assert told.startswith("Warning: CoreDNSEntry bad: spec.A[0]")


def test_a_record_goes_from_kubectl_to_dig_and_rest_and_outlasts_down(compose):
    compose.start()
    containers = compose.get_containers()
    expected = dict.fromkeys(SERVICES | {"nats", "etcd", "kube-apiserver"}, "healthy")
    assert {each.Service: each.Health for each in containers} == expected
    published = {
        (each.Service, port.URL) for each in containers for port in each.Publishers if port.PublishedPort
    }
    assert published == {(name, "127.0.0.1") for name in ("nameserver", "restapi", "nats", "kube-apiserver")}
    await_ready()
    assert addresses("www.example.org") == ["192.0.2.10"]
    page = block("docs/start/local.md", "kubectl get dns").partition("/kubeconfig\n")[2]  # after the start
    page = page.replace(" 1053 ", " $DNS_PORT ").replace(":8085/", ":$REST_PORT/")
    printed = run("env", "no_proxy=*", "bash", "-ec", page)
    assert "\tA\t192.0.2.10" in printed and '"A":["192.0.2.10"]' in printed

    add_entry("shop", "192.0.2.80")
    run("kubectl", "delete", "corednsentry", "blog")
    await_ready()
    assert addresses("shop.example.org") == addresses("shop.example.org", "+tcp") == ["192.0.2.80"]
    url = f"http://127.0.0.1:{os.environ['REST_PORT']}/api/v1/zones/default/default/example-org/shop.example.org"
    patiently(lambda: curl(url)[1]["infos"][0]["records"] == [{"A": ["192.0.2.80"]}])

    assert_kubectl_is_warned()

    run("kubectl", "patch", "hostedzone", "example-org", "--type=merge", "-p", '{"spec": {"dnssec": {}}}')
    (dnskey,) = patiently(lambda: addresses("example.org", "DNSKEY"))

    run("docker", "compose", "down")
    assert addresses("shop.example.org") == []
    compose.start()
    assert addresses("shop.example.org") == ["192.0.2.80"]
    assert_kubectl_is_warned()
    entries = run("kubectl", "get", "corednsentries", "-o", "jsonpath={.items[*].metadata.name}").split()
    assert "shop" in entries
    assert "blog" not in entries
    add_entry("new", "192.0.2.81")
    patiently(lambda: addresses("new.example.org"))
    assert is_validated("127.0.0.1", dnskey, "new.example.org", "-p", os.environ["DNS_PORT"])
