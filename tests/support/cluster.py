"""The real API server, as its admin."""

import http.client
import json
import ssl
import subprocess
from urllib.parse import quote

import yaml

from kubedns.local import programs
from kubedns_common.api.crds import MODELS
from kubedns_common.api.keys import CONFIG_MAP, DEFAULT_STATE_NAMESPACE, ENTRY, ZONE, ZONE_CHANGE, Key
from kubedns_common.api.zone_maps import SELECTOR
from kubedns_common.kube.client import object_path
from kubedns_common.kube.resources import collection_path
from tests.support.objects import condition
from tests.support.waiting import until


class Cluster:
    """A client of the API server. It keeps one connection, so each thread needs its own."""

    def __init__(self, plane):
        self.plane = plane
        self.bearer = plane.token
        tls = ssl.create_default_context(cafile=plane.ca_file)
        self._connection = http.client.HTTPSConnection(*plane.address, context=tls, timeout=180)

    def request(self, method, path, body=None, content_type="application/json"):
        headers = {"Authorization": f"Bearer {self.bearer}", "Content-Type": content_type}
        data = body and json.dumps(body, ensure_ascii=False).encode()
        try:
            return self._exchange(method, path, data, headers)
        except (OSError, http.client.HTTPException):
            # The server has restarted, or has closed an idle connection.
            return self._exchange(method, path, data, headers)

    def _exchange(self, method, path, data, headers):
        try:
            self._connection.request(method, path, data, headers)
            response = self._connection.getresponse()
            return response.status, json.loads(response.read())
        except (OSError, http.client.HTTPException):
            self._connection.close()  # The next request opens a new one.
            raise

    def call(self, method, path, body=None, content_type="application/json"):
        status, result = self.request(method, path, body, content_type)
        assert status < 300, result
        return result

    def apply(self, *objects):
        for obj in objects:
            namespace = obj["metadata"]["namespace"]
            if namespace != "default":
                self.request("POST", "/api/v1/namespaces", {"metadata": {"name": namespace}})
            path = object_path(Key.of(obj)) + "?fieldManager=test&force=true"
            self.call("PATCH", path, obj, "application/apply-patch+yaml")

    def patch(self, obj, patch, subresource=""):
        return self.call(
            "PATCH", object_path(Key.of(obj)) + subresource, patch, "application/merge-patch+json"
        )

    def get(self, obj):
        return self.call("GET", object_path(Key.of(obj)))

    def read(self, ref):
        status, obj = self.request("GET", ref.path)
        return obj if status == 200 else None

    def token(self, namespace, account):
        path = f"/api/v1/namespaces/{namespace}/serviceaccounts/{account}/token"
        return self.call("POST", path, {"spec": {}})["status"]["token"]

    def delete(self, *objects):
        for obj in objects:
            self.call("DELETE", object_path(Key.of(obj)))

    def all(self, kinds=(ZONE, ENTRY)):
        return [obj for kind in kinds for obj in self.call("GET", collection_path(kind))["items"]]

    def clear(self):
        """Delete all objects of our kinds, without waiting for their finalizers."""
        maps = self.call("GET", f"{collection_path(CONFIG_MAP)}?labelSelector={quote(SELECTOR)}")["items"]
        objects = [*self.all(MODELS), *(each | {"kind": CONFIG_MAP} for each in maps)]
        for obj in objects:
            if obj["metadata"].get("finalizers"):
                patch = {"metadata": {"finalizers": None}}
                self.request("PATCH", object_path(Key.of(obj)), patch, "application/merge-patch+json")
        for kind, namespace in {(obj["kind"], obj["metadata"]["namespace"]) for obj in objects}:
            self.call("DELETE", object_path(Key("", namespace, kind, "")).rstrip("/"))
        # A zone's holds and history outlive it, and the next test's zone has the same name.
        self.request("DELETE", collection_path(ZONE_CHANGE, DEFAULT_STATE_NAMESPACE))

    def reaches(self, obj, reason="Served", timeout=30):
        """Wait until Ready has this reason at the object's generation, and return the object."""
        seen = None

        def probe():
            nonlocal seen
            seen = self.get(obj)
            ready = condition(seen)
            generation = seen["metadata"]["generation"]
            return ready.get("reason") == reason and ready.get("observedGeneration") == generation

        try:
            until(probe, timeout)
        except AssertionError:
            raise AssertionError(f"{Key.of(obj)} is not {reason}: {seen.get('status')}") from None
        return seen

    def serve(self, *objects):
        self.apply(*objects)
        return [self.reaches(obj) for obj in objects]

    def warnings(self, obj):
        """Return the messages of its Events, without those of earlier objects of that name."""
        metadata = (obj if "uid" in obj["metadata"] else self.get(obj))["metadata"]
        about = quote(f"involvedObject.uid={metadata['uid']},type=Warning")
        found = self.call("GET", f"/api/v1/namespaces/{metadata['namespace']}/events?fieldSelector={about}")
        return "\n".join(item["message"] for item in found["items"])

    def kubectl(self, *arguments, stdin=None):
        cache = self.plane.kubeconfig.parent / "kubectl-cache"
        command = [programs.find("kubectl"), f"--kubeconfig={self.plane.kubeconfig}", f"--cache-dir={cache}"]
        return subprocess.run([*command, *arguments], input=stdin, capture_output=True, text=True)

    def kubeconfig(self, path, *, server=None, user=None):
        """Write a variant of the admin's kubeconfig."""
        config = yaml.safe_load(self.plane.kubeconfig.read_text())
        if server:
            config["clusters"][0]["cluster"] = {"server": server}
        if user:
            config["users"][0]["user"] = user
        path.write_text(yaml.safe_dump(config))
        return path
