"""`kubedns up`, run as a user runs it."""

import asyncio
import json
import os
import re
import shlex
import signal
import socket
import stat
import subprocess
import sys
from pathlib import Path

import dns.message
import dns.rcode
import nats
import pytest

from kubedns.local import programs, web
from kubedns.local.ports import free_port
from kubedns_common.service.address import Address
from tests.support import needs
from tests.support.dns_client import ask, by_udp
from tests.support.pages import ROOT, block, steps
from tests.support.shell import Shell
from tests.support.stack import loopback
from tests.support.waiting import until

KUBEDNS = Path(sys.executable).with_name("kubedns")
SERVICES = [
    "watcher",
    "nameserver-snapshot",
    "nameserver-serve",
    "restapi",
    "deployer",
    "cname-provider",
    "entry-generator",
    "health-checker",
    "replicator",
]
TUTORIAL_OPTIONS = ["--checks", "--outbound-allow", "books=127.0.0.0/8"]

ZONE = """---
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: HostedZone
metadata: {name: shop, namespace: team}
spec: {domainNames: [shop.test], email: ops@shop.test}
"""


def entry(name, address, namespace="team", zone="shop"):
    return f"""---
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: CoreDNSEntry
metadata: {{name: {name}, namespace: {namespace}}}
spec: {{zoneRef: {zone}, dnsNames: [{name}], A: [{address}]}}
"""


def is_alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


class Up:
    """`kubedns up` on free ports, and the ways in which a user talks to it. Leaving the block stops it."""

    def __init__(self, folder):
        needs.program("ps")
        self.folder = folder
        self.directory = folder / "data dir"
        self.dns, self.rest = loopback(), loopback()
        self.process = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process:
            self.process.terminate()
            self.process.wait(90)
            print(self.output)

    def start(self, *arguments, cwd=None):
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                [
                    KUBEDNS,
                    "up",
                    f"--dns={self.dns}",
                    f"--rest={self.rest}",
                    "--dir",
                    self.directory,
                    *arguments,
                ],
                cwd=cwd or self.folder,
                env=os.environ | {"KUBEDNS_RESOLVERS": str(self.dns)},  # for the parent of a signed zone
                stdout=output,
                stderr=output,
                process_group=0,
                preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # nohup may run the tests
            )

    def wait_for(self, probe):
        def check():
            assert self.process.poll() is None, self.output
            return probe()

        return until(check, 120)

    def wait_until_up(self):
        self.wait_for(lambda: self.endpoints.get("ready"))

    def stop(self, number):
        """Signal the process group, as a terminal does. Return the exit status once nothing runs."""
        pids = [pid for pid in self.pids.values() if pid]
        os.killpg(self.process.pid, number)
        status = self.process.wait(90)
        if number == signal.SIGKILL:
            until(lambda: not any(map(is_alive, pids)))
        assert pids
        assert not any(map(is_alive, pids))
        # This also finds processes that started after `pids` was read.
        assert str(self.directory) not in subprocess.check_output(["ps", "-Aww", "-o", "args="], text=True)
        return status

    @property
    def output(self):
        return (self.folder / "output").read_text()

    @property
    def endpoints(self):
        try:
            endpoints = json.loads((self.directory / "endpoints.json").read_text())
        except FileNotFoundError:
            return {}
        return endpoints if endpoints["pid"] == self.process.pid else {}

    @property
    def pids(self):
        return {name: each["pid"] for name, each in self.endpoints.get("processes", {}).items()}

    def hint(self, program):
        """Return the command for that program which `kubedns up` has printed."""
        lines = [line for line in self.output.splitlines() if line.startswith("  ")]
        (line,) = [line for line in lines if Path(shlex.split(line)[0]).name == program]
        return line

    def paste(self, program):
        needs.program(program)
        environment = os.environ | {"no_proxy": "*"}
        return subprocess.check_output(self.hint(program), shell=True, text=True, cwd="/", env=environment)

    def with_our_addresses(self, script, replaced=None):
        for client in re.findall(r"\b(curl|dig|nsupdate) ", script):
            needs.program(client)
        ours = {
            "-p 1053": f"-p {self.dns.port}",
            "127.0.0.1:8085": str(self.rest),
            "@198.51.100.53": f"@{self.dns.host} -p {self.dns.port}",
            "server 192.0.2.53": f"server {self.dns.host} {self.dns.port}",
            "$PWD/.kubedns/kubeconfig": shlex.quote(str(self.directory / "kubeconfig")),
        }
        for old, new in (ours | (replaced or {})).items():
            script = script.replace(old, new)
        return script

    @property
    def environment(self):
        return os.environ | {
            "PATH": f"{KUBEDNS.parent}:{os.environ['PATH']}",
            "HOME": str(self.folder),
            "KUBECONFIG": str(self.directory / "kubeconfig"),
            "KUBEDNS_REST": str(self.rest),
            "no_proxy": "*",
        }

    def follow(self, script, replaced=None):
        """Run lines of the docs, with our addresses. What they start in the background is left out."""
        script = self.with_our_addresses(script, replaced)
        script = "\n".join(line for line in script.splitlines() if not line.endswith("&"))
        done = subprocess.run(
            ["bash", "-ec", script], cwd=self.folder, env=self.environment, capture_output=True, text=True
        )
        assert done.returncode == 0, (script, done.stdout, done.stderr)
        return done.stdout

    def apply(self, manifests, namespace="default"):
        done = self.kubectl("apply", f"--namespace={namespace}", "-f-", stdin=manifests)
        assert done.returncode == 0, done.stderr

    def kubectl(self, *arguments, stdin=None):
        argv = [programs.find("kubectl"), "--kubeconfig", self.directory / "kubeconfig", *arguments]
        return subprocess.run(argv, input=stdin, capture_output=True, text=True)

    def ask(self, name, record_type="A"):
        query = dns.message.make_query(name, record_type)
        return by_udp(query, self.dns.host, 10, self.dns.port)

    def values(self, name, record_type="A"):
        try:
            return [str(record) for rrset in self.ask(name, record_type).answer for record in rrset]
        except OSError:
            return None


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    """`kubedns up` in the checkout, with no PATH."""
    with Up(tmp_path_factory.mktemp("up")) as up:
        up.start(
            "--skydns-namespace=sky", "--skydns-anonymous", "--nsid-text=up", *TUTORIAL_OPTIONS, cwd=ROOT
        )
        up.wait_until_up()
        yield up


@pytest.fixture
def up(tmp_path):
    with Up(tmp_path) as up:
        yield up


def test_every_example_is_ready_and_kubectl_applies_them_unchanged(examples):
    folder = ROOT / "examples"
    # The Ingress in teams/ has no conditions.
    waited = examples.kubectl(
        "wait", "--for=condition=Ready", "--timeout=0", "--recursive=false", "-f", folder
    )
    assert waited.returncode == 0, waited.stderr
    applied = examples.kubectl("apply", "-R", "-f", folder, "-o", "jsonpath={.items[*].metadata.generation}")
    assert applied.stderr == ""
    assert set(applied.stdout.split()) == {"1"}


def test_kubectl_is_told_of_a_fault(examples):
    bad = entry("bad", "192.0.2.300", "default", "example-org")
    done = examples.kubectl("apply", "--dry-run=server", "-f-", stdin=bad)
    assert done.returncode == 0
    assert done.stderr.startswith("Warning: CoreDNSEntry bad: spec.A[0]")


@pytest.mark.parametrize(
    ("name", "record_type", "values"),
    [
        ("example.org", "NS", ["ns1.example.org."]),
        ("example.org", "MX", ["10 mail.example.org."]),
        ("example.org", "CAA", ['0 issue "ca.example.org"']),
        ("example.org", "TXT", ['"v=spf1 mx -all"']),
        ("blog.example.org", "AAAA", ["www.example.org.", "2001:db8::10"]),
        ("_sip._tcp.example.org", "SRV", ["10 0 5060 pbx.example.org."]),
        ("any.apps.example.org", "A", ["192.0.2.20"]),
        ("shop.eu.example.org", "A", ["192.0.2.30"]),
    ],
)
def test_the_examples_are_served(examples, name, record_type, values):
    assert examples.values(name, record_type) == values


def test_the_server_has_the_identity_that_was_asked_for(examples):
    query = dns.message.make_query("id.server", "TXT", "CH")
    reply = dns.query.tcp(query, "127.0.0.1", 30, examples.dns.port)
    assert reply.answer[0][0].strings == (b"up",)


def test_the_example_teams_ingress_gets_its_name(examples):
    until(lambda: examples.values("store.example.net") == ["192.0.2.80"])


def test_the_example_delegation_has_glue(examples):
    reply = examples.ask("host.lab.example.org")
    assert [str(rrset[0]) for rrset in reply.authority] == ["ns.lab.example.org."]
    assert {str(rrset[0]) for rrset in reply.additional} == {"192.0.2.53", "2001:db8::53"}


def test_a_registration_is_stored_in_its_new_namespace(examples):
    assert web.request(examples.rest, "/v2/keys/skydns/test/a", "PUT", '{"host": "192.0.2.7"}').status == 201
    assert "/skydns/test/a" in examples.kubectl("get", "skydnskeys", "--namespace=sky", "-owide").stdout


def test_the_readme(examples):
    printed = examples.follow(block("README.md", "corednsentry/shop"))
    assert "\tA\t192.0.2.80" in printed and '{"A":["192.0.2.80"]}' in printed
    assert "CoreDNSEntry default/shop" in printed
    assert "192.0.2.10" in examples.follow(block("docs/reference/rest.md", "curl http"))


def take_step(shell, script, output):
    """The step's last command only reads. It may be repeated, since a test is faster than a reader."""
    if output:  # That command may also give up on a process that stalls. Its output decides.
        script = f"{script.rstrip()} || true\n"

    def prints_the_output(commands):
        printed = shell.run(commands)
        print(commands, printed)
        return all(line in printed for line in output.splitlines())

    if not prints_the_output(script):
        until(lambda: prints_the_output(script.splitlines()[-1]), 60)


@pytest.mark.timeout(600)
def test_the_tutorial_prints_what_it_shows(examples, tmp_path):
    start, *rest = steps("docs/start/tutorial.md")
    assert start.script == f"make up ARGS='{' '.join(TUTORIAL_OPTIONS)}'\n"  # The fixture has done that.
    assert any(step.output for step in rest)
    (tmp_path / "examples").mkdir()
    patient = {
        " 8080": f" {free_port()}",  # with the space, since our other ports may contain these digits
        "kubectl wait": "kubectl wait --timeout=2m",
        "dig @": "dig +tries=12 @",
    }
    # http.server looks up the name of its address. With no attempts, that query is never sent.
    with Shell(tmp_path, examples.environment | {"RES_OPTIONS": "attempts:0"}) as shell:
        for step in rest:
            take_step(shell, examples.with_our_addresses(step.script, patient), step.output)
    until(lambda: examples.ask("www.books.test").rcode() == dns.rcode.REFUSED)


def test_the_how_tos_for_updates_and_secondaries(examples):
    own = {"example.org": "howto.test", '"192.0.2.9"': f'"127.0.0.1:{free_port()}"'}
    examples.follow(block("docs/guides/updates.md", "create secret"))
    examples.follow(block("docs/guides/updates.md", "create secret"), {"acme": "external-dns"})
    examples.apply(block("docs/guides/updates.md", "kind: HostedZone").replace("example.org", "howto.test"))
    examples.follow("kubectl wait --for=condition=Ready hostedzone/main")
    assert "acme-challenge" in examples.follow(block("docs/guides/updates.md", "nsupdate -y"), own)
    assert examples.values("_acme-challenge.howto.test", "TXT") == ['"token"']
    # The key reaches the server a moment later, as the page says.
    setup, _, transfer = block("docs/guides/secondaries.md", "kubectl patch").rpartition("\ndig ")
    again = f"for _ in $(seq 60); do dig {transfer.partition('#')[0]} | grep token && break; sleep 0.5; done"
    assert '"token"' in examples.follow(f"{setup}\n{again}", own)


def test_the_how_tos_for_dnssec(examples):
    examples.apply(ZONE.replace("team", "default").replace("shop", "signed"))
    turn_on = block("docs/guides/dnssec.md", "kubectl patch")
    assert "signed.test. Starting" in examples.follow(turn_on, {"main": "signed"})
    examples.wait_for(lambda: examples.values("signed.test", "DNSKEY"))
    examples.follow(block("docs/guides/dnssec-recovery.md", "dnssec backup"))
    assert "has these keys already" in examples.follow(
        block("docs/guides/dnssec-recovery.md", "dnssec restore")
    )
    assert examples.kubectl("delete", "hostedzone", "signed").returncode == 0


def test_the_how_tos_for_skydns_and_cluster_dns(examples):
    name = "i1.cart.oslo.skydns.local"
    examples.apply(block("docs/migrating/skydns.md", "kind: HostedZone").partition("---")[0], "sky")
    register, _, delete = block("docs/migrating/skydns.md", "a heartbeat").rpartition("\ncurl ")
    assert '"action":"update"' in examples.follow(register).replace('": "', '":"')
    until(lambda: examples.values(name, "SRV") == [f"10 100 9000 {name}."])
    examples.follow(f"{register}\ncurl {delete}")
    until(lambda: examples.values(name) == [])

    for namespace in ("dns-system", "shop"):
        examples.kubectl("create", "namespace", namespace)
    manifests = block("docs/migrating/kube-dns.md", "kind: HostedZone").replace("192.0.2.53", "127.0.0.1:9")
    assert examples.kubectl("apply", "-f-", stdin=manifests).returncode == 0
    until(lambda: examples.values("api.shop.svc.cluster.local") == ["10.96.7.1"])


def test_the_how_tos_for_the_probe_a_corefile_and_nats_credentials(examples):
    start, check = block("docs/migrating/kube-dns.md", "kubedns probe").splitlines()
    port, dns_port = free_port(), examples.dns.port
    own = {":1053,": f":{dns_port},", "=1053 ": f"={dns_port} ", ":10054/": f":{port}/"}
    flags = f"--prometheus-addr=127.0.0.1 --prometheus-port={port}"
    start = start.replace(" &", f" {flags} & trap 'kill $!' EXIT")
    again = f"for _ in $(seq 120); do {check.partition('#')[0]} | grep true && break; sleep 0.25; done"
    assert json.loads(examples.follow(f"{start}\n{again}", own))["IsOk"] is True

    examples.kubectl("create", "namespace", "dns-system")
    (examples.folder / "Corefile").write_text("gslb.test:5353 {\n  k8s_crd\n}\n")
    assert "created" in examples.follow(block("docs/migrating/k8s-crd.md", "import Corefile"))
    until(lambda: examples.values("gslb.test", "SOA"))

    examples.follow(block("docs/guides/security.md", "nats-auth --dir"))
    assert (examples.folder / "auth/watcher/nats.creds").exists()
    assert "kubedns-nats-watcher" in examples.kubectl("get", "secrets", "-n", "dns-system").stdout


def test_the_printed_lines_work_when_pasted(examples):
    assert "corednsentry.coredns.mandelsoft.org/www" in examples.paste("kubectl")
    assert "192.0.2.10" in examples.paste("dig")
    assert "192.0.2.10" in examples.paste("curl")
    assert f"The console is at http://{examples.rest}/\n" in examples.output
    until(lambda: "example.org" in web.request(examples.rest, "/").text)


async def test_the_printed_subscription_shows_events(examples):
    # The NATS client is not among the programs of `make setup`, so its arguments go to nats-py.
    words = shlex.split(examples.hint("nats"))
    async with await nats.connect(words[words.index("--server") + 1]) as client:
        events = await client.subscribe(words[words.index("sub") + 1])
        await client.flush()
        examples.kubectl("apply", "-f-", stdin=entry("news", "192.0.2.99", "default", "example-org"))
        async with asyncio.timeout(30):
            event = await anext(each async for each in events.messages if each.subject.endswith(".news"))
    assert "default/news" in event.headers.values()


def test_the_directory_describes_the_running_processes(examples):
    endpoints = examples.endpoints
    assert (endpoints["version"], endpoints["dns"]) == (1, [str(examples.dns)])
    assert endpoints["rest"] == str(examples.rest)
    assert set(examples.pids) == {"nats-server", "etcd", "kube-apiserver", *SERVICES}
    assert len({pid for pid in examples.pids.values() if is_alive(pid)}) == len(examples.pids)
    for name in SERVICES:
        assert web.request(Address.parse(endpoints["processes"][name]["probes"]), "/readyz").status == 200
    assert {log.stem for log in (examples.directory / "logs").iterdir()} == set(examples.pids)
    assert stat.S_IMODE(Path(endpoints["kubeconfig"]).stat().st_mode) == 0o600


def test_a_directory_in_use_is_one_line_and_does_no_harm(examples, up):
    up.directory = examples.directory
    up.start()
    assert up.process.wait(60) == 1
    (line,) = up.output.splitlines()
    assert f"in use by another `kubedns up` (pid {examples.process.pid})" in line
    assert examples.endpoints["ready"]


@pytest.mark.parametrize(
    ("flag", "kind"), [("dns", socket.SOCK_DGRAM), ("dns", socket.SOCK_STREAM), ("rest", socket.SOCK_STREAM)]
)
def test_a_taken_port_is_one_line(up, flag, kind):
    address = getattr(up, flag)
    with address.bind(kind):
        up.start()
        assert up.process.wait(60) == 1
    (line,) = up.output.splitlines()
    assert f"cannot listen on {address}" in line
    assert f"--{flag}" in line


@pytest.mark.parametrize(
    ("number", "newest"),
    [(signal.SIGINT, "nats-server"), (signal.SIGHUP, "etcd"), (signal.SIGTERM, "kube-apiserver")],
)
def test_a_signal_during_start_up_leaves_nothing_running(up, number, newest):
    up.start()
    up.wait_for(lambda: up.pids.get(newest))
    assert up.stop(number) == 0
    assert "kubedns is up" not in up.output


@pytest.mark.timeout(360)
def test_own_manifests_through_a_restart_beside_another_up(examples, up):
    manifest = up.folder / "shop.yaml"
    good = ZONE + entry("www", "192.0.2.1") + entry("gone", "192.0.2.2") + entry("api", "192.0.2.3")
    manifest.write_text(good)
    (up.folder / "broken.yaml").write_text("spec: [")
    (up.folder / "invalid.yaml").write_text(entry("typo", "192.0.2.999"))
    # Too large for the annotation in which kubectl records what it applied.
    (up.folder / "refused.yaml").write_text(entry("odd", ", ".join(["192.0.2.4"] * 30_000)))
    up.start("shop.yaml", "broken.yaml", "invalid.yaml", "refused.yaml")
    up.wait_until_up()
    assert "broken.yaml:2: not valid YAML" in up.output
    assert "invalid.yaml:2: CoreDNSEntry team/typo is not Ready: spec.A[0]" in up.output
    assert "refused.yaml:2: CoreDNSEntry team/odd was not applied" in up.output
    assert "shop.yaml" not in up.output
    assert "192.0.2.1" in up.paste("curl")
    assert (up.values("www.shop.test"), examples.values("www.shop.test")) == (["192.0.2.1"], [])

    for done in (
        up.kubectl("apply", "-f-", stdin=entry("www", "192.0.2.11") + entry("extra", "192.0.2.5")),
        up.kubectl("delete", "--namespace=team", "corednsentry", "gone"),
    ):
        assert done.returncode == 0, done.stderr
    nats_before, kubeconfig_before = up.endpoints["nats"], (up.directory / "kubeconfig").read_text()
    assert up.stop(signal.SIGINT) == 0
    assert not (up.directory / "endpoints.json").exists()

    manifest.write_text(good.replace("192.0.2.3", "192.0.2.33"))
    up.start("shop.yaml")
    up.wait_until_up()
    assert "Applied 1 new or changed" in up.output
    answers = {name: up.values(f"{name}.shop.test") for name in ("www", "extra", "gone", "api")}
    assert answers == {"www": ["192.0.2.11"], "extra": ["192.0.2.5"], "gone": [], "api": ["192.0.2.33"]}
    assert (up.directory / "kubeconfig").read_text() == kubeconfig_before
    assert up.endpoints["nats"] == nats_before
    assert up.stop(signal.SIGTERM) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends children with their parent")
def test_foreign_examples_are_not_applied_and_kill_9_leaves_nothing_running(up):
    (up.folder / "pyproject.toml").write_text('[project]\nname = "shop"\n')
    (up.folder / "examples").mkdir()
    (up.folder / "examples" / "shop.yaml").write_text(ZONE)
    up.start()
    up.wait_until_up()
    listed = up.kubectl("get", "dns", "--all-namespaces", "--output=name")
    assert (listed.returncode, listed.stdout) == (0, "")
    assert up.stop(signal.SIGKILL) == -signal.SIGKILL


def test_dedicated_placement_makes_workloads(up):
    path = up.folder / "shop.yaml"
    path.write_text(ZONE + entry("www", "192.0.2.1"))
    up.start(path, "--placement=dedicated")
    up.wait_until_up()
    assert "not Ready" not in up.output
    for kind in ("deployment", "service"):
        up.wait_for(
            lambda kind=kind: up.kubectl("get", "-n", "team", kind, "dns-service-shop").returncode == 0
        )


def test_every_process_that_dies_is_restarted(examples):
    before = examples.pids
    for pid in before.values():
        os.kill(pid, signal.SIGKILL)
    examples.wait_for(lambda: all(pid not in (None, before[name]) for name, pid in examples.pids.items()))
    for name in before:
        assert f"{name} was killed by signal 9" in examples.output
    manifest = entry("again", "192.0.2.77", "default", "example-org")
    examples.wait_for(lambda: examples.kubectl("apply", "-f-", stdin=manifest).returncode == 0)
    examples.wait_for(lambda: examples.values("again.example.org") == ["192.0.2.77"])
    path = "/api/v1/zones/default/default/example-org/again.example.org"
    examples.wait_for(lambda: "192.0.2.77" in web.request(examples.rest, path).text)


def test_with_a_source(tmp_path):
    with Up(tmp_path) as up:
        up.start("--with-source")
        up.wait_until_up()
        source = f"--kubeconfig={up.directory / 'source.kubeconfig'}"
        assert up.kubectl(source, "create", "namespace", "team").returncode == 0
        script = block("docs/guides/replication.md", "--with-source").partition("\n")[2]
        (tmp_path / ".kubedns").symlink_to(up.directory)
        assert "\tA\t192.0.2.80" in up.follow(script, {"shop": "page"})
        for address in ("192.0.2.1", "192.0.2.2"):  # the second time, its namespace was removed before
            manifests = ZONE + entry("www", address)
            assert up.kubectl(source, "apply", "-f", "-", stdin=manifests).returncode == 0
            wait = "wait", "--for=condition=Ready", "--timeout=60s", "--namespace=team", "corednsentry/www"
            assert up.kubectl(source, *wait).returncode == 0
            assert ask(up.dns.port, "www.shop.test").values == [address]
            assert up.kubectl(source, "delete", "-f", "-", stdin=manifests).returncode == 0
            until(lambda: "replica-team" not in up.kubectl("get", "namespaces").stdout)
        assert up.stop(signal.SIGTERM) == 0
