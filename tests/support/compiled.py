"""The compiled loop beside the general path, and seeded input for both.

As a program, `python -m tests.support.compiled LIBRARY ZONES ROUNDS` fuzzes a build of the loop.
"""

import asyncio
import copy
import importlib.util
import itertools
import pickle
import random
import socket
import struct
import sys
import threading
from contextlib import suppress
from pathlib import Path

from kubedns_common.answer import nodes, policy
from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.limiter import Limiter
from kubedns_common.answer.query import MAX_IDENTITY_BYTES
from kubedns_nameserver.serve import protection
from kubedns_nameserver.serve.handlers.forward.cache import Cache
from kubedns_nameserver.serve.handlers.forward.handler import Forwarder
from kubedns_nameserver.serve.handlers.forward.message import BadReplyError, Question, Reply
from kubedns_nameserver.serve.handlers.routes import Route, is_ordinary
from kubedns_nameserver.serve.native.forward_cache import FORWARDED_HEAD
from kubedns_nameserver.serve.responder import Responder
from tests.support import compiled_signed, streams

TYPES = [1, 1, 1, 2, 5, 6, 12, 15, 16, 28, 33, 39, 43, 65, 255]
HOSTS = ["192.0.2.1", "192.0.2.200", "::ffff:192.0.2.1", "10.1.2.3", "10.128.0.1", "2001:db8::1", "fd00::1"]
SUBNETS = [b"\0\0\0\0", b"\0\1\x18\0\xc6\x33\x64", b"\0\1\x17\5\xcb\0\x70", b"\0\2\x20\0\x20\1\x0d\xb8"]
SUBNETS += [b"\0\1\x18\0\x0a\1\2", b"\0\1\x08\0\x0a", b"\0\2\x10\0\xfd\0"]  # of views
_SUBNET_OPTION, _COOKIE_OPTION, _PADDING_OPTION, _NSID_OPTION = 8, 10, 12, 3
_COOKIE_BYTES = 24  # of a client's cookie together with our server's
_COOKIE_HEAD = struct.pack("!HH", _COOKIE_OPTION, _COOKIE_BYTES)
START = 1_800_000_000
EXEMPT = ("10.0.0.0/9", "fc00::/7")
IDENTITY = b"i" * MAX_IDENTITY_BYTES
COOKIE_KEYS = (b"k" * 16, b"l" * 16)
# A stub's name, two of no domain, a reverse name, and one that a zone answers whatever the cache holds.
FORWARDED = [
    b"\1a\4corp\4test\0",
    b"\3out\4test\0",
    b"\0",
    b"\0011\0010\0010\00210\7in-addr\4arpa\0",
    b"\1a\7cluster\5local\0",
]


class _Draws(random.Random):
    """The compiled loop's random numbers (SplitMix64), with which Python shuffles as the loop does."""

    def __init__(self, seed):
        super().__init__()
        self._state = seed

    def random(self):
        self._state = bits = (self._state + 0x9E3779B97F4A7C15) % 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        return ((bits ^ bits >> 31) >> 11) / 2**53


class Pair:
    """Both paths on one catalog and one clock, each with a limiter of its own."""

    def __init__(self, catalog, *, protected=False, tcp=False, identity=IDENTITY):
        from kubedns_nameserver.serve.native.mirror import Mirror

        self.catalog = catalog
        self.tcp = tcp
        self.seconds = 0.0
        self._seed = 0
        catalog.identity = identity
        self.mirror = Mirror(catalog)
        self.cache = Cache(lambda: self.seconds, self.mirror)
        self.responder = Responder(catalog, routes=[Route(is_ordinary, Forwarder(catalog, self.cache))])
        limiter = Limiter(3, 2) if protected else None
        self.guard = protection.Protection(
            self.responder.answer, limiter=limiter, exempt=EXEMPT, identity=catalog.identity
        )
        if protected:
            self.guard.keys = COOKIE_KEYS
            self.mirror.set_cookie_keys(COOKIE_KEYS)
            self.mirror.set_limiter(copy.deepcopy(limiter), EXEMPT)
        self.mirror.open_if_complete()

    def time(self):
        return START + self.seconds

    def monotonic_ns(self):
        return int(self.seconds * 1e9)

    def compiled(self, packet, host=HOSTS[0], *, on_event_loop=True):
        on_miss = self.mirror.on_miss if on_event_loop else None
        return self.mirror.core.answer(
            packet, self.tcp, protection.packed_address(host), int(self.time()), self.monotonic_ns(), on_miss
        )

    def general(self, packet, host=HOSTS[0]):
        clock = protection.time
        protection.time = self  # It stands in for the module, with `time` and `monotonic_ns`.
        try:
            return self.guard.answer(packet, self.tcp, (host, 53)) or b""
        finally:
            protection.time = clock

    def agree(self, packet, host=HOSTS[0]):
        """Return the reply of both, or None if the compiled loop passes the query on."""
        self._seed += 1
        self.mirror.core.seed_draws(self._seed)
        reply = self.compiled(packet, host)
        if reply is not None:
            policy.random = _Draws(self._seed)
            try:
                assert reply == self.general(packet, host), packet
            finally:
                policy.random = random
        return reply

    def remember(self, question, message):
        """Cache another server's reply, as the forwarder would."""
        reply = Reply(message, question.query(bytes(2), None))
        if reply.rcode in (0, 3):
            self.cache.put(question, reply)


def upstream_reply(rng, question):
    """Return a reply of any size, positive or negative, with records in each section and perhaps an OPT."""

    def record(rtype, data):
        return nodes.wire_records(rtype, rng.choice([2, 900, 5000, 5000]), [data])

    answers = [record(nodes.A, rng.randbytes(4)) for _ in range(rng.choice([0, 1, 1, 2, 28, 70, 90]))]
    authorities = [] if answers else [record(nodes.SOA, bytes(18) + (3000).to_bytes(4))]
    additionals = [record(nodes.AAAA, rng.randbytes(16)) for _ in range(rng.randrange(3))]
    if rng.random() < 0.5:
        additionals.append(struct.pack("!BHHIH", 0, nodes.OPT, 1232, 0, 0))
    low_flags = rng.choice([0x80, 0xA0]) | (0 if answers else rng.choice([0, 3]))
    header = struct.pack("!HBB4H", 0, 0x81, low_flags, 1, len(answers), len(authorities), len(additionals))
    return header + question.query(bytes(2), None)[12:] + b"".join(answers + authorities + additionals)


def compare_forwarded(pair, rng, rounds):
    """As `compare`, for names whose replies are cached now and then. Some of those are damaged."""
    replies = []
    for _ in range(rounds // 100):
        for _ in range(100):
            question = Question(
                rng.choice(FORWARDED), rng.choice(TYPES), rng.random() < 0.3, rng.random() < 0.5
            )
            with suppress(BadReplyError):
                pair.remember(question, _seldom_damaged(rng, upstream_reply(rng, question)))
        replies += compare(pair, FORWARDED, rng, 100)
    return replies


def query(rng, names, cookies=()):
    """Return a random query for one of the names, or for a name below it."""
    name = rng.choice(names)
    if len(name) < 240 and rng.random() < 0.3:
        name = rng.choice([b"\1a", b"\1*", b"\1x", b"\1x\1y", b"\x0elocaltargets-x"]) + name
    name = name.swapcase() if rng.random() < 0.3 else name
    offered = [
        (_SUBNET_OPTION, rng.choice(SUBNETS)),
        (_COOKIE_OPTION, rng.choice([bytes(8), bytes(16), *cookies[-20:]])),
        (_PADDING_OPTION, b"pad"),
        (_NSID_OPTION, b""),
    ]
    # This damages options within a valid packet, which damage to the whole packet would seldom do.
    chosen = [(code, _seldom_damaged(rng, data)) for code, data in rng.choices(offered, k=rng.randrange(3))]
    options = _seldom_damaged(
        rng, b"".join(struct.pack("!HH", code, len(data)) + data for code, data in chosen)
    )
    size, flags = rng.choice([0, rng.randrange(512, 1300), 4096]), rng.choice([0, 0x8000])
    opt = struct.pack("!BHHIH", 0, nodes.OPT, size, flags, len(options)) + options
    if rng.random() >= 0.7:
        opt = b""
    header = struct.pack("!6H", rng.getrandbits(16), rng.getrandbits(16) & 0x7FF, 1, 0, 0, bool(opt))
    return header + name + struct.pack("!HH", rng.choice(TYPES), 1) + opt


def damaged(rng, data):
    """Return the data with bytes inserted, replaced or cut out in one to three places."""
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, 1, 1, 1, 2, 999])] = rng.choice(
            [b"", b"\0", b"\1", b"\xc0", b"\xff", rng.randbytes(1)]
        )
    return bytes(data)


def _seldom_damaged(rng, data):
    return damaged(rng, data) if rng.random() < 0.08 else data


def names_in(versions):
    return [name for version in versions for name, _ in version.items() if name and name[0] < 64]


def compare(pair, names, rng, rounds):
    """Ask both paths random queries, and return the replies. Some queries are damaged."""
    replies, cookies = [], {host: [] for host in HOSTS}
    for _ in range(rounds):
        pair.seconds += rng.choice([1 / 512] * 50 + [1, 1, 700])  # exact both as floats and in nanoseconds
        host = rng.choice(HOSTS)
        packet = query(rng, names, cookies[host])
        if rng.random() < 0.15:
            packet = damaged(rng, packet)
        reply = pair.agree(packet, host)
        replies.append(reply)
        if reply and reply[:-_COOKIE_BYTES].endswith(_COOKIE_HEAD):
            cookies[host].append(reply[-_COOKIE_BYTES:])
    return replies


async def compare_streams(catalog, names, rng, connections):
    """Check that the TCP worker and Python together send what Python alone would. Return the replies.

    The bytes are cut anywhere, some queries are damaged or long, and some sockets take few bytes at a time.
    """
    from kubedns_nameserver.serve.native.tcp_worker import TcpWorker

    pair = Pair(catalog, tcp=True)

    def any_query():
        packet = query(rng, names)
        return rng.choices([packet, damaged(rng, packet), packet + bytes(3000)], [200, 2, 1])[0]

    async def client(server):
        queries = [any_query() for _ in range(rng.choice([1, 10, 300]))]
        stream = b"".join(map(streams.frame, queries))
        cuts = sorted(rng.choices(range(len(stream)), k=rng.choice([0, 3, 100])))
        pieces = [stream[start:end] for start, end in itertools.pairwise([0, *cuts, len(stream)])]
        replies = await streams.converse(server, pieces, rng.choice([None, 1]))
        assert replies == list(itertools.takewhile(bool, map(pair.general, queries)))
        return replies

    async with streams.serving(pair.responder.answer, worker=TcpWorker(pair.mirror)) as server:
        return await asyncio.gather(*(client(server) for _ in range(connections)))


class _GeoDatabase:
    """Puts each address in one of three places, by its first byte."""

    def locate(self, address, fields):
        return (str(address[0] % 3),), 8


def _with_damaged_nodes(rng, version):
    """Return the version with damaged nodes, which only a faulty writer could publish."""
    values = {name: damaged(rng, node) for name, node in version.items() if name and rng.random() < 0.2}
    return compiled_signed.with_values(version, values, rng.randbytes(16))


def _with_damaged_rules(rng, node):
    return nodes.encode(
        rrset._replace(rdatas=[rng.choice([rule, damaged(rng, rule)]) for rule in rrset.rdatas])
        if rrset.rtype == nodes.POLICY
        else rrset
        for rrset in nodes.rrsets(node)
    )


def _overfill(core, rng):
    """Offer more forwarded replies than fit, and damaged ones, which only a faulty encoder could."""
    encoded = FORWARDED_HEAD.pack(0, 2**62, 0, 1, 0, 0) + b"\0\6" + nodes.wire_records(16, 9, [bytes(1000)])
    for number in range(5000):
        core.keep_reply(Question(FORWARDED[1], number), encoded)
        with suppress(ValueError):
            core.keep_reply(Question(FORWARDED[1], number), damaged(rng, encoded[:26]) + encoded[26:])
    for number in range(5000):
        question = Question(FORWARDED[1], number).query(bytes(2), {})
        core.answer(question, False, socket.inet_aton(HOSTS[0]), START, 2 * 10**9, None)


def _fuzz_views(versions, rng, rounds):
    catalog = Catalog()
    catalog.complete, catalog.geo_database = True, _GeoDatabase()
    for key, version in versions.items():
        catalog.put(key, version)
    pair, names = Pair(catalog), names_in(versions.values())
    compare(pair, names, rng, rounds // 4)
    # Damage within the rules leaves a node valid, so that the loop reads them.
    for _ in range(rounds // 40):
        key, version = rng.choice(list(versions.items()))
        values = {name: _with_damaged_rules(rng, version.get(name)) for name in names_in([version])}
        catalog.put(key, compiled_signed.with_values(version, values, rng.randbytes(16)))
        for _ in range(30):
            pair.compiled(query(rng, names), rng.choice(HOSTS))


def _fuzz_signed(versions, rng, rounds):
    catalog = Catalog()
    catalog.complete, catalog.geo_database = True, _GeoDatabase()
    pair = Pair(catalog)
    for key, version in versions.items():
        catalog.put(key, compiled_signed.with_overlong_domain(version))
        catalog.put(key, version)
    names = {key: compiled_signed.names_in([version]) for key, version in versions.items()}
    for _ in range(rounds // 40):
        key = rng.choice(list(versions))
        pair.tcp = rng.random() < 0.3
        compiled_signed.compare(pair, names[key], rng, 15)
        with_damage = rng.choice([compiled_signed.with_damaged_chain, _with_damaged_nodes])
        catalog.put(key, with_damage(rng, versions[key]))
        for _ in range(60):
            pair.compiled(compiled_signed.any_query(rng, names[key]))
        catalog.put(key, versions[key])


def _fuzz_plain(catalog, plain, cluster, rng, rounds):
    """Compare the paths on unsigned zones, and then with a cluster's zone that forwards. Both stay loaded."""
    pair = Pair(catalog, protected=True)
    for key, version in plain.items():
        catalog.put(key, version)
    names = names_in(plain.values())
    compare(pair, names, rng, rounds)
    pair.tcp = True
    compare(pair, names, rng, rounds // 4)
    for _ in range(max(1, rounds // 3000)):
        asyncio.run(compare_streams(catalog, names, rng, 20))

    for key, version in cluster.items():
        catalog.put(key, version)
    for tcp in (False, True):
        pair.tcp = tcp
        compare(pair, names_in(cluster.values()), rng, rounds // 4)
        compare_forwarded(pair, rng, rounds // 8)


def _fuzz_under_workers(core, catalog, versions, cluster, rng, rounds):
    """Change and remove versions and forwarded replies while worker threads read them."""
    pair = Pair(catalog)
    names = {key: names_in([version]) + FORWARDED for key, version in versions}
    with socket.socket(type=socket.SOCK_DGRAM) as server, socket.socket(type=socket.SOCK_DGRAM) as client:
        server.bind(("127.0.0.1", 0))
        listener = core.Listener(pair.mirror.core, server.fileno())
        workers = [threading.Thread(target=listener.work) for _ in range(2)]
        for worker in workers:
            worker.start()
        for _ in range(rounds // 40):
            key, version = rng.choice(versions)
            catalog.put(key, _with_damaged_nodes(rng, version))
            if rng.random() < 0.1:
                catalog.geo_database = _GeoDatabase()
            for _ in range(40):
                question = Question(rng.choice(FORWARDED), rng.choice(TYPES))
                pair.remember(question, upstream_reply(rng, question))
                packet = query(rng, names[key])
                pair.compiled(packet)
                client.sendto(rng.choice([packet, damaged(rng, packet)]), server.getsockname())
            catalog.put(key, rng.choice([None, version]))
            listener.drain(pair.mirror.on_miss, lambda packet, tcp, client: packet or None, None)
        for key, version in cluster.items():
            catalog.put(key, version)
        _overfill(pair.mirror.core, rng)
        listener.stop()
        for worker in workers:
            worker.join()


def _fuzz(library, zones, rounds):
    # The mirror is imported only after this, so it takes the given build in place of the installed one.
    spec = importlib.util.spec_from_file_location("kubedns_nameserver.serve.native._core", library)
    core = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = core
    plain, policies, cluster, signed, viewed = pickle.loads(Path(zones).read_bytes())
    rng, catalog = random.Random(rounds), Catalog()
    catalog.complete = True

    _fuzz_plain(catalog, plain, cluster, rng, rounds)
    _fuzz_views(viewed, rng, rounds)
    _fuzz_signed(signed, rng, rounds)
    drawn_often = [*policies.items(), *cluster.items(), *viewed.items()] * 10
    _fuzz_under_workers(core, catalog, [*plain.items(), *signed.items(), *drawn_often], cluster, rng, rounds)
    assert sys.modules["kubedns_nameserver.serve.native.mirror"]._core is core


if __name__ == "__main__":
    _fuzz(sys.argv[1], sys.argv[2], int(sys.argv[3]))
