"""Zones on which the compiled loop is compared with the general path."""

import random
from functools import cache

from kubedns_common.dnssec.domain_keys import DomainKeys
from kubedns_common.dnssec.schedule import Schedule
from kubedns_common.dnssec.signer import sign
from kubedns_common.dnssec.signing_key import Algorithm
from tests.support import compiled
from tests.support.dnssec import signing_key
from tests.support.geo import EU, US
from tests.support.objects import endpoint, entry, records, target, zone
from tests.support.world import World

ONE, TWO, THREE, FOUR = (f"192.0.2.{n}" for n in range(1, 5))


def tangle(rng, n):
    """Yield the objects of a zone with few labels, so that wildcards, aliases, cuts and nested zones meet."""
    domain = f"z{n}.test" if n % 5 else f"b.a.z{n + 1}.test"

    def name(first="ab"):
        return ".".join([rng.choice(first), *rng.choices(["a", "b"] * 9 + ["m" * 63], k=rng.randrange(3))])

    def host():
        return rng.choice([name(), name(), name(), "@", f"a.z{n + 1}.test.", f"{name()}.other."])

    values = {
        "A": lambda: f"192.0.2.{rng.randrange(256)}",
        "AAAA": lambda: f"2001:db8::{rng.randrange(999)}",
        "TXT": lambda: "x" * rng.randrange(1, 255),
        "MX": lambda: f"{rng.randrange(99)} {host()}",
        "SRV": lambda: f"0 0 {rng.randrange(99)} {host()}",
        **dict.fromkeys(["NS", "PTR", "CNAME", "DNAME"], host),
    }
    domains = [domain, f"alias{n}.test"] if n % 2 else [domain]
    yield zone(f"z{n}", domains, minimumTTL=rng.choice([60, 9999]))
    if n % 3 == 0:
        yield zone(f"nested{n}", "b.b", parentRef=f"z{n}")
    for at in range(14):
        rtype = rng.choices(list(values), [8, 4, 2, 2, 2, 2, 1, 6, 0.5])[0]
        count = 1 if "NAME" in rtype else rng.choice([1, 1, 2, 3, 12, 40])
        data = sorted({values[rtype]() for _ in range(count)})
        yield entry(f"e{n}-{at}", name("aab*"), f"z{n}", records=records(**{rtype: data}))


def tangles(rng, count):
    return [obj for n in range(count) for obj in tangle(rng, n)]


@cache
def signed_tangles():
    """Return the signed versions of tangled zones.

    Some are signed with two keys, some have a domain that is not signed, and some lie inside others.
    """
    rng = random.Random(2)
    filler = entry("many", [f"h{n}" for n in range(150)], "z1", TXT=["splits the chain's first leaf"])
    # The referral to so many name servers is truncated.
    wide = entry("wide", zone="z2", NS=[f"{'n' * 60}{n}.test" for n in range(20)])
    world = World(filler, wide, *tangles(rng, 12))
    both = (signing_key(), signing_key("other", Algorithm.ED25519))
    versions = {}
    for n, key in enumerate(sorted(world.versions)):
        content = world.engine.view.root(key).content()
        keys = DomainKeys(both, both, both) if n % 3 == 0 else DomainKeys.single(signing_key())
        domains = content.domains[:1] if n % 4 == 1 else content.domains
        signed = sign(content, dict.fromkeys(domains, keys), Schedule.at(compiled.START, key))
        versions[key] = signed.version(1)
    return versions


def policies(mode="order"):
    """Return a world whose answers are chosen by place, in turn and by weight."""
    weights = {"weight_eu_0_1": ONE, "weight_us_0_3": TWO, "weight_us_1_3": THREE, "weight_za_0_0": FOUR}
    return World(
        zone("geo", "geo.test", sources={"dnsEndpoints": {"weights": mode}}),
        entry("alias", zone="geo", CNAME="near"),
        entry("mail", zone="geo", records=records(MX="1 near")),
        endpoint(
            "app",
            target("near.geo.test", [f"{EU}1", f"{EU}2", f"{US}1"], strategy="geoip"),
            target("*.geo.test", [f"{US}7", f"{EU}7"], strategy="geoip"),
            target("turns.geo.test", [ONE, TWO, THREE], strategy="roundRobin"),
            target("heavy.geo.test", [ONE, TWO, THREE, FOUR], strategy="roundRobin", **weights),
        ),
    )
