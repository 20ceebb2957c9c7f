"""An API server that says 429, because API Priority and Fairness has no seat for a request."""

import asyncio
import http.client
import ssl
import time
from contextlib import ExitStack, asynccontextmanager, contextmanager

import pytest

from kubedns.local import web
from kubedns_common.api.keys import ENTRY, Key
from kubedns_common.kube import client, watch
from kubedns_common.kube.client import MERGE, Kube, ThrottledError, object_path
from kubedns_common.kube.resources import collection_path
from kubedns_common.service.queue import WorkQueue
from kubedns_watcher.cluster import Cluster as WatchedCluster
from tests.support.cluster import Cluster
from tests.support.objects import entry, zone
from tests.support.waiting import eventually, running, until

A, B = ["192.0.2.1"], ["192.0.2.2"]
FLOW_CONTROL = "/apis/flowcontrol.apiserver.k8s.io/v1"
NAME = "throttled"
ACCOUNT = {"kind": "ServiceAccount", "name": NAME, "namespace": "default"}


def objects_of_the_limit():
    """Return, by path, the objects that give the account every right but only one seat for entries."""
    role = {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "cluster-admin"}
    one_seat = {
        "nominalConcurrencyShares": 0,
        "borrowingLimitPercent": 0,
        "limitResponse": {"type": "Reject"},
    }
    subject = {"kind": "ServiceAccount", "serviceAccount": {"name": NAME, "namespace": "default"}}
    entries = {"resources": ["corednsentries"], "verbs": ["*"], "apiGroups": ["*"]}
    everywhere = {"namespaces": ["*"], "clusterScope": True}
    schema = {
        "priorityLevelConfiguration": {"name": NAME},
        "matchingPrecedence": 100,
        "rules": [{"subjects": [subject], "resourceRules": [entries | everywhere]}],
    }
    return {
        "/api/v1/namespaces/default/serviceaccounts": {},
        "/apis/rbac.authorization.k8s.io/v1/clusterrolebindings": {"roleRef": role, "subjects": [ACCOUNT]},
        f"{FLOW_CONTROL}/prioritylevelconfigurations": {"spec": {"type": "Limited", "limited": one_seat}},
        f"{FLOW_CONTROL}/flowschemas": {"spec": schema},
    }


class Throttle:
    """An account whose requests for entries the API server refuses while its one seat is taken."""

    def __init__(self, plane):
        self._plane, self._admin = plane, Cluster(plane)
        self._tls = ssl.create_default_context(cafile=plane.ca_file)
        for path, body in objects_of_the_limit().items():
            self._admin.call("POST", path, {"metadata": {"name": NAME}} | body)
        self.token = self._admin.token("default", NAME)
        self._headers = {"Authorization": f"Bearer {self.token}"}
        until(lambda: self._status() == 200)

    def close(self):
        for path in objects_of_the_limit():
            self._admin.call("DELETE", f"{path}/{NAME}")

    def _status(self):
        path = collection_path(ENTRY)
        return web.request(self._plane.address, path, "GET", None, self._headers, self._tls).status

    @contextmanager
    def refusing(self):
        def take_the_seat():
            """Start a write and withhold its body, which keeps the seat. Return whether others get 429."""
            connection = http.client.HTTPSConnection(*self._plane.address, context=self._tls)
            writes.callback(connection.close)
            headers = self._headers | {"Content-Type": "application/json", "Content-Length": "2"}
            connection.request("POST", collection_path(ENTRY, "default"), headers=headers)
            return self._status() == 429

        with ExitStack() as writes:
            until(take_the_seat)
            yield


@pytest.fixture(scope="module")
def throttle(plane):
    throttle = Throttle(plane)
    yield throttle
    throttle.close()


class RecordingKube(Kube):
    """Notes each request for entries: its query, when it was sent, and how long a 429 told it to wait."""

    def __init__(self, kubeconfig):
        super().__init__(str(kubeconfig))
        self.sent, self.refusals = [], []

    @asynccontextmanager
    async def stream(self, method, path, query=None, *arguments, **options):
        if "corednsentries" in path:
            self.sent.append((dict(query or {}), time.monotonic()))
        try:
            async with super().stream(method, path, query, *arguments, **options) as response:
                yield response
        except ThrottledError as error:
            self.refusals.append((time.monotonic(), error.retry_after))
            raise

    def has_waited_as_told(self):
        return all(
            not refused_at < sent_at < refused_at + retry_after - 0.01
            for refused_at, retry_after in self.refusals
            for _, sent_at in self.sent
        )


@pytest.fixture
async def kube(cluster, throttle, tmp_path):
    kubeconfig = cluster.kubeconfig(tmp_path / "kubeconfig", user={"token": throttle.token})
    async with RecordingKube(kubeconfig) as kube:
        yield kube


async def test_a_watch_waits_passes_nothing_on_and_resumes_without_a_list(
    cluster, throttle, kube, monkeypatch
):
    monkeypatch.setattr(watch, "WATCH_SECONDS", 1)
    watched = WatchedCluster()
    async with running(watched.watch(kube)):
        await eventually(lambda: watched.is_live(""))
        with throttle.refusing():
            await eventually(lambda: not watched.is_live(""))
            cluster.apply(zone(), entry("missed", A=A))
            await eventually(lambda: Key.of(zone()) in watched.objects)
            assert not watched.is_live("")
        await eventually(lambda: watched.is_live(""))
        assert Key.of(entry("missed")) in watched.objects
    assert sum("watch" not in query for query, _ in kube.sent) == 1
    assert kube.refusals and kube.has_waited_as_told()


async def test_a_write_is_sent_again_when_the_server_wants_it(cluster, throttle, kube):
    web_entry = entry("web", A=A)
    cluster.apply(web_entry)
    path = object_path(Key.of(web_entry))
    with throttle.refusing():
        write = asyncio.create_task(
            kube.request("PATCH", path, body={"spec": {"A": B}}, content_type=MERGE, timeout=100)
        )
        await eventually(lambda: kube.refusals)
    assert (await write)["spec"]["A"] == B
    assert kube.has_waited_as_told()


async def test_a_list_goes_on_with_the_page_that_was_refused(cluster, throttle, kube, monkeypatch):
    monkeypatch.setattr(client, "PAGE_SIZE", 1)
    cluster.apply(entry("a", A=A), entry("b", A=A))
    request = kube.request

    async def refuse_later_pages(method, path, query, **options):
        if "continue" not in query:
            return await request(method, path, query, **options)
        with throttle.refusing():
            page = asyncio.create_task(request(method, path, query, **options))
            await eventually(lambda: kube.refusals)
        return await page

    monkeypatch.setattr(kube, "request", refuse_later_pages)
    assert [obj["metadata"]["name"] for obj in await kube.list(ENTRY)] == ["a", "b"]
    assert sum("continue" not in query for query, _ in kube.sent) == 1


async def test_a_queue_waits_as_told_after_a_request_has_given_up(cluster, throttle, kube):
    listed = []

    async def handle(key):
        listed.append(await kube.request("GET", collection_path(ENTRY), patience=0))

    queue = WorkQueue("throttled", handle, workers=1)
    async with running(queue.run()):
        with throttle.refusing():
            queue.add("key")
            await eventually(lambda: kube.refusals)
        await eventually(lambda: listed)
    assert kube.has_waited_as_told()


@pytest.mark.parametrize(
    ("given", "seconds"), [("8", 8), (4, 4), ("0", 1), (None, 1), ("-3", 1), ("soon", 1), ("9" * 400, 60)]
)
def test_retry_after_is_kept_within_bounds(given, seconds):
    assert seconds <= ThrottledError("", given).retry_after <= 1.1 * seconds
