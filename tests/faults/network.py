"""Hosts as network namespaces, and small disks. All of it ends with the namespaces of scripts/test-faults."""

import errno
import socket
import subprocess
from contextlib import contextmanager

from kubedns_common.service.address import Address

# The services talk on one network. The checker has another, so that it still reaches a host that is cut off.
INNER, OUTER = "10.77.1", "10.77.2"
GATEWAY = f"{INNER}.1"


def _ip(*commands, namespace=None):
    where = ["-netns", namespace] if namespace else []
    subprocess.run(["ip", *where, "-batch", "-"], input="\n".join(commands), text=True, check=True)


class Network:
    """Two bridges, to which every host is attached."""

    def __init__(self):
        assert [name for _, name in socket.if_nameindex()] == ["lo"], "run this with `make test-faults`"
        self._hosts = 1
        _ip("link set lo up")
        for number, (bridge, prefix) in enumerate((("inner", INNER), ("outer", OUTER))):
            # Without an address of its own, a bridge changes it as ports come and go.
            _ip(
                f"link add {bridge} address 02:00:00:00:00:0{number} up type bridge",
                f"address add {prefix}.1/24 dev {bridge}",
            )

    def host(self):
        self._hosts += 1
        return Host(self._hosts)


class Host:
    """A network namespace with an address on each bridge."""

    def __init__(self, number):
        self.number, self._name = number, f"host{number}"
        self.inner = f"{INNER}.{number}"
        self.enter = ["nsenter", f"--net=/run/netns/{self._name}"]
        _ip(f"netns add {self._name}")
        for bridge, prefix in (("inner", INNER), ("outer", OUTER)):
            _ip(f"link add {bridge}{number} up master {bridge} type veth peer {bridge} netns {self._name}")
            _ip(
                f"address add {prefix}.{number}/24 dev {bridge}",
                f"link set {bridge} up",
                namespace=self._name,
            )

    def outer(self, port):
        return Address(f"{OUTER}.{self.number}", port)

    @contextmanager
    def cut_off(self):
        """Packets vanish, and neither side is told."""
        _ip(f"link set inner{self.number} nomaster")
        try:
            yield
        finally:
            _ip(f"link set inner{self.number} master inner")


class Disk:
    """A file system in memory that is small enough to fill."""

    def __init__(self, path, megabytes):
        self.path = path
        path.mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "disk", path], check=True)

    def fill(self):
        with (self.path / "filler").open("ab", buffering=0) as file:
            try:
                while True:
                    file.write(bytes(1 << 20))
            except OSError as error:
                assert error.errno == errno.ENOSPC

    @contextmanager
    def full(self):
        self.fill()
        try:
            yield
        finally:
            (self.path / "filler").unlink()

    def remove(self):
        subprocess.run(["umount", self.path], check=True)
