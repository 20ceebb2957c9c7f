"""Our use of the API server, against the ways in which it and its client library surprise."""

import asyncio
import json
import subprocess
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from kubedns.local.ports import free_port
from kubedns.run.dataplane import reports
from kubedns_common.answer.catalog import Catalog
from kubedns_common.api.crds import crds
from kubedns_common.api.keys import ENTRY, ZONE, Key
from kubedns_common.bus.reports import ServedVersion
from kubedns_common.kube import lease, watch
from kubedns_common.kube.client import Kube, KubeError, object_path
from kubedns_common.kube.resources import collection_path
from kubedns_common.kube.status import StatusWriter
from kubedns_common.service.queue import NotYetError
from kubedns_common.service.tasks import forever
from kubedns_nameserver.serve.handlers.transfer.monitor import SecondaryMonitor
from kubedns_nameserver.serve.handlers.transfer.peers import Peers
from kubedns_nameserver.serve.zones.store import ZoneStore
from tests.support.objects import entry
from tests.support.stack import paused
from tests.support.waiting import eventually, running

A = ["192.0.2.1"]


class Recorder:
    """Follows a watch: it keeps the objects' names, and counts the lists and the lost watches."""

    def __init__(self):
        self.names = None
        self.lists = self.losses = 0

    def replace(self, kind, objects):
        self.names = {obj["metadata"]["name"] for obj in objects}
        self.lists += 1

    def change(self, obj, *, deleted):
        if deleted:
            self.names.discard(obj["metadata"]["name"])
        else:
            self.names.add(obj["metadata"]["name"])

    def lose(self, kind):
        self.losses += 1


@pytest.fixture
def proxied(cluster, proxy, tmp_path):
    """A kubeconfig that leads through the proxy."""
    return cluster.kubeconfig(tmp_path / "proxied", server=proxy.url)


@asynccontextmanager
async def watching(kubeconfig, kind=ENTRY):
    seen = Recorder()
    async with Kube(str(kubeconfig)) as kube, running(watch.Watch(kube, kind, seen).run()):
        await eventually(lambda: seen.lists)
        yield seen


async def test_a_watch_is_renewed_from_its_version_without_a_list(cluster, proxy, proxied, monkeypatch):
    monkeypatch.setattr(watch, "WATCH_SECONDS", 1)
    async with watching(proxied) as seen:
        await eventually(lambda: len(proxy.requests) > 3)
        cluster.apply(entry("a", A=A))
        await eventually(lambda: seen.names == {"a"})
    assert seen.lists == 1
    assert all("resourceVersion=" in path for path in proxy.requests[1:])


async def test_gone_under_http_200_leads_to_a_list(proxy, proxied):
    proxy.rewrite = lambda query: query | ({"resourceVersion": "1"} if "watch" in query else {})
    async with watching(proxied) as seen:
        await eventually(lambda: seen.losses and seen.lists > 1)


async def test_a_broken_watch_is_never_resumed(cluster, proxy, proxied):
    """A version from the future gives neither events nor an error, and a rebuilt cluster makes one."""
    proxy.rewrite = lambda query: query | ({"resourceVersion": "9" * 12} if "watch" in query else {})

    def has_asked_again():
        """Cut the watch at each try, since an earlier cut may have come before it was open."""
        if len(proxy.requests) > 2:
            return True
        proxy.cut()
        return False

    async with watching(proxied) as seen:
        await eventually(lambda: len(proxy.requests) == 2)
        cluster.apply(entry("a", A=A))
        await eventually(has_asked_again)
        await eventually(lambda: seen.names == {"a"})


async def test_a_request_reads_no_netrc_and_obeys_the_proxy_variables(cluster, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login someone password else\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    async with Kube(str(cluster.plane.kubeconfig)) as kube:
        assert await kube.list(ENTRY) == []
    monkeypatch.setenv("no_proxy", "other.test")
    async with Kube(str(cluster.plane.kubeconfig)) as kube:
        with pytest.raises(KubeError, match="Proxy"):
            await kube.list(ENTRY)


async def test_an_absent_crd_is_empty_and_is_picked_up_later(cluster, proxy, proxied):
    crd = crds()[1]
    path = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
    cluster.call("DELETE", f"{path}/{crd['metadata']['name']}")
    try:
        await eventually(lambda: cluster.request("GET", f"{path}/{crd['metadata']['name']}")[0] == 404)
        async with watching(proxied) as seen:
            assert seen.names == set()
            started, before = time.monotonic(), len(proxy.requests)
            await eventually(lambda: len(proxy.requests) >= before + 2)
            assert time.monotonic() - started > watch.LAST_RETRY  # It pauses between tries.
            cluster.plane.start()
            cluster.apply(entry("a", A=A))
            await eventually(lambda: seen.names == {"a"})
    finally:
        cluster.plane.start()


async def test_an_event_of_five_megabytes_is_read(cluster):
    path = collection_path("ConfigMap", "default")
    async with watching(cluster.plane.kubeconfig, "ConfigMap") as seen:
        cluster.call("POST", path, {"metadata": {"name": "long"}, "data": {"x": "<" * 900_000}})
        await eventually(lambda: "long" in seen.names)
    cluster.call("DELETE", f"{path}/long")
    assert seen.losses == 0


async def test_errors_raise_and_silence_ends(proxy, proxied):
    async with Kube(str(proxied)) as kube:
        with pytest.raises(KubeError, match="HTTP 404: 404 page not found"):
            await kube.get("/apis/nope.test/v1/things/one")
        assert await kube.get(object_path(Key.of(entry("nope")))) is None
        proxy.silent = True
        with pytest.raises(KubeError, match="no answer in time"):
            await kube.request("GET", "/version", timeout=0.2)


async def test_exec_credentials_are_fetched_again_once_refused(cluster, tmp_path):
    credential = tmp_path / "credential"

    def issue(token):
        api = "client.authentication.k8s.io/v1"
        credential.write_text(
            json.dumps({"apiVersion": api, "kind": "ExecCredential", "status": {"token": token}})
        )
        return {"exec": {"apiVersion": api, "command": "cat", "args": [str(credential)]}}

    async with Kube(f"kubedns@{cluster.kubeconfig(tmp_path / 'k', user=issue('expired'))}") as kube:
        issue(cluster.plane.token)
        with pytest.raises(KubeError, match="401"):
            await kube.request("GET", collection_path(ENTRY))
        assert (await kube.request("GET", collection_path(ENTRY)))["items"] == []


async def test_a_status_from_a_stale_view_is_not_written(cluster):
    obj = entry("a", A=A)
    cluster.apply(obj)
    key, first = Key.of(obj), cluster.get(obj)
    async with Kube(str(cluster.plane.kubeconfig)) as kube:
        writer = StatusWriter(kube, lambda: None)
        writer.observe(key, first)
        await writer.write(key, lambda obj: {"state": "Pending", "message": "m"})
        writer.observe(key, first)  # Our own write has overtaken this event.
        await writer.write(key, lambda obj: {"state": "Ready"})
        cluster.apply(entry("a", A=["192.0.2.2"]))
        with pytest.raises(NotYetError):
            await writer.write(key, lambda obj: {"state": "Invalid"})
    assert cluster.get(obj)["status"] == {"state": "Ready", "message": "m"}


async def test_a_leader_stops_before_its_lease_ends_when_the_api_server_freezes(cluster):
    terms = []

    async def work():
        terms.append("began")
        try:
            await forever()
        finally:
            terms.append("ended")

    async with Kube(str(cluster.plane.kubeconfig)) as kube:
        ours = lease.Lease(kube, "default", "frozen", "me")
        async with running(ours.lead(work)):
            await eventually(lambda: terms)
            with paused(cluster.plane.apiserver):
                await eventually(lambda: "ended" in terms, timeout=lease.DURATION)
                with pytest.raises(lease.NotLeaderError):
                    ours.check()
            await eventually(lambda: terms == ["began", "ended", "began"])


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "no such file"), ("token: secret: [", "not a valid kubeconfig"), ("{}", "")],
)
def test_a_bad_kubeconfig_stops_the_start_with_one_line(tmp_path, content, message):
    path = tmp_path / "kubeconfig"
    if content:
        path.write_text(content)
    command = [sys.executable, "-m", "kubedns", "watcher", f"--kubeconfig={path}"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1
    assert line.startswith(f"Error: kubeconfig {path}: {message}")
    assert "secret" not in line


async def test_the_first_reports_of_pods_create_their_lease_and_appear_on_it(cluster, monkeypatch):
    monkeypatch.setattr(reports, "INTERVAL", 600)
    zone = Key("", "default", ZONE, "first")
    async with Kube(str(cluster.plane.kubeconfig)) as kube, AsyncExitStack() as pods:
        for name in ("a", "b", "c"):
            store = ZoneStore(Catalog(), "default", zone, None)
            store.saved[zone] = ServedVersion(7, name, serving=True)
            store.news.set()
            posting = reports.LeaseReports(kube, zone).keep_posting(store, SecondaryMonitor(Peers([])), name)
            await pods.enter_async_context(running(posting))
        path = reports.LeaseReports(kube, zone).ref.path

        async def all_have_reported():
            heard = reports.LeaseReports(kube, zone).read(await kube.get(path) or {"metadata": {}})
            return sorted(report.zones[zone].content_hash for report in heard) == ["a", "b", "c"]

        await eventually(all_have_reported)
    cluster.call("DELETE", path)


async def test_a_request_that_is_cancelled_as_it_times_out_is_cancelled(proxy, proxied):
    """After a stall, both come at once. A worker that saw only the timeout would outlive its term."""
    proxy.silent = True
    async with Kube(str(proxied)) as kube:
        request = asyncio.create_task(kube.request("GET", "/version", timeout=1))
        asyncio.get_running_loop().call_later(1, request.cancel)
        await eventually(lambda: proxy.requests or request.done())
        time.sleep(1.1)  # This is the stall.
        await asyncio.wait([request])
    assert request.cancelled()
