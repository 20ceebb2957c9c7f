"""A zone with views, and names whose addresses depend on them."""

import dns.message

from kubedns_common.answer.respond import respond
from tests.support import geo
from tests.support.objects import entry, records, zone

INSIDE, LAB, NEAR, PUBLIC, SPARE = "10.0.0.8", "10.1.0.8", "198.51.100.7", "192.0.2.10", "192.0.2.11"
INSIDE6, PUBLIC6 = "fd00::8", "2001:db8::10"
RESOLVER = "10.0.0.53"

VIEWS = [
    {
        "name": "lab",
        "networks": ["10.1.2.0/24", "10.1.3.128/25", "127.0.0.12"],
        "trustSubnetFrom": [RESOLVER],
    },
    {
        "name": "office",
        "networks": ["10.0.0.0/9", "fd00::/8", "127.0.0.11"],
        "trustSubnetFrom": [RESOLVER, "192.0.2.200", "127.0.0.13"],
    },
    {"name": "eu", "places": {"datacenter": ["eu", "0"]}},
]


def to(addresses, *views, **more):
    """Return a target, which is named after its first address."""
    addresses = [addresses] if isinstance(addresses, str) else addresses
    name = addresses[0].replace(".", "-").replace(":", "-")
    target = {"name": name, "addresses": addresses}
    if views:
        target["views"] = list(views)
    return target | more


def viewed_zone(domain="ex.test", name="main", **spec):
    """Return the zone and its entries."""
    www = [to(INSIDE, "office"), to(LAB, "lab"), to(NEAR, "eu"), to(PUBLIC)]
    split = [
        to(INSIDE, "office", weight=3),
        to([LAB, NEAR], "office", weight=1),
        to(PUBLIC, weight=1),
        to(SPARE, weight=1),
    ]
    turns = [to([INSIDE, LAB], "office"), to([PUBLIC, SPARE])]
    return [
        zone(name, domain, **{"nameServers": ["ns.elsewhere.test"], "views": VIEWS} | spec),
        entry("www", ["@", "www", "*.wild"], name, targets=www),
        entry("dual", zone=name, targets=[to([INSIDE, INSIDE6], "office"), to([PUBLIC, PUBLIC6])]),
        entry("partial", zone=name, targets=[to(INSIDE, "office"), to([PUBLIC, PUBLIC6])]),
        entry("intranet", zone=name, targets=[to(INSIDE, "office")]),
        entry("split", zone=name, targets=split),
        entry("turns", zone=name, targets=turns, roundRobin=True),
        entry("plain", zone=name, A=[PUBLIC]),
        entry("alias", zone=name, CNAME=f"www.{domain}"),
        entry("mail", zone=name, records=records(MX=["1 www", "2 intranet", "3 partial"])),
    ]


def ask(catalog, name, source, subnet=None, rtype="A", *, tcp=False):
    return dns.message.from_wire(
        respond(geo.query(name, subnet, rtype).to_wire(), catalog, tcp, (source, 53))
    )
