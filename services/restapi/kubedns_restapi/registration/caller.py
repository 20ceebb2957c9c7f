"""The API server, with the token of whoever is calling us and nothing of our own."""

import base64
import re
from contextlib import suppress
from contextvars import ContextVar
from typing import Any

from kubernetes_asyncio.client import Configuration

from kubedns_common.kube.access import Access
from kubedns_common.kube.client import Kube
from kubedns_restapi.registration.errors import Code, EtcdError

TOKEN: ContextVar[str] = ContextVar("token")  # each request has a task, and so a value, of its own


def token_in(authorization: str) -> str:
    """Return the bearer token, or the password of Basic authentication, which etcd's clients send."""
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            scheme, token = "bearer", base64.b64decode(token).decode().partition(":")[2]
    if scheme.lower() != "bearer" or not re.fullmatch(r"[\x21-\x7e]{1,16384}", token.strip()):
        raise EtcdError(Code.UNAUTHENTICATED, "send a Kubernetes token, as a bearer token or as the password")
    return token.strip()


class _Settings(Configuration):
    """Client settings that send the token of the present request."""

    async def auth_settings(self) -> Any:
        return {"caller": {"key": "Authorization", "value": f"Bearer {TOKEN.get()}"}}


class CallerKube(Kube):
    """A client that acts with the rights of the token in TOKEN."""

    has_credentials = False

    async def _load(self) -> Access:
        """Keep only the way to the server. Our certificate, or our `as`, would replace the caller."""
        own, settings = (await super()._load()).settings, _Settings()
        for name in ("host", "ssl_ca_cert", "verify_ssl", "tls_server_name", "proxy"):
            setattr(settings, name, getattr(own, name))
        return Access(settings)
