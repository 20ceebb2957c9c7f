"""Choosing loopback ports."""

import contextlib
import os
import secrets
import socket
from collections import deque
from functools import cache
from pathlib import Path

import click

from kubedns_common.service.address import Address
from kubedns_common.service.files import write_private

LOOPBACK = "127.0.0.1"
# The tests set this, so that processes side by side never collide. "1/6" is the second of six shares.
SHARE_VARIABLE = "_KUBEDNS_PORT_SHARE"


def _candidates() -> list[int]:
    """Return ports that no outgoing connection can take while their process restarts."""
    try:
        low, high = map(int, Path("/proc/sys/net/ipv4/ip_local_port_range").read_text().split())
    except OSError:
        low, high = 49152, 65535
    ports = [*range(10000, low), *range(max(high + 1, 10000), 65536)]
    if len(ports) < 1000:
        ports = list(range(10000, 65536))
    # A port is chosen some time before it is bound. Walking on from a random start keeps the
    # choices of one process distinct, and those of different processes far apart.
    start = secrets.randbelow(len(ports))
    return ports[start:] + ports[:start]


_CANDIDATES = deque(_candidates())


@cache
def _share() -> tuple[int, int]:
    """Return this process's share of the ports, and the number of shares. Its first choice fixes them."""
    index, shares = map(int, os.environ.get(SHARE_VARIABLE, "0/1").split("/"))
    return index % shares, shares


def free_port() -> int:
    """Return a loopback port that is free on TCP and UDP, outside the kernel's ephemeral range."""
    index, shares = _share()
    for _ in range(len(_CANDIDATES)):
        port = _CANDIDATES.popleft()
        _CANDIDATES.append(port)
        if port % shares == index and _is_free(port):
            return port
    raise click.ClickException(f"no port is free on {LOOPBACK}")


def kept_port(directory: Path, name: str) -> int:
    """Return the port that `name` last had in this directory if it is free, else a new one."""
    file = directory / "ports" / name
    with contextlib.suppress(FileNotFoundError, ValueError):
        port = int(file.read_text())
        if 0 < port < 65536 and _is_free(port):
            return port
    port = free_port()
    write_private(file, f"{port}\n")
    return port


def _is_free(port: int) -> bool:
    address = Address(LOOPBACK, port)
    try:
        with address.bind(socket.SOCK_STREAM), address.bind(socket.SOCK_DGRAM):
            return True
    except click.ClickException:
        return False
