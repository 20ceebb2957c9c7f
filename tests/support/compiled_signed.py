"""Seeded queries with DO for both paths, and damage to signed zones."""

import struct
from dataclasses import replace

from kubedns_common.answer import chain, nodes
from kubedns_common.answer.names import is_name, is_within
from kubedns_common.answer.pages import Head, Version

TYPES = [1, 1, 1, 1, 2, 5, 6, 12, 15, 16, 28, 33, 39, 43, 43, 46, 48, 50, 59, 255]


def names_in(versions):
    """Return the names of signed versions, and the owners of a few of their links."""
    names = []
    for version in versions:
        for key, value in version.items():
            if is_name(key) and any(is_within(key, domain) for domain in version.head.domains):
                names.append(key)
            elif key.startswith(chain.CHAIN) and (link := next(chain.links(value), None)):
                names.append(chain.owner(link.name_hash, version.head.domains[0]))
    return names


def query(name, rtype=nodes.A, size=1232):
    opt = struct.pack("!BHHIH", 0, nodes.OPT, size, 0x8000, 0)
    return struct.pack("!6H", 0, 0, 1, 0, 0, 1) + name + struct.pack("!HH", rtype, nodes.IN) + opt


def any_query(rng, names):
    """Return a random query. Its name may have any length, so that hashing ends anywhere in a block."""
    name = rng.choice(names)
    for _ in range(rng.choice([0, 0, 0, 1, 1, 2])):
        label = rng.choice([b"a", b"*", b"x" * rng.randint(1, 63), rng.randbytes(4)])
        if len(name) + len(label) < 255:
            name = bytes([len(label)]) + label + name
    name = name.swapcase() if rng.random() < 0.3 else name
    return query(name, rng.choice(TYPES), rng.choice([512, rng.randrange(512, 1232), 1232, 1232]))


def compare(pair, names, rng, rounds):
    return [pair.agree(any_query(rng, names)) for _ in range(rounds)]


def with_values(version, values, page=b"p" * 16):
    """Return the version with other values for some keys. None removes a key."""
    bucket = {key: value for key, value in (dict(version.items()) | values).items() if value is not None}
    head = Head(1, "", version.head.domains, (page,), signing=version.head.signing)
    return Version(head, {page: bucket})


def with_overlong_domain(version):
    """Return the version with a head that only a faulty writer could publish."""
    head = replace(version.head, domains=tuple(b"\1x" * 200 + domain for domain in version.head.domains))
    return Version(head, {}, version)


def _damaged_leaf(rng, leaf):
    """Return a damaged leaf, or None. Most pass as a node, so only the checks of a leaf can find them."""
    sets = [nodes.encode_set(*each) for each in nodes.encoded_sets(leaf)]
    index = rng.randbytes(rng.choice([rng.randrange(99), chain.HASH_BYTES + 24 * len(sets[1:])]))
    at = rng.randrange(min(len(leaf), rng.choice([20, 120, 9999])))
    return rng.choice(
        [
            leaf[:at] + rng.randbytes(1) + leaf[at + 1 :],
            leaf[:at],
            nodes.encode([nodes.RRset(nodes.NSEC3, 0, (index,))]) + b"".join(sets[1:]),
            nodes.EMPTY + b"".join(sets[: rng.randint(0, len(sets))]),
            nodes.EMPTY + b"".join(rng.sample(sets, len(sets))),
            chain.encode_leaf(rng.randbytes(chain.HASH_BYTES), []),
            None,
        ]
    )


def with_damaged_chain(rng, version):
    values = {
        key: _damaged_leaf(rng, value)
        for key, value in version.items()
        if key.startswith(chain.CHAIN) and rng.random() < 0.6
    }
    return with_values(version, values, rng.randbytes(16))
