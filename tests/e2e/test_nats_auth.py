"""A closed NATS: the files that close it, and what each holder of credentials can and cannot do."""

import asyncio
import base64
import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import asynccontextmanager

import nats
import pytest
from click.testing import CliRunner

from kubedns.local.pki import Pki
from kubedns.main import main
from kubedns_common.answer.pages import FormatError, Head
from kubedns_common.api.keys import ZONE, Key, Shard
from kubedns_common.bus import jwt, subjects
from kubedns_common.bus.accounts import API_PREFIX, Authority
from kubedns_common.bus.link import OBJECTS, ZONES, Bus, Link
from kubedns_common.bus.login import Login
from kubedns_common.bus.reports import Report, ServedVersion
from kubedns_common.bus.signer import Signer, user_name
from kubedns_common.bus.tail import Tail
from kubedns_common.kube.resources import Ref, collection_path
from kubedns_common.service.tasks import forever, race
from tests.support.closed import ClosedBroker
from tests.support.objects import entry, zone
from tests.support.stack import Stack, paused
from tests.support.waiting import eventually, until

MINE = Key("", "shop", ZONE, "a.b")
# Each differs from MINE in one part, or only in where the dot is.
OTHERS = [
    Key("", "bank", ZONE, "a.b"),
    Key("m", "shop", ZONE, "a.b"),
    Key("", "shop", "DNSZone", "a.b"),
    Key("", "shop", ZONE, "a"),
]
THEIRS = OTHERS[0]
GET = "$JS.API.DIRECT.GET.ZONES"


def head(key):
    return subjects.head(subjects.zone("default", key))


@pytest.fixture(scope="module")
def broker(tmp_path_factory):
    broker = ClosedBroker(tmp_path_factory.mktemp("closed")).start()
    yield broker
    broker.stop()


class User:
    """A connection that outlives refusals, and collects them."""

    def __init__(self):
        self.errors, self.heard = [], []

    async def on_error(self, error):
        self.errors.append(str(error).lower())

    async def hear(self, subject):
        await Link(self.client).listen(subject, self.heard.append)
        for _ in range(2):  # the first ping may overtake the subscription
            await self.client.flush()

    async def refused(self, action):
        self.errors.clear()
        await action
        await eventually(lambda: self.errors)
        assert "permissions violation" in self.errors[0]


@asynccontextmanager
async def connected(broker, creds):
    user = User()
    login = Login(creds, broker.ca).arguments()
    user.client = await nats.connect(
        broker.url.split(","), allow_reconnect=False, error_cb=user.on_error, **login
    )
    user.link = Link(user.client)
    try:
        yield user
    finally:
        await user.client.close()


@pytest.fixture
async def writer(broker):
    async with connected(broker, broker.creds("dnsmanager")) as writer:
        for stream in (OBJECTS, ZONES):
            await writer.link.ensure_stream(stream)
        await writer.link.put(f"{subjects.OBJECTS}.x", b"object", after=None)
        for key in (MINE, *OTHERS):
            await writer.link.put(head(key), Head(7).encode(), after=None)
        yield writer


async def states(writer):
    """Return what would differ if a stream were written, purged, made again or given a consumer."""
    infos = [await writer.link.jetstream.stream_info(stream) for stream in (OBJECTS, ZONES)]
    return [
        (info.created, info.state.messages, info.state.last_seq, info.state.consumer_count) for info in infos
    ]


async def test_a_pod_reads_hears_and_reports_only_its_own_zone(broker, writer):
    await writer.hear(f"{subjects.SERVING}.>")
    async with connected(broker, broker.pod_creds(MINE)) as pod:
        await pod.hear(head(MINE))
        for key in OTHERS:
            await pod.refused(pod.client.publish(f"{GET}.{head(key)}", reply=pod.client.new_inbox()))
            await pod.refused(pod.hear(head(key)))
            await pod.refused(pod.client.publish(subjects.update(subjects.UPDATES, "default", key)))
            await pod.refused(pod.hear(subjects.update(subjects.UPDATED, "default", key)))
            await pod.refused(pod.hear(f"_INBOX.{user_name('default', key)}.>"))
            report = Report("r", "1", {key: ServedVersion(2**31, "", serving=True)})
            await pod.refused(pod.client.publish(subjects.zone_reports("default", key), *report.encode()))
        for subject in (
            ">",
            "_INBOX.>",
            "_R_.>",
            "$SYS.>",
            "$JS.>",
            f"{subjects.OBJECTS}.>",
            subjects.ZONES + ".>",
        ):
            await pod.refused(pod.hear(subject))
        for subject in (
            head(MINE),
            head(THEIRS),
            subjects.update(subjects.UPDATED, "default", MINE),
            GET,
            subjects.pool_reports("default", Shard()),
            subjects.sync("default", Shard()),
            f"_INBOX.{user_name('default', THEIRS)}.x",
            # With a consumer it could replace another's by its name, or deliver into another's inbox.
            "$JS.API.CONSUMER.CREATE.ZONES",
            f"$JS.API.CONSUMER.CREATE.ZONES.theirs.{head(MINE)}",
            "$JS.API.CONSUMER.DURABLE.CREATE.ZONES.theirs",
            *(
                f"$JS.API.STREAM.{verb}.ZONES"
                for verb in ("INFO", "PURGE", "DELETE", "MSG.GET", "MSG.DELETE")
            ),
        ):
            await pod.refused(pod.client.publish(subject, b"{}", reply=pod.client.new_inbox()))

        # A body must not outvote the subject that was permitted.
        body = json.dumps({"last_by_subj": head(THEIRS)}).encode()
        assert (await pod.client.request(f"{GET}.{head(MINE)}", body, timeout=10)).data == b""
        wildcard = await pod.client.request(f"{GET}.{subjects.zone('default', MINE)}.>", timeout=10)
        assert wildcard.headers["Nats-Subject"] == head(MINE)

        assert (await pod.link.get(ZONES, head(MINE))).data == Head(7).encode()
        for key in (*OTHERS, MINE):
            await writer.link.put(head(key), Head(8).encode(), after=None)
        await pod.client.publish(subjects.zone_reports("default", MINE), b"mine")
        await eventually(lambda: pod.heard and writer.heard)
        assert [message.subject for message in pod.heard] == [head(MINE)]
        assert [message.data for message in writer.heard] == [b"mine"]


@pytest.mark.parametrize("holder", ["pod", "serve", "inspect"])
async def test_a_reply_subject_changes_no_stream(broker, writer, holder):
    before = await states(writer)
    creds = broker.pod_creds(MINE) if holder == "pod" else broker.creds(holder)
    await writer.hear("_INBOX.dnsmanager.bait")
    async with connected(broker, creds) as user:
        # A missing page is answered with an empty body, which is a whole request to purge or delete.
        for asked in (head(MINE), subjects.page(subjects.zone("default", MINE), b"none")):
            for reply in (
                head(THEIRS),
                f"{subjects.OBJECTS}.x",
                "$JS.API.STREAM.PURGE.ZONES",
                "$JS.API.STREAM.DELETE.OBJECTS",
                "_INBOX.dnsmanager.bait",
            ):
                await user.client.publish(f"{GET}.{asked}", reply=reply)
        for _ in range(20):  # answered after those, and slower than anything that they set off
            assert await user.link.get(ZONES, head(MINE))
    assert (await states(writer), writer.heard) == (before, [])


async def test_a_reply_subject_forges_no_report(broker, writer):
    await writer.hear(f"{subjects.SERVING}.>")
    report = next(Report("r", "1", {THEIRS: ServedVersion(2**31, "", serving=True)}).encode())
    async with connected(broker, broker.pod_creds(MINE)) as pod:
        for body in (b"", report):
            await pod.client.publish(f"{GET}.{head(MINE)}", body, subjects.zone_reports("default", THEIRS))
        assert await pod.link.get(ZONES, head(MINE))  # answered after those
        await pod.client.publish(subjects.zone_reports("default", MINE), b"last")
        await eventually(lambda: any(message.data == b"last" for message in writer.heard))
    for message in writer.heard:
        with pytest.raises(FormatError):
            Report.decode(message.data)


async def test_services_and_people_cannot_write_what_is_not_theirs(broker, writer):
    objects, zones = f"{subjects.OBJECTS}.x", head(MINE)
    readers = (
        "deployer",
        "cname-provider",
        "entry-generator",
        "health-checker",
        "replicator",
        "restapi",
        "serve",
        "inspect",
    )
    denied_to = {"watcher": [zones], "snapshot": [objects]} | dict.fromkeys(readers, (objects, zones))
    for holder, denied in denied_to.items():
        async with connected(broker, broker.creds(holder)) as user:
            for subject in (*denied, "$JS.API.STREAM.PURGE.OBJECTS", "$JS.API.STREAM.DELETE.ZONES"):
                await user.refused(user.client.publish(subject))
            if holder != "inspect":
                await user.refused(user.hear("_INBOX.>"))


async def test_a_reader_can_replay_more_than_flow_control_lets_through_at_once(broker, writer):
    for n in range(40):
        await writer.link.put(f"{subjects.OBJECTS}.large.{n}", bytes(500_000), after=None)
    async with connected(broker, broker.creds("restapi")) as reader:
        tail = Tail(reader.link, OBJECTS)
        await tail.open(f"{subjects.OBJECTS}.large.>")
        assert (len(await tail.advance()), reader.errors) == (40, [])


def log_in_at_once(broker, files):
    """Log in with each credentials file. The broker is paused meanwhile, so it finds all logins together."""
    logins = []
    for path in files:
        sock = socket.create_connection(broker.clients[0])
        creds = jwt.Credentials.parse(path.read_text())
        greeting = json.loads(sock.makefile().readline().removeprefix("INFO "))
        signature = creds.key.sign(greeting["nonce"].encode())
        login = {"verbose": False, "jwt": creds.jwt, "sig": base64.b64encode(signature).decode()}
        logins.append((sock, f"CONNECT {json.dumps(login)}\r\nPING\r\n".encode()))
    with paused(broker.nodes[0]):
        for sock, login in logins:
            sock.sendall(login)
    for sock, _ in logins:
        with sock:
            assert sock.recv(1)


async def reload(node):
    def reloads():
        return node.log_file.read_text().count("Reloaded server")

    before = reloads()
    os.kill(node.pid, signal.SIGHUP)
    await eventually(lambda: reloads() > before)


async def test_the_accounts_stay_joined_after_a_crowded_start_a_reload_and_a_restart(tmp_path):
    broker = ClosedBroker(tmp_path)
    reporters = {
        broker.pod_creds(MINE): subjects.zone_reports("default", MINE),
        broker.creds("serve"): subjects.pool_reports("default", Shard()),
    }

    async def check():
        async with connected(broker, broker.creds("snapshot")) as snapshot:
            await snapshot.link.ensure_stream(ZONES)
            await snapshot.link.put(head(MINE), b"head", after=None)
            await snapshot.hear(f"{subjects.SERVING}.>")
            for creds, subject in reporters.items():
                async with connected(broker, creds) as reporter:
                    await reporter.client.publish(subject)
                    assert await reporter.link.get(ZONES, head(MINE))
            await eventually(lambda: len(snapshot.heard) == 2)

    try:
        for _ in range(2):
            broker.start()
            log_in_at_once(broker, [broker.creds("watcher"), broker.creds("snapshot"), *reporters] * 5)
            await check()
            (node,) = broker.nodes
            await reload(node)
            await check()
            broker.stop()
    finally:
        broker.stop()


async def test_strangers_and_wider_claims_are_turned_away(broker, tmp_path):
    signer, user = Signer.parse(broker.signer.read_text()), jwt.KeyPair.of(jwt.USER, bytes(32))
    wider = {"type": "user", "issuer_account": signer.account, "pub": {"allow": [">"]}}
    too_wide, foreign = tmp_path / "too_wide", tmp_path / "foreign"
    too_wide.write_text(jwt.credentials_text(signer.key.issue(user.public, "x", wider, issued=1), user))
    foreign.write_text(Authority("0" * 64).files()["watcher"]["nats.creds"])
    for creds in (None, too_wide, foreign, broker.pod_creds(MINE, lifetime=-10)):
        with pytest.raises(nats.errors.Error, match="Authorization"):
            await Bus(broker.access(creds), "test").run(lambda link: link.client.flush())


async def test_renewed_credentials_are_taken_without_a_restart(broker, writer):
    creds, links = broker.pod_creds(MINE), []

    async def work(link):
        links.append(link)
        await forever()

    async def drive():
        await eventually(lambda: links)
        creds.write_text(broker.pod_creds(THEIRS).read_text())
        await eventually(lambda: len(links) == 2)
        assert await links[1].get(ZONES, head(THEIRS))

    await race(Bus(broker.access(creds), "test").keep(work), drive())


@pytest.mark.parametrize("text", [None, "", "SUSECRET", "-----BEGIN NATS USER JWT-----\nSUSECRET\n"])
@pytest.mark.parametrize("flag", ["--nats-creds", "--nats-ca"])
def test_a_wrong_file_stops_the_start_and_is_not_quoted(broker, tmp_path, flag, text):
    if text is not None:
        (tmp_path / "f").write_text(text)
    result = CliRunner().invoke(main, ["events", f"--nats-url={broker.url}", f"{flag}={tmp_path / 'f'}"])
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert flag in result.output and "SUSECRET" not in result.output


def test_the_secrets_agree_after_runs_at_once_and_after_half_a_run(cluster, tmp_path):
    arguments = ["nats-auth", "--namespace=default", "--name=p", f"--kubeconfig={cluster.plane.kubeconfig}"]

    def stored():
        """Return the files in the Secrets, by their holder."""
        by_holder = {}
        for secret in cluster.call("GET", collection_path("Secret", "default"))["items"]:
            name = secret["metadata"]["name"]
            if name.startswith("p-"):
                files = {file: base64.b64decode(text).decode() for file, text in secret["data"].items()}
                by_holder[name.removeprefix("p-")] = files
        return by_holder

    runs = [subprocess.Popen([sys.executable, "-m", "kubedns", *arguments]) for _ in range(2)]
    assert [run.wait(120) for run in runs] == [0, 0]
    first = stored()
    assert first == Authority(first["server"]["root.key"]).files()

    cluster.call("DELETE", Ref("Secret", "default", "p-watcher").path)
    damage = {"data": {"signer.json": ""}}
    cluster.call(
        "PATCH", Ref("Secret", "default", "p-pod-signer").path, damage, "application/merge-patch+json"
    )
    output = CliRunner().invoke(main, [*arguments, f"--dir={tmp_path}"]).output
    assert (stored(), output.count("unchanged")) == (first, len(first) - 2)
    assert (tmp_path / "server/auth.conf").read_text() == first["server"]["auth.conf"]
    assert (tmp_path / "watcher/nats.creds").stat().st_mode & 0o777 == 0o600

    cluster.call("DELETE", Ref("Secret", "default", "p-server").path)
    assert "different keys" not in CliRunner().invoke(main, arguments).output
    second = stored()
    assert second == Authority(second["server"]["root.key"]).files() != first
    assert "different keys" in CliRunner().invoke(main, [*arguments, f"--dir={tmp_path}"]).output


def test_three_closed_nodes_with_tls_carry_changes_and_outlive_the_loss_of_one(cluster, tmp_path):
    broker = ClosedBroker(tmp_path, nodes=3, pki=Pki(tmp_path / "pki"))
    stack = Stack(tmp_path, cluster.plane.kubeconfig, broker)

    async def streams():
        async with connected(broker, broker.creds("inspect")) as user:
            return [
                await user.client.jetstream(prefix=API_PREFIX).stream_info(name) for name in (OBJECTS, ZONES)
            ]

    try:
        stack.start()
        pod = stack.add_server("--zone=default/main", f"--nats-creds={broker.pod_creds(Key.of(zone()))}")
        cluster.serve(zone(), entry("www", A=["192.0.2.1"]))
        for server in (pod, stack.server):
            server.answers("www.ex.test", ["192.0.2.1"])
        until(lambda: stack.restapi.get("/api/v1/zones/default/default/main/www.ex.test")[0] == 200)
        infos = asyncio.run(streams())
        assert [info.config.num_replicas for info in infos] == [3, 3]

        _, zones = infos
        leader_number = int(zones.cluster.leader[1:])
        broker.nodes[leader_number].kill()
        cluster.apply(entry("www", A=["192.0.2.2"]))
        for server in (pod, stack.server):
            server.answers("www.ex.test", ["192.0.2.2"], timeout=90)
    finally:
        stack.close()
        print(stack.logs())
    assert "Traceback" not in stack.logs() and "ermissions" not in stack.logs()
