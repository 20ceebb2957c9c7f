"""Real API servers under KCP's URLs: a provider workspace, and logical clusters on shards."""

import asyncio
import json
import re
import ssl

import aiohttp
from aiohttp import web

from kubedns_common.kube.resources import Ref, collection_path
from tests.support.cluster import Cluster
from tests.support.proxy import Proxy
from tests.support.waiting import until

EXPORT = "coredns.mandelsoft.org"
PROVIDER = "root:provider"

_PATH = re.compile(r"(?:/services/apiexport/([^/]+)/[^/]+)?/clusters/([^/]+)(/.*)")
_SLICE, _BINDING = (Ref(kind, "", EXPORT) for kind in ("APIExportEndpointSlice", "APIBinding"))


def _install(cluster, ref):
    plural = collection_path(ref.kind).rpartition("/")[2]
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    spec = {
        "group": "apis.kcp.io",
        "scope": "Cluster",
        "names": {"kind": ref.kind, "plural": plural},
        "versions": [{"name": "v1alpha1", "served": True, "storage": True, "schema": schema}],
    }
    crd = {"metadata": {"name": f"{plural}.apis.kcp.io"}, "spec": spec}
    cluster.request("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd)
    until(lambda: cluster.plane.request(collection_path(ref.kind), "DELETE").ok)


def _marked(obj, member):
    """Annotate an object, or the items of a list, with their logical cluster, as KCP does."""
    for each in obj.get("items", [obj]):
        if each.get("metadata", {}).get("name"):
            each["metadata"].setdefault("annotations", {})["kcp.io/cluster"] = member
    return obj


class Kcp(Proxy):
    """Routes the paths of KCP's workspaces and virtual workspaces to the API servers that play them."""

    def __init__(self, provider, shards):
        """`shards` has, for each shard, the control plane that plays each of its logical clusters."""
        super().__init__(provider)
        self.shards = shards
        self.down = set()
        self._planes = {PROVIDER: provider}
        for planes in shards.values():
            self._planes |= planes
        self._tls = {
            name: ssl.create_default_context(cafile=plane.ca_file) for name, plane in self._planes.items()
        }
        self._clusters = {name: Cluster(plane) for name, plane in self._planes.items()}
        for name, cluster in self._clusters.items():
            _install(cluster, _SLICE if name == PROVIDER else _BINDING)

    def kubeconfig(self, path):
        return self._clusters[PROVIDER].kubeconfig(path, server=f"{self.url}/clusters/{PROVIDER}")

    def publish(self, *shards, valid=True):
        status = {
            "endpoints": [{"url": f"{self.url}/services/apiexport/{shard}/{EXPORT}"} for shard in shards],
            "conditions": [{"type": "APIExportValid", "status": str(valid)}],
        }
        self._put(PROVIDER, _SLICE.manifest(status=status))

    def bind(self, member, name=EXPORT):
        self._put(member, _BINDING._replace(name=name).manifest())

    def unbind(self, member, name=EXPORT):
        self._clusters[member].call("DELETE", _BINDING._replace(name=name).path)

    def _put(self, name, obj):
        path = f"{Ref.of(obj).path}?fieldManager=test"
        self._clusters[name].call("PATCH", path, obj, "application/apply-patch+yaml")

    async def _pass(self, request):
        self.requests.append(f"{request.method} {request.path}")
        shard, member, path = _PATH.fullmatch(request.path).groups()
        if shard in self.down:
            return web.Response(status=503)
        if shard and request.headers["Authorization"] != f"Bearer {self._plane.token}":
            return web.Response(status=401)
        if shard and member not in ("*", *self.shards[shard]):
            return web.Response(status=403)
        members = list(self.shards[shard]) if member == "*" else [member]
        body = await request.read()
        assert b'"member"' not in body

        def ask(name, **query):
            plane = self._planes[name]
            token = f"Bearer {plane.token}" if shard else request.headers["Authorization"]
            headers = {"Authorization": token, "Content-Type": request.headers["Content-Type"]}
            params = {key: value for key, value in request.query.items() if key != "limit"} | query
            return self._session.request(
                request.method,
                plane.url + path,
                params=params,
                headers=headers,
                data=body,
                ssl=self._tls[name],
            )

        if "watch" in request.query:
            return await self._watch(request, members, ask)
        replies = []
        for name in members:
            async with ask(name) as upstream:
                if upstream.status >= 300:
                    return web.Response(status=upstream.status, body=await upstream.read())
                replies.append(_marked(await upstream.json(), name))
        if member == "*":  # one version stands for those of all the servers
            version = ",".join(reply["metadata"]["resourceVersion"] for reply in replies)
            items = [item for reply in replies for item in reply["items"]]
            return web.json_response({"metadata": {"resourceVersion": version}, "items": items})
        return web.json_response(replies[0], status=upstream.status)

    async def _watch(self, request, members, ask):
        versions = dict(zip(members, request.query["resourceVersion"].split(","), strict=True))
        response = web.StreamResponse()
        await response.prepare(request)

        async def relay(name):
            async with ask(name, resourceVersion=versions[name]) as upstream:
                async for line in upstream.content:
                    event = json.loads(line)
                    versions[name] = _marked(event["object"], name)["metadata"].get("resourceVersion")
                    await response.write(json.dumps(event).encode() + b"\n")

        transport = request.transport
        self._open[transport] = request.remote
        try:
            await asyncio.gather(*map(relay, members))
            bookmark = {
                "type": "BOOKMARK",
                "object": {"metadata": {"resourceVersion": ",".join(versions.values())}},
            }
            await response.write(json.dumps(bookmark).encode() + b"\n")
        except (aiohttp.ClientError, ConnectionError):
            pass
        finally:
            self._open.pop(transport, None)
        return response
