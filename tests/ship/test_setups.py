"""The chart on a real node, by the docs' commands. Tests share the cluster, so each has its own runtime."""

import itertools
import json
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from importlib.metadata import version

import pytest
import yaml

from kubedns.local.pki import Pki
from kubedns.local.ports import free_port
from kubedns_common.kube.resources import Ref
from kubedns_common.service.address import Address
from tests.ship import registry
from tests.ship.clusters import await_answer, runtime
from tests.ship.commands import INSTALL, PATIENCE, SETUPS, attempt, curl, dig, is_validated, patiently, run
from tests.support.objects import dns_record, dns_zone, entry, zone
from tests.support.pages import adapted, commands, inline

SECURITY = "docs/guides/security.md"
RELEASING, SECONDARIES = "docs/internals/releasing.md", "docs/guides/secondaries.md"
NO_RESOLVER = {"resolvers": ["127.0.0.1"]}  # The parent of a signed zone is sought only in the pod itself.


def status(cluster, obj):
    return cluster.get(Ref.of(obj).path).get("status", {})


def await_served(dataplane, main, root, www):
    """Wait until the zone's own pods answer, and return their address."""
    address = main.balance(dataplane.workload_of(root))
    dataplane.await_ready(www)
    await_answer(address, f"www.{root['spec']['domainNames'][0]}")
    return address


def await_signed(address, name):
    (dnskey,) = patiently(lambda: dig(address, name.partition(".")[2], "DNSKEY"))
    patiently(lambda: is_validated(address, dnskey, name))


def rest_address(main, namespace, name):
    return f"{main.get(Ref('Service', namespace, name).path)['spec']['clusterIP']}:8085"


def add_account(cluster, namespace, name, role):
    *lines, _ = commands(SECURITY, "create token")
    cluster.follow(adapted("\n".join(lines), {"kubedns-viewer": role, "viewer": name, "shop": namespace}))


def await_lookup(cluster, address, namespace, role):
    add_account(cluster, namespace, "viewer", role)
    ours = {"127.0.0.1:8085": address, "shop.example": "main.test", "shop": namespace}
    line = adapted(commands(SECURITY, "create token")[-1], ours)

    def records():
        body = json.loads(attempt(*cluster.shell(f"{line} --max-time 10")).stdout or "{}")
        return body.get("infos") and body["infos"][0]["records"]

    assert patiently(records) == [{"A": ["192.0.2.80"]}]


def install_in_both(main, remote, setup, release, values):
    script = "\n".join(commands(INSTALL, f"{setup}.yaml"))
    other = {"multi-cluster": "D", "replication": "S"}[setup]
    files = {f"kubeconfig {other}": remote.kubeconfig, "kubeconfig R": main.kubeconfig}
    ours = {old: f"kubeconfig {file}" for old, file in files.items()} | {"=kubedns-": f"={release}-"}
    there, here, connect = adapted(script, ours).splitlines()
    remote.helm(there, release, values)
    main.helm(here, release, values)
    main.follow(f"{connect} --namespace={release}")


def assert_a_new_key_allows_transfers(main, tenant, address):
    """The key reaches a pod that runs already, through the Secret that the kubelet mounts."""
    make, create, allow, _, transfer = commands(SECONDARIES, "create secret generic xfr")
    secret = f"SECRET={main.follow(f'{make}; echo $SECRET').strip()}"
    (pod,) = main.items("pods", tenant)
    ours = {"kubectl ": f"kubectl -n {tenant} ", ', "notify": ["192.0.2.9"]': ""}
    main.follow(adapted(f"{secret}; {create}; {allow}", ours))
    transfer = adapted(transfer, {"198.51.100.53": address, "example.org": "main.test"})
    changes = itertools.count()

    def transferred():
        # The kubelet renews a pod's volumes after a minute or more, but at once if the pod changes.
        main.kubectl("annotate", "--overwrite", "pods", "--all", "-n", tenant, f"change={next(changes)}")
        return "192.0.2.80" in attempt(*main.shell(f"{secret}; {transfer}")).stdout

    patiently(transferred)
    assert "Transfer failed" in main.follow(f"dig @{address} main.test AXFR +time=30")
    (same,) = main.items("pods", tenant)
    assert same["metadata"]["uid"] == pod["metadata"]["uid"]


@contextmanager
def events(main, folder):
    """Run `kubedns events` through a port forward, and give its log file."""
    fetch, forward, follow = commands(INSTALL, "port-forward")
    main.follow(f"cd {folder}; {fetch}")
    with ExitStack() as stack:
        for line, started in ((forward.removesuffix("&"), "Forwarding"), (follow, "following")):
            log = folder / f"{started}.log"
            output = stack.enter_context(log.open("w"))
            # Not a `Process`: the thread that forks those may be outside the node's network.
            argv = main.shell(f"cd {folder}; exec {line}")
            process = stack.enter_context(subprocess.Popen(argv, stdout=output, stderr=output))
            stack.callback(process.kill)
            patiently(lambda: started in log.read_text() or process.poll() is not None)  # noqa: B023
            assert process.poll() is None, log.read_text()
        yield log


@pytest.fixture(scope="module")  # so that it comes before `node`, in the network of the Docker engine
def published(images, tmp_path_factory):
    """Gives the folder and the address of a registry to which scripts/publish has pushed a release."""
    # It will listen on the node too, where kube-proxy takes ports from 30000 on.
    port = next(port for port in iter(free_port, None) if port < 30000)
    folder, address = tmp_path_factory.mktemp("registry"), Address("127.0.0.1", port)
    publish = "env", f"RELEASE=v{version('kubedns')}", f"REGISTRY={address}/Owner/DNS", "scripts/publish"
    with registry.serving(folder, address):
        run("docker", "login", str(address), "-u", registry.USER, "--password-stdin", stdin=registry.PASSWORD)
        pushed = run(*publish, "images").split()
        run("docker", "rmi", *pushed)
        run(*publish, "join", pushed[0].rpartition("-")[2])
        run(*publish, "chart")
    return folder, address


@pytest.mark.timeout(1500)  # The push gets only the processor time that the node leaves over.
def test_a_published_release_with_three_nats_servers_outlasts_the_loss_of_one(main, published, tmp_path):
    main.add_namespace("three")
    Pki(tmp_path, ["three-nats.three.svc", "*.three-nats-peers.three.svc"])
    files = [f"--from-file={tmp_path / name}" for name in ("ca.crt", "tls.crt", "tls.key")]
    main.kubectl("create", "secret", "generic", "tls", "-n", "three", *files)
    folder, server = published
    login = {"server": server, "username": registry.USER, "password": registry.PASSWORD}
    login = [f"--docker-{name}={value}" for name, value in login.items()]
    main.kubectl("create", "secret", "docker-registry", "login", "-n", "three", *login)
    values = runtime("three", replicas=1) | {
        "nats": {"replicas": 3, "tlsSecret": "tls"},
        "image": {"pullSecrets": ["login"], "copyPullSecrets": True},
    }
    (line,) = commands(RELEASING, "helm install")
    ours = {"ghcr.io/OWNER/REPOSITORY": f"{server}/owner/dns", "VERSION": version("kubedns")}
    tenant = "three-tenant"
    main.add_namespace(tenant)
    with registry.serving(folder, server):
        main.helm(f"{adapted(line, ours)} --plain-http", "three", values)
        address = await_served(main, main, *main.publish(tenant, runtime="three"))
        main.await_pods("three")
    # No other pod has this image, so the kubelet has pulled it with the Secret in the tenant's namespace.
    (pod,) = main.items("pods", tenant)
    assert pod["spec"]["containers"][0]["image"].startswith(f"{server}/owner/dns/kubedns-nameserver:")

    main.kubectl("scale", "statefulset/three-nats", "-n", "three", "--replicas=2")
    main.kubectl("wait", "--for=delete", "pod/three-nats-2", "-n", "three", f"--timeout={PATIENCE}s")
    main.apply(entry("later", namespace=tenant, A=["192.0.2.81"]))
    await_answer(address, "later.main.test", ["192.0.2.81"])
    assert_a_new_key_allows_transfers(main, tenant, address)


def test_plain_manifests_with_closed_doors(main, tmp_path):
    main.add_namespace("dns-system")
    apply = inline(INSTALL, "kubectl apply -k")
    main.follow(apply)
    main.add_namespace("plain")
    await_served(main, main, *main.publish("plain"))
    main.await_pods("dns-system")
    main.follow(apply)
    patiently(lambda: "spec.A[0]" in main.dry_run(entry("bad", namespace="plain", A=["192.0.2"])))
    assert "deleted" in main.follow(inline(INSTALL, "kubectl delete job"))
    lab, record = dns_zone(namespace="plain"), dns_record("www", "A", "192.0.2.80", namespace="plain")
    with events(main, tmp_path) as log:
        main.apply(lab, record)
        patiently(lambda: "DNSRecord plain/www" in log.read_text())
    services = Ref("Service", "plain", "").path.rstrip("/")
    owned = patiently(
        lambda: [
            each
            for each in main.get(services)["items"]
            if "DNSZone" in str(each["metadata"]["ownerReferences"])
        ]
    )
    await_answer(main.balance(Ref("Service", "plain", owned[0]["metadata"]["name"])), "www.lab.test")
    main.await_ready(record)

    rest = rest_address(main, "dns-system", "kubedns-restapi")
    await_lookup(main, rest, "plain", "kubedns-viewer")
    url = f"http://{rest}/api/v1/zones/default/plain/main/www.main.test"
    assert curl(url)[0] == 401
    add_account(main, "dns-system", "stranger", "kubedns-viewer")
    assert curl(url, main.kubectl("create", "token", "stranger", "-n", "dns-system").strip())[0] == 403

    nats = main.get(Ref("Service", "dns-system", "kubedns-nats").path)["spec"]["clusterIP"]
    with socket.create_connection((nats, 4222), PATIENCE) as anonymous:
        anonymous.sendall(b"CONNECT {}\r\nPING\r\n")
        assert b"Authorization Violation" in anonymous.makefile("rb").read()

    add_account(main, "plain", "editor", "kubedns-editor")
    rights = {
        ("plain:editor", "create corednsentries"): True,
        ("plain:editor", "patch hostedzones --subresource=status"): False,
        ("plain:viewer", "create corednsentries"): False,
        ("dns-system:kubedns-watcher", "get secrets"): False,
        ("dns-system:kubedns-snapshot", "delete hostedzones"): False,
        ("dns-system:kubedns-restapi", "get hostedzones"): False,
        ("dns-system:kubedns-deployer", "create roles"): False,
    }
    assert rights == {
        (user, action): main.allows(f"system:serviceaccount:{user}", *action.split(), "-n", "plain")
        for user, action in rights
    }


def test_dns_system(main, node, images):
    main.install("names", "dns-system", runtime("names", replicas=1))
    own = yaml.safe_load((SETUPS / "nameserver-zone.yaml").read_text())
    own["metadata"]["namespace"], own["spec"]["runtime"] = "names", "names"
    main.apply(own)
    names = main.balance(main.workload_of(own))
    ctr = "ctr", f"--address={node / 'containerd.sock'}", "--namespace=k8s.io"
    for image in images.values():
        run(*ctr, "images", "tag", "--force", image, f"{image.rpartition(':')[0]}:next")
    # No parent zone delegates to it here, so the cname-provider is told where to ask.
    main.upgrade("names", "dns-system", runtime("names", replicas=1, resolvers=[names]), "next")

    def tags():
        pods = main.get("/api/v1/namespaces/names/pods")["items"]
        return {each["image"].rpartition(":")[2] for pod in pods for each in pod["spec"]["containers"]}

    patiently(lambda: tags() == {"next"})
    root, www = main.publish("names", runtime="names", nameServers=None)
    address = await_served(main, main, root, www)
    host = "main.names.ns.example.net"
    await_answer(names, host, [address])
    patiently(lambda: dig(address, "main.test", "NS") == [f"{host}."])
    patiently(lambda: status(main, root).get("delegation") == [f"main.test. IN NS {host}."])


@pytest.mark.parametrize("mode", ["bus", "dataplane"])
def test_multi_cluster(main, remote, mode):
    name = f"multi-{mode}"
    install_in_both(
        main, remote, "multi-cluster", name, runtime(name, replicas=1, serverMode=mode, **NO_RESOLVER)
    )
    signing = {"dnssec": {}} if mode == "bus" else {}
    root, www = remote.publish(name, runtime=name, **signing)
    address = await_served(remote, main, root, www)
    if signing:
        await_signed(address, "www.main.test")
    patiently(lambda: status(remote, root).get("addresses") == [address])
    await_lookup(remote, rest_address(main, name, f"{name}-restapi--{name}"), name, f"{name}-viewer")


def test_replication_into_a_shared_pool(main, remote):
    values = {"shards": [{"class": "copy", "placement": "shared"} | NO_RESOLVER]}
    values["replication"] = {"class": "original", "targetClass": "copy"}
    main.add_openshift_namespace("copy")
    install_in_both(main, remote, "replication", "copy", values | {"openshift": True})
    _, www = remote.publish("copy", class_="original", dnssec={})
    remote.await_ready(www)
    address = main.balance(Ref("Service", "copy", "copy-serve-copy"))
    await_answer(address, "www.main.test")
    await_signed(address, "www.main.test")
    main.assert_random_user("copy")


def test_cluster_dns(main):
    values = yaml.safe_load((SETUPS / "cluster-dns.yaml").read_text())
    _, pool = values["shards"]
    local = {"clusterDNS": {"forward": {"to": ["127.0.0.1"]}}}
    main.install("inner", "cluster-dns", {"shards": [pool | {"replicas": 1}]} | local)
    main.await_ready(Ref("HostedZone", "inner", "inner-cluster").manifest())
    server = pool["clusterIP"]
    await_answer(server, "kubernetes.default.svc.cluster.local", ["10.96.0.1"])
    await_answer(server, "ns.dns.cluster.local", [server])
    assert dig(server, "1.0.96.10.in-addr.arpa", "PTR") == ["kubernetes.default.svc.cluster.local."]
    patiently(lambda: dig(server, "inner-nats-0.inner-nats-peers.inner.svc.cluster.local"))


def test_rest_only_on_an_external_nats(main):
    main.install("broker", "single-cluster", {"serviceDefaults": {"enabled": False}}, namespace="rest")
    nats = {"externalUrl": "nats://broker-nats:4222", "auth": "existing", "secretPrefix": "broker-nats"}
    values = runtime("rest") | {"nats": nats}
    main.install("rest", "rest-only", values)
    main.publish("rest", runtime="rest")
    await_lookup(main, rest_address(main, "rest", "rest-restapi--rest"), "rest", "view")
    running = main.kubectl(
        "get", "deployments,statefulsets", "-n", "rest", "-o", "jsonpath={.items[*].metadata.name}"
    )
    assert running.split() == ["rest-restapi--rest", "rest-watcher", "broker-nats"]

    # The webhook warns, refuses after an upgrade with the same certificate, and goes with the release.
    bad = entry("bad", namespace="rest", A=["192.0.2"])
    patiently(lambda: "Warning: CoreDNSEntry bad: spec.A[0]" in main.dry_run(bad))
    secret = main.get(Ref("Secret", "rest", "rest-admission").path)["data"]
    main.upgrade("rest", "rest-only", values | {"admission": {"mode": "deny"}}, version("kubedns"))
    patiently(lambda: "denied the request: CoreDNSEntry bad: spec.A[0]" in main.dry_run(bad))
    assert main.get(Ref("Secret", "rest", "rest-admission").path)["data"] == secret
    assert main.dry_run(zone("other", "a..b", "rest", runtime="elsewhere")) == ""
    registrations = (
        "get",
        "validatingwebhookconfigurations",
        "-l",
        "app.kubernetes.io/instance=rest",
        "-oname",
    )
    assert main.kubectl(*registrations)
    assert "is forbidden" not in main.logs("rest")
    main.follow("helm uninstall rest -n rest")
    assert main.kubectl(*registrations) == ""
    # Its pods have lost their rights before they end, and may say so in their logs.
    label = "app.kubernetes.io/instance"
    patiently(lambda: "rest" not in [pod["metadata"]["labels"][label] for pod in main.items("pods", "rest")])
