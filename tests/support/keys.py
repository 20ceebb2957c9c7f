"""A plain client of etcd's v2 keys API, and a real etcd that speaks it."""

import http.client
import json
from contextlib import closing
from typing import NamedTuple
from urllib.parse import urlencode

from kubedns.local import programs, web
from kubedns.local.process import Process
from kubedns_common.api.keys import GROUP
from tests.support.stack import loopback


def role(name, *verbs):
    rule = {"apiGroups": [GROUP], "resources": ["skydnskeys"], "verbs": list(verbs)}
    return {"kind": "Role", "metadata": {"name": name}, "rules": [rule]}


# These are the chart's Roles, by the account that tests bind them to.
ROLES = {
    "kubedns-restapi": role("kubedns-registration", "list", "watch", "update", "delete"),
    "cart": role("kubedns-registrar", "list", "create", "update", "delete"),
}


class Reply(NamedTuple):
    """An HTTP reply of the keys API."""

    status: int
    body: dict
    headers: http.client.HTTPMessage

    @property
    def outcome(self):
        return self.status, self.body.get("action") or self.body["errorCode"]


class Keys:
    """A client of /v2/keys, for restapi and for etcd alike."""

    def __init__(self, address, token=None):
        self.address = address
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def send(self, method, key, body=None, headers=None):
        """Send a request as `curl -X METHOD URL -d BODY` does."""
        headers = {"Content-Type": "application/x-www-form-urlencoded"} | self.headers | (headers or {})
        with closing(http.client.HTTPConnection(*self.address, timeout=60)) as connection:
            connection.request(method, f"/v2/keys{key}", body, headers)
            response = connection.getresponse()
            text = response.read().decode()
        parsed = json.loads(text) if text.startswith("{") else {"text": text}
        return Reply(response.status, parsed, response.headers)

    def call(self, method, key, **form):
        if method in ("PUT", "POST"):
            return self.send(method, key, urlencode(form))
        return self.send(method, f"{key}?{urlencode(form)}")

    def put(self, key, host=None, **form):
        if host:
            form["value"] = json.dumps({"host": host})
        return self.call("PUT", key, **form)

    def get(self, key, **form):
        return self.call("GET", key, **form)

    def delete(self, key, **form):
        return self.call("DELETE", key, **form)


class Etcd(Process):
    """A real etcd with its v2 API, which starts at once."""

    def __init__(self, directory):
        self.address, peer = loopback(), f"http://{loopback()}"
        argv = [programs.find("etcd"), "--enable-v2", f"--data-dir={directory / 'etcd'}"]
        argv += [f"--{use}-client-urls=http://{self.address}" for use in ("listen", "advertise")]
        argv += [f"--{use}-peer-urls={peer}" for use in ("listen", "initial-advertise")]
        argv += [f"--initial-cluster=default={peer}", "--heartbeat-interval=20", "--election-timeout=100"]
        super().__init__("etcd", argv, directory / "etcd.log")
        self.start()
        self.wait_until(lambda: web.request(self.address, "/health").ok)
