"""Keys and signed zones for tests."""

import hashlib
import time
from functools import cache

import dns.message
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from kubedns_common.answer.catalog import Catalog
from kubedns_common.answer.respond import respond
from kubedns_common.api.keys import Key
from kubedns_common.dnssec.domain_keys import DomainKeys
from kubedns_common.dnssec.schedule import Schedule
from kubedns_common.dnssec.signer import sign
from kubedns_common.dnssec.signing_key import ENTRY_POINT_KEY, Algorithm, SigningKey
from tests.support.edits import DS, NAMES
from tests.support.geo import EU, US
from tests.support.objects import endpoint, entry, records, target, zone
from tests.support.world import World, zone_key

APEX = b"\2ex\4test\0"
ADDRESSES = [f"192.0.2.{number}" for number in range(8)]


@cache
def signing_key(seed="", algorithm=Algorithm.ECDSAP256SHA256, flags=ENTRY_POINT_KEY):
    """Return the key of a seed. Only an RSA key differs from one run to the next."""
    secret = hashlib.sha256(seed.encode()).digest()
    if algorithm == Algorithm.RSASHA256:
        private = rsa.generate_private_key(65537, 2048)
    elif algorithm == Algorithm.ED25519:
        private = ed25519.Ed25519PrivateKey.from_private_bytes(secret)
    else:
        curve = ec.SECP256R1() if algorithm == Algorithm.ECDSAP256SHA256 else ec.SECP384R1()
        private = ec.derive_private_key(int.from_bytes(secret[1:]), curve)
    return SigningKey.from_private(private, flags)


CHILD, CHILD_KEY = b"\6secure" + APEX, signing_key("child")
CHILDREN_ADDRESS = "127.0.0.4"


def signed_zone(domains="ex.test", **spec):
    """Return a zone that BIND loads as it is, since its name server needs no address in it."""
    usual = {"nameServers": ["ns.elsewhere.test"], "sources": {"dnsEndpoints": {}}}
    return zone("main", domains, **usual | spec)


def every_kind():
    """Return a zone and objects that give each kind of answer."""
    weights = {f"weight_{number}_0_1": ADDRESSES[number] for number in range(3)}
    return [
        signed_zone(sources={"dnsEndpoints": {"weights": "pick"}}),
        zone("nested", "nested", parentRef="main"),
        zone("bare", "bare", parentRef="main"),
        entry("inner", zone="nested", A=ADDRESSES[:1]),
        entry("www", A=ADDRESSES[:2], AAAA=["2001:db8::1"]),
        entry("deep", "a.b.deep", TXT=["deep"]),
        entry("wild", "*.wild", A=ADDRESSES[:1]),
        entry("wild-empty", "a.*.hollow", A=ADDRESSES[:1]),
        entry("wild-alias", "*.hop", CNAME="x.wild.ex.test"),
        entry("alias", CNAME="www.ex.test"),
        entry("dangling", CNAME="gone.ex.test"),
        entry("mail", records=records(MX=["1 www", "2 x.wild"])),
        entry("moved", records=records(DNAME="wild")),
        entry("large", TXT=[letter * 200 for letter in "abcde"]),
        entry("plain", NS=["ns.x.plain.ex.test"]),
        entry("secure", NS=["ns.x.plain.ex.test"], records=records(DS=CHILD_KEY.ds_text(CHILD))),
        entry("glue", "ns.x.plain", A=[CHILDREN_ADDRESS]),
        entry("into-cut", CNAME="www.secure.ex.test"),
        endpoint(
            "policies",
            target("pick.ex.test", ADDRESSES[:3], **weights),
            target("shuffle.ex.test", ADDRESSES[:3], strategy="roundRobin"),
            target("geo.ex.test", [f"{EU}1", f"{EU}2", f"{US}3"], strategy="geoip"),
            target("geo7.ex.test", [f"{EU}1", *(f"{US}{number}" for number in range(6))], strategy="geoip"),
        ),
    ]


# Questions for each kind of answer that `every_kind` gives without a referral, by rcode.
IN_ZONE = {
    "NOERROR": """
        @/SOA @/DNSKEY @/CDS www/A www/TXT b.deep/A *.wild/A x.y.wild/A x.y.wild/TXT x.hollow/A
        alias/A alias/TXT y.hop/A y.hop/TXT z.moved/A mail/MX large/TXT plain/DS secure/DS
        inner.nested/A nested/SOA bare/A pick/A shuffle/A geo/A
    """,
    "NXDOMAIN": "gone/A x.y.b.deep/A dangling/A gone.nested/A",
}


def cases(by_rcode):
    """Yield the name, the type and the rcode of each question in a table such as `IN_ZONE`."""
    for rcode, questions in by_rcode.items():
        for question in questions.split():
            name, rtype = question.split("/")
            yield f"{name}.ex.test".removeprefix("@."), rtype, rcode


class SignedWorld:
    """The root zone `main`, which is compiled, signed and served with the next serial after each change."""

    def __init__(self, *objects, keys=None, now=None):
        self.world = World(*objects)
        self.keys = keys or {APEX: DomainKeys.single(signing_key())}
        self.schedule = Schedule.at(now or time.time(), zone_key())
        self.catalog = Catalog()
        self.catalog.complete = True
        self.serial, self.signed, self.version = 0, None, None
        self.sign()

    @property
    def root(self):
        return self.world.engine.view.root(zone_key())

    def apply(self, *objects, delete=()):
        self.world.apply(*objects, delete=delete)
        return self.sign()

    def sign(self):
        """Sign and serve the zone. Return the number of new signatures, without the SOA's."""
        self.signed = sign(self.root.content(), self.keys, self.schedule, self.signed)
        self.serial += 1
        self.version = self.signed.version(self.serial, self.version)
        self.catalog.put(zone_key(), self.version)
        return self.signed.signatures_made

    def ask(self, name, rtype="A", *, tcp=True, **options):
        query = dns.message.make_query(name, rtype, **({"flags": 0, "want_dnssec": True} | options))
        return dns.message.from_wire(respond(query.to_wire(), self.catalog, tcp))

    def edit(self, rng):
        """Make or delete one to three random objects at once."""
        made = {Key.of(obj): obj for obj in (random_object(rng) for _ in range(rng.randint(1, 3)))}
        gone = {key for key in made if key in self.world.objects and rng.random() < 0.4}
        self.apply(*(obj for key, obj in made.items() if key not in gone), delete=gone)


# With these, a cut can lie above an empty name that lies above glue.
RANDOM_NAMES = [*NAMES, "ns.x.b.a", "x.y.b", "*.y.b", "x.*.b"]


def random_object(rng):
    draw = rng.random()
    if draw < 0.07:
        return zone(f"nested{rng.randrange(2)}", rng.choice(["b", "b.a", "n"]), parentRef="main")
    if draw < 0.17:  # around the size at which a leaf of the chain splits
        return entry(
            "many", [f"h{number}.many" for number in range(rng.choice([1, 45, 55, 65, 150]))], A=ADDRESSES[:1]
        )
    if draw < 0.27:
        name = rng.choice(["a", "geo", "*.a"]) + ".ex.test"
        addresses = rng.sample(ADDRESSES, rng.choice([0, 1, 3, 7]))
        return endpoint(
            f"e{rng.randrange(2)}", target(name, addresses, strategy=rng.choice(["geoip", "roundRobin"]))
        )
    if draw < 0.37:
        return entry("glue", ["ns.x.b.a", "ns.a"], A=ADDRESSES[:1])
    servers = [rng.choice(["ns.a.ex.test", "ns.x.b.a.ex.test", "ns.other.test"])]
    spec = rng.choice(
        [
            {"A": rng.sample(ADDRESSES, 2), "TTL": rng.choice([0, 30, 200_000])},
            {"TXT": [rng.choice("xy")]},
            {"NS": servers},
            {"NS": servers, "records": records(DS=DS)},
            {"records": records(MX="1 A.Ex.Test.", CAA='0 issue "ca.test"', NAPTR='1 1 "u" "" "" Up.Test.')},
            {"CNAME": rng.choice(["a.ex.test", "b.ex.test", "x.a.ex.test", "gone.ex.test"])},
            {"records": records(DNAME=rng.choice(["b", "other.test."]))},
        ]
    )
    return entry(f"e{rng.randrange(12)}", rng.sample(RANDOM_NAMES, rng.choice([1, 1, 2])), **spec)
