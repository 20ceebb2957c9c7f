"""Seeded random objects of every kind, over so few names that they collide often."""

from kubedns_common.api import zone_maps
from kubedns_common.api.keys import (
    CONFIG_MAP,
    DNS_RECORD,
    DNS_ZONE,
    ENDPOINT,
    ENTRY,
    PLURALS,
    POD,
    SERVICE,
    SKY_KEY,
    SLICE,
    Key,
)
from kubedns_common.compile.dnszone import status
from tests.support.discovery import member, part, pod, service, sky
from tests.support.objects import dns_record, dns_zone, endpoint, entry, records, target, zone
from tests.support.world import SERIAL, World

NAMES = ["@", "a", "b", "*", "a.a", "b.a", "*.a", "a.b", "a.b.a", "ns.a", "apex.dns"]
SERVICE_NAMES = ["s.default.svc", "h.s.default.svc", "t.default.svc", "192-0-2-1.default.pod"]
ZONES = ["z0", "z1", "z2", "z3"]
DOMAINS = ["ex.test", "a.ex.test", "b.a.ex.test", "other.test"]
ADDRESSES = ["192.0.2.0", "192.0.2.1", "192.0.2.2"]
DS = "1 13 2 " + "ab" * 32


def full_name(rng):
    name = rng.choice(["@", "a", "a", "b", "b", "a.a", "*.a", "ns.a", *SERVICE_NAMES])
    return f"{name}.{rng.choice(['ex.test'] * 3 + DOMAINS)}".removeprefix("@.")


def labelled(rng, obj):
    labels = obj["metadata"].get("labels", {}) | {"dns": rng.choice(["yes"] * 4 + ["no"])}
    return obj | {"metadata": obj["metadata"] | {"labels": labels}}


def random_sources(rng):
    def selection(**more):
        return {"namespaces": ["*"], "selectors": rng.choice([[], ["dns=yes"]])} | more

    every = {
        "entries": selection(mode=rng.choice(["FilterByZones"] * 3 + ["Subdomains"])),
        "dnsEndpoints": selection(TTL=rng.choice([0, 20])),
        "services": selection(pods=rng.choice(["verified", "insecure"])),
        "skydns": selection(),
        "nameServerService": "s.default",
    }
    return {field: value for field, value in every.items() if rng.random() < 0.85}


def random_zone(rng, namespace, *, selecting=False):
    spec = {"TTL": rng.choice([60, 300]), "email": rng.choice(["ops@ex.test"] * 6 + ["bad"])}
    if rng.random() < 0.5:
        domains = rng.sample(DOMAINS, rng.choice([1, 1, 2]))
        spec |= rng.choice([{}, {"nameServers": ["ns.a.ex.test"]}])
        if selecting:
            spec["sources"] = random_sources(rng)
    else:
        domains = rng.sample(["a", "b", "b.a"], rng.choice([1, 1, 2]))
        spec["parentRef"] = rng.choice(ZONES)
    return zone(rng.choice(ZONES), domains, namespace, **spec)


def random_records(rng, *, aliases):
    choices = [
        {"A": [f"192.0.2.{rng.randrange(3)}"], "TTL": rng.choice([0, 30])},
        {"TXT": [rng.choice("xy")]},
        {"NS": [rng.choice(["ns.a.ex.test", "a.b.ex.test", "ns.other.test"])]},
        {"SRV": {"service": "s", "records": [{"protocol": "TCP", "port": 1, "host": "a"}]}},
        {"records": records(MX="1 a", DS=DS)},
        {"A": ["bad"]},
    ]
    if aliases:
        choices += [{"CNAME": rng.choice(["a.ex.test", "b.ex.test"])}] * 3
        choices += [{"records": records(DNAME=rng.choice(["b", "other.test."]))}]
    return choices


def random_named_entry(rng, namespace, zones=ZONES, *, aliases=True):
    choices = random_records(rng, aliases=aliases)
    names = rng.sample(NAMES, rng.choice([1, 1, 2]))
    return entry(f"e{rng.randrange(12)}", names, rng.choice(zones), namespace, **rng.choice(choices))


def random_entry(rng, namespace):
    if rng.random() < 0.4:
        return random_named_entry(rng, namespace)
    names = [rng.choice([full_name(rng)] * 4 + ["a"]) for _ in range(rng.choice([1, 1, 2]))]
    spec = rng.choice(random_records(rng, aliases=True))
    return labelled(rng, entry(f"e{rng.randrange(12)}", names, None, namespace, **spec))


def random_endpoint(rng, namespace):
    def item():
        rtype, values = rng.choice(
            [
                ("A", rng.sample(ADDRESSES, rng.choice([1, 2]))),
                ("A", ["bad", ADDRESSES[0]]),
                ("CNAME", [rng.choice(["a.ex.test", "b.ex.test"])]),
                ("CNAME", ["a.ex.test"]),
                ("TXT", ["x"]),
                ("NS", ["ns.a.ex.test"]),
            ]
        )
        name = rng.choice([full_name(rng)] * 9 + ["s.default"])
        return target(name, values, rtype, **rng.choice([{}, {"strategy": "roundRobin"}]))

    items = [item() for _ in range(rng.choice([1, 1, 2]))]
    return labelled(rng, endpoint(f"e{rng.randrange(5)}", *items, namespace=namespace))


def random_service(rng, namespace):
    name = rng.choice("st")
    choices = [
        service(name, namespace=namespace),
        service(name, namespace=namespace, publishNotReadyAddresses=True),
        service(name, rng.choice(ADDRESSES), namespace=namespace),
        service(name, namespace=namespace, type="ExternalName", externalName="a.ex.test"),
    ]
    return labelled(rng, rng.choice(choices))


def random_slice(rng, namespace):
    members = [
        member(rng.choice([*ADDRESSES, "bad"]), rng.choice(["h", None]), rng.choice([True, True, False]))
        for _ in range(rng.randrange(3))
    ]
    made = part(rng.choice("sst"), *members, namespace=namespace)
    # Its name does not follow from its Service's, so an edit can move it to another.
    return made | {"metadata": made["metadata"] | {"name": f"slice-{rng.randrange(3)}"}}


def random_pod(rng, namespace):
    phase = rng.choice(["Running", "Running", "Failed"])
    return pod(f"p{rng.randrange(2)}", rng.choice(ADDRESSES), namespace=namespace, phase=phase)


def random_sky_key(rng, namespace):
    name = rng.choice(["a", "a", "a", "b", "c", "a.a", "b.a", "c.a", "x.ns.dns"])
    made = sky(name, "ex.test", namespace, host=rng.choice([*ADDRESSES, "1.2"]), text=rng.choice(["", "x"]))
    return labelled(rng, made | {"metadata": made["metadata"] | {"name": f"k{rng.randrange(6)}"}})


def random_dns_zone(rng, namespace):
    domain, address = rng.choice(["lab.test"] * 3 + DOMAINS), rng.choice([*ADDRESSES, "bad"])
    return dns_zone(rng.choice(["lab", "lab", "two"]), domain, namespace, address, ttl=rng.choice([1, 2]))


def random_dns_record(rng, namespace):
    rtype, value = rng.choice(
        [
            ("A", rng.choice([*ADDRESSES, "bad"])),
            ("CNAME", rng.choice("ab")),
            ("NS", "x.test."),
            ("MX", "1 a"),
        ]
    )
    owner = rng.choice(["@", "a", "a", "b.a", "ns1", "a.lab.test."])
    return dns_record(
        f"r{rng.randrange(6)}", rtype, value, owner, rng.choice(["lab", "lab", "two"]), namespace
    )


# Every source needs a line here, which a test checks.
RANDOM_OBJECTS = {
    ENTRY: random_entry,
    ENDPOINT: random_endpoint,
    SERVICE: random_service,
    SLICE: random_slice,
    POD: random_pod,
    SKY_KEY: random_sky_key,
    DNS_ZONE: random_dns_zone,
    DNS_RECORD: random_dns_record,
}


class EditedWorld(World):
    """A world that edits itself at random, and starts with a zone that selects from all namespaces.

    It also writes the statuses and the ConfigMap that `snapshot` would for a DNSZone.
    """

    namespaces = ("default",) * 4 + ("dns-system",)
    zone_edits = 0.08  # their share of all edits

    def __init__(self, rng, **options):
        super().__init__(**options)
        self.rng = rng
        # Some kinds get most of the edits, so that their objects meet.
        self.kinds = [*RANDOM_OBJECTS, *rng.sample(sorted(RANDOM_OBJECTS), 3) * 5]

    def start(self):
        self.apply(zone("z0", "ex.test", "dns-system", sources=random_sources(self.rng)))

    def random_zone(self):
        return random_zone(self.rng, self.rng.choice(["default", "dns-system"]), selecting=True)

    def edit(self):
        """Make or delete one to three objects at once."""
        self._apply_random_edits(self._object_of_any_kind, deletions=0.15)
        self._step(self._dns_zone_writes())

    def _object_of_any_kind(self):
        namespace = self.rng.choice(self.namespaces)
        if self.rng.random() < self.zone_edits:
            return self.random_zone()
        return RANDOM_OBJECTS[self.rng.choice(self.kinds)](self.rng, namespace)

    def _apply_random_edits(self, random_object, deletions):
        """Apply one or three random objects in one step. `deletions` is the share that is deleted instead."""
        edits, gone = {}, set()
        for _ in range(self.rng.choice([1, 1, 3])):
            made = random_object()
            key = Key.of(made)
            if self.rng.random() >= deletions:
                edits[key] = made
            elif key in self.objects:
                gone.add(key)
        self.apply(*(obj for key, obj in edits.items() if key not in gone), delete=gone)

    def take_over(self, engine, objects):
        """Go on with another engine that has these objects, and write their statuses."""
        self.engine, self.objects = engine, objects
        self.verdicts = {key: verdict for key in objects if (verdict := engine.view.verdict(key))}
        self._step({key: self._with_status(key) for key in self.verdicts if key.kind in PLURALS})
        self._step(self._dns_zone_writes())

    def _dns_zone_writes(self):
        writes = {}
        for key, obj in self.objects.items():
            verdict = self.verdicts.get(key)
            if key.kind == DNS_RECORD:
                written = status.of_record(obj, verdict, served=bool(verdict.root), has_zone=True, now="now")
                writes[key] = obj | {"status": written}
            elif key.kind == DNS_ZONE:
                written = status.of_zone(obj, verdict, None, served=True, has_connector=False, now="now")
                writes[key] = obj | {"status": written}
                if file := self.engine.view.zone_file(key):
                    writes[key._replace(kind=CONFIG_MAP)] = _config_map(obj, file)
            elif key.kind == CONFIG_MAP and key._replace(kind=DNS_ZONE) not in self.objects:
                writes[key] = None
        return {key: obj for key, obj in writes.items() if obj != self.objects.get(key)}


def _config_map(owner, file):
    name, namespace = owner["metadata"]["name"], owner["metadata"]["namespace"]
    metadata = {
        "name": name,
        "namespace": namespace,
        "labels": zone_maps.LABELS,
        "annotations": {zone_maps.DOMAIN: file.domain, zone_maps.ZONE_REF: name},
    }
    return {
        "kind": CONFIG_MAP,
        "metadata": metadata,
        "data": {zone_maps.file_name(file.domain): file.text(SERIAL)},
    }
