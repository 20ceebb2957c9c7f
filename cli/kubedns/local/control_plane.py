"""A local etcd and kube-apiserver, with the CRDs installed."""

import base64
import json
import ssl
import time
from functools import partial
from pathlib import Path

import click
import yaml

from kubedns.local import programs, web
from kubedns.local.pki import Pki
from kubedns.local.ports import LOOPBACK, kept_port
from kubedns.local.process import START_SECONDS, Pause, Process, nap
from kubedns.local.storage import write_private
from kubedns_common.api.crds import crds
from kubedns_common.api.keys import API_VERSION, Json
from kubedns_common.service.address import Address

_CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"


class ControlPlane:
    def __init__(self, directory: Path) -> None:
        directory = directory.absolute()
        pki = Pki(directory / "pki")
        self.token = pki.token
        self.ca_file = pki.ca_file
        self.kubeconfig = directory / "kubeconfig"
        self.address = Address(LOOPBACK, kept_port(directory, "kube-apiserver"))
        self.url = f"https://{self.address}"
        self._tls = ssl.create_default_context(cafile=self.ca_file)
        self._etcd_address = Address(LOOPBACK, kept_port(directory, "etcd"))
        self.etcd = _etcd(directory, self._etcd_address)
        self.apiserver = _apiserver(directory, self.address, self._etcd_address, pki)

    def start(self, pause: Pause = nap) -> None:
        """Returns once objects of every kubedns kind can be written."""
        try:
            self._write_kubeconfig()
            self.etcd.start()
            self.etcd.wait_until(lambda: web.request(self._etcd_address, "/health").ok, pause)
            self.apiserver.start()
            for path in ("/readyz", "/api/v1/namespaces/default"):
                self.apiserver.wait_until(partial(self._answers, path), pause)
            for crd in crds():
                self._install(crd)
                self.apiserver.wait_until(partial(self._serves, crd["spec"]["names"]["plural"]), pause)
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        # Without etcd the API server cannot finish its shutdown.
        if self.etcd.running:
            self.apiserver.stop()
        else:
            self.apiserver.kill()
        self.etcd.stop()

    def request(self, path: str, method: str = "GET", body: Json | None = None) -> web.Reply:
        """Call the API server as its admin. A PATCH is a server-side apply."""
        headers = {
            "Authorization": f"Bearer {self.token}",
            "Content-Type": "application/apply-patch+yaml" if method == "PATCH" else "application/json",
        }
        return web.request(self.address, path, method, json.dumps(body) if body else None, headers, self._tls)

    def read(self, path: str, pause: Pause = nap) -> Json:
        """GET a path that exists. Outlasts a restart of the API server."""
        deadline = time.monotonic() + START_SECONDS
        while not (reply := self.request(path)).ok:
            if time.monotonic() > deadline:
                raise self.apiserver.failure(f"does not serve {path} ({reply.text})")
            pause()
        body: Json = json.loads(reply.text)
        return body

    def _answers(self, path: str) -> bool:
        return self.request(path).ok

    def _install(self, crd: Json) -> None:
        name = crd["metadata"]["name"]
        reply = self.request(f"{_CRDS}/{name}?fieldManager=kubedns-up&force=true", "PATCH", crd)
        if not reply.ok:
            raise click.ClickException(f"cannot install the CRD {name}: {reply.text}")

    def _serves(self, plural: str) -> bool:
        # kubectl finds kinds through discovery, which can lag behind the kind's own path.
        listed = f'"{plural}"' in self.request(f"/apis/{API_VERSION}").text
        return listed and self._answers(f"/apis/{API_VERSION}/{plural}?limit=1")

    def _write_kubeconfig(self) -> None:
        authority = base64.b64encode(self.ca_file.read_bytes()).decode()
        cluster = {"server": self.url, "certificate-authority-data": authority}
        context = {"cluster": "kubedns", "user": "admin", "namespace": "default"}
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "kubedns", "cluster": cluster}],
            "users": [{"name": "admin", "user": {"token": self.token}}],
            "contexts": [{"name": "kubedns", "context": context}],
            "current-context": "kubedns",
        }
        write_private(self.kubeconfig, yaml.safe_dump(config, sort_keys=False))


def _etcd(directory: Path, address: Address) -> Process:
    program = programs.find("etcd")
    peer = f"http://{LOOPBACK}:{kept_port(directory, 'etcd-peer')}"
    # 3.6 renamed the flag. Without it a watch from "now" can fail with "Too large resource version".
    prefix = "" if programs.version(program) >= (3, 6) else "experimental-"
    argv: list[str | Path] = [
        program,
        f"--data-dir={directory / 'etcd'}",
        f"--listen-client-urls=http://{address}",
        f"--advertise-client-urls=http://{address}",
        f"--listen-peer-urls={peer}",
        f"--initial-advertise-peer-urls={peer}",
        f"--initial-cluster=default={peer}",
        f"--{prefix}watch-progress-notify-interval=1s",
    ]
    return Process("etcd", argv, directory / "logs" / "etcd.log")


def _apiserver(directory: Path, address: Address, etcd: Address, pki: Pki) -> Process:
    argv: list[str | Path] = [
        programs.find("kube-apiserver"),
        f"--etcd-servers=http://{etcd}",
        f"--bind-address={address.host}",
        f"--secure-port={address.port}",
        # A loopback address may be advertised only if no Endpoints are written for it.
        f"--advertise-address={address.host}",
        "--endpoint-reconciler-type=none",
        f"--tls-cert-file={pki.certificate_file}",
        f"--tls-private-key-file={pki.key_file}",
        f"--token-auth-file={pki.token_file}",
        "--authorization-mode=RBAC",
        "--service-cluster-ip-range=10.96.0.0/16",
        "--service-account-issuer=https://kubernetes.default.svc",
        f"--service-account-key-file={pki.service_account_key_file}",
        f"--service-account-signing-key-file={pki.service_account_key_file}",
        # Else one open watch holds up the shutdown for a minute.
        "--shutdown-watch-termination-grace-period=1s",
    ]
    return Process("kube-apiserver", argv, directory / "logs" / "kube-apiserver.log")
