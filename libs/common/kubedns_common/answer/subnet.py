"""EDNS Client Subnet (RFC 7871)."""

import struct
from typing import NamedTuple

CLIENT_SUBNET = 8

_HEAD = struct.Struct("!HBB")  # family, source prefix, scope prefix
_ADDRESS_BYTES = {1: 4, 2: 16}


class Subnet(NamedTuple):
    family: int
    prefix: int
    start: bytes  # as many bytes of the address as the prefix covers

    @classmethod
    def parse(cls, data: bytes) -> "Subnet | None":
        """None if it is malformed."""
        if len(data) < _HEAD.size:
            return None
        family, prefix, _ = _HEAD.unpack_from(data)
        start = data[_HEAD.size :]
        if not prefix:  # dig sends family 0 for this
            return cls(family, 0, b"") if family <= 2 and not start else None
        if len(start) != (prefix + 7) // 8 or len(start) > _ADDRESS_BYTES.get(family, 0):
            return None
        return None if start[-1] & 0xFF >> (prefix - 1) % 8 + 1 else cls(family, prefix, start)

    @property
    def address(self) -> bytes:
        return self.start.ljust(_ADDRESS_BYTES[self.family], b"\0")

    def option(self) -> bytes:
        """For a reply, with scope 0."""
        data = _HEAD.pack(self.family, self.prefix, 0) + self.start
        return struct.pack("!HH", CLIENT_SUBNET, len(data)) + data

    def scoped(self, opt: bytes, scope: int) -> bytes:
        """An OPT record that ends in our `option`, with another scope."""
        at = len(opt) - len(self.start) - 1
        return opt[:at] + bytes([scope]) + opt[at + 1 :]
