"""Blocking HTTP requests to the local processes. They never go through a proxy."""

import http.client
import ssl
from collections.abc import Mapping
from contextlib import closing
from typing import NamedTuple

from kubedns_common.service.address import Address

_TIMEOUT_SECONDS = 10


class Reply(NamedTuple):
    """`status` is 0 if no reply came, and `text` then says why."""

    status: int
    text: str

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300


def request(
    address: Address,
    path: str,
    method: str = "GET",
    body: str | None = None,
    headers: Mapping[str, str] | None = None,
    tls: ssl.SSLContext | None = None,
) -> Reply:
    connection = (
        http.client.HTTPSConnection(*address, timeout=_TIMEOUT_SECONDS, context=tls)
        if tls
        else http.client.HTTPConnection(*address, timeout=_TIMEOUT_SECONDS)
    )
    try:
        with closing(connection):
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return Reply(response.status, response.read().decode(errors="replace"))
    except (OSError, http.client.HTTPException) as error:
        return Reply(0, str(error))
