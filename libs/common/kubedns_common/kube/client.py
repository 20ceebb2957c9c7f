"""Requests to the API server, on raw responses. Every one has a deadline and a checked status."""

import asyncio
import json
import os
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import aiohttp
import click
from kubernetes_asyncio import config
from kubernetes_asyncio.client import ApiClient, Configuration

from kubedns_common.api.keys import API_VERSION, PLURALS, Json, Key

TIMEOUT = 10.0
IN_CLUSTER = "in-cluster"

# The charset keeps the library from encoding the body again.
JSON = "application/json"
APPLY = "application/apply-patch+yaml; charset=utf-8"

# An apply is read as YAML, which takes neither these characters raw nor others as surrogate pairs.
_NOT_YAML = re.compile("[\x7f-\uffff]")


class KubeError(Exception):
    def __init__(self, status: int, message: str) -> None:
        """`status` is 0 where there was no answer."""
        super().__init__(f"HTTP {status}: {message}" if status else message)
        self.status = status


def collection_path(kind: str) -> str:
    return f"/apis/{API_VERSION}/{PLURALS[kind]}"


def object_path(key: Key) -> str:
    return f"/apis/{API_VERSION}/namespaces/{key.namespace}/{PLURALS[key.kind]}/{key.name}"


class Kube:
    def __init__(self, kubeconfig: str | None) -> None:
        """PATH, CONTEXT@PATH or `in-cluster`. None: $KUBECONFIG, ~/.kube/config, else in-cluster."""
        home = Path.home() / ".kube" / "config"
        self._source = (
            kubeconfig or os.environ.get("KUBECONFIG") or (str(home) if home.exists() else IN_CLUSTER)
        )
        self._client: ApiClient | None = None
        self._loading = asyncio.Lock()
        self._users: dict[ApiClient, int] = {}

    async def __aenter__(self) -> "Kube":
        try:
            await self._current()
        except KubeError as error:
            raise click.ClickException(str(error)) from None
        return self

    async def __aexit__(self, *exception: object) -> None:
        for client in list(self._users):
            await client.close()

    async def _current(self) -> ApiClient:
        async with self._loading:
            if self._client is None:
                try:
                    self._client = ApiClient(await self._load())
                except Exception as error:  # a kubeconfig can be wrong in any way
                    # The text of a YAML error quotes the file, which holds secrets.
                    known = isinstance(error, OSError | config.ConfigException)
                    why = str(error) if known else f"not a valid kubeconfig ({type(error).__name__})"
                    raise KubeError(0, f"kubeconfig {self._source}: {why}") from None
                self._users[self._client] = 0
            return self._client

    async def _load(self) -> Configuration:
        settings = Configuration()
        if self._source == IN_CLUSTER:
            config.load_incluster_config(client_configuration=settings)
            return settings
        context, _, path = (
            ("", "", self._source) if Path(self._source).exists() else self._source.rpartition("@")
        )
        if not Path(path).exists():
            raise OSError("no such file")
        await config.load_kube_config(path, context or None, settings, persist_config=False)
        return settings

    @asynccontextmanager
    async def stream(
        self,
        method: str,
        path: str,
        query: Mapping[str, object] | None = None,
        body: object = None,
        *,
        content_type: str = JSON,
        timeout: aiohttp.ClientTimeout,
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        """A successful response whose body is still to be read."""
        client = await self._current()
        self._users[client] += 1
        try:
            headers = {"Accept": JSON, "Content-Type": content_type, "User-Agent": "kubedns"}
            for auth in (await client.configuration.auth_settings()).values():
                headers[auth["key"]] = auth["value"]
            if content_type == APPLY:
                text = json.dumps(body, ensure_ascii=False)
                body = _NOT_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", text).encode()
            response: Any = await client.rest_client.request(
                method,
                str(client.configuration.host).rstrip("/") + path,
                query_params=dict(query or {}),
                headers=headers,
                body=body,
                _preload_content=False,
                _request_timeout=timeout,
            )
            async with response:
                if response.status >= 300:
                    raise KubeError(response.status, _message(await response.read()))
                yield response
        except KubeError as error:
            if error.status == 401:  # the library never renews exec credentials or certificates
                self._retire(client)
            raise
        except TimeoutError:
            self._retire(client)  # its other connections are likely to be as silent
            raise KubeError(0, f"{method} {path}: no answer in time") from None
        except (aiohttp.ClientError, OSError, ValueError) as error:
            raise KubeError(0, f"{method} {path}: {type(error).__name__}: {error}") from None
        finally:
            self._users[client] -= 1
            if client is not self._client and not self._users[client]:
                del self._users[client]
                await client.close()

    def _retire(self, client: ApiClient) -> None:
        if self._client is client:
            self._client = None

    async def request(
        self,
        method: str,
        path: str,
        query: Mapping[str, object] | None = None,
        body: object = None,
        *,
        content_type: str = JSON,
        timeout: float = TIMEOUT,
    ) -> Json:
        limit = aiohttp.ClientTimeout(total=timeout)
        async with self.stream(
            method, path, query, body, content_type=content_type, timeout=limit
        ) as response:
            result: Json = json.loads(await response.read())
            return result

    async def get(self, path: str, *, timeout: float = TIMEOUT) -> Json | None:
        try:
            return await self.request("GET", path, timeout=timeout)
        except KubeError as error:
            if error.status == 404:
                return None
            raise


def _message(body: bytes) -> str:
    try:
        return str(json.loads(body)["message"])[:500]
    except (ValueError, KeyError, TypeError):
        return body[:200].decode(errors="replace").strip()
