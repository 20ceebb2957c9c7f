"""Seeded random edits by teams that share zones, with grants that overlap and change."""

from kubedns_common.api.generated import GENERATED
from kubedns_common.api.keys import ENTRY
from tests.support.edits import (
    EditedWorld,
    random_endpoint,
    random_entry,
    random_named_entry,
    random_records,
    random_sources,
)
from tests.support.objects import grant, granted, zone

TEAMS = ("a", "b", "default")
GRANTS = [
    grant("*"),
    grant("*", None, "A AAAA TXT CNAME NS DNAME DS SRV MX"),
    grant("a b", "a *.a", "A NS DNAME CNAME"),
    grant("*", "{namespace} *.{namespace}"),
    grant("a default", "@ b", "A TXT NS"),
]
DOMAINS = {"dns-system": "ex.test", "a": "other.test", "b": "third.test"}
NAMES = ["@", "a", "a", "a", "b", "b", "*", "a.a", "b.a", "*.a", "a.b.a"]


class TeamsWorld(EditedWorld):
    """Three namespaces have a zone `z0`, and entries move between them, `zoneRef` and being selected."""

    def start(self):
        self.selects = self.rng.random() < 0.4
        self.apply(self._zone("dns-system", grants=GRANTS[1:2]), self._zone("a"))

    def edit(self):
        self._apply_random_edits(self._random_object, deletions=0.12)

    def _zone(self, namespace, **spec):
        rng = self.rng
        if self.selects and namespace == "dns-system":
            spec["sources"] = random_sources(rng)
        spec = {"grants": rng.sample(GRANTS, rng.choice([0, 1, 2, 2])), "TTL": rng.choice([60, 300])} | spec
        return zone("z0", DOMAINS[namespace], namespace, **spec)

    def _random_object(self):
        rng = self.rng
        namespace = rng.choice([*TEAMS, "dns-system"])
        draw = rng.random()
        if draw < 0.12:
            owner = rng.choice([*DOMAINS, "dns-system"])
            return self._zone(owner, email=rng.choice(["ops@ex.test"] * 5 + ["bad"]))
        if draw < 0.15:
            return zone("z1", "b", "dns-system", parentRef="z0")
        if draw < 0.2 and self.selects:
            return rng.choice([random_endpoint, random_entry])(rng, namespace)
        made = random_named_entry(rng, namespace, ["z0"]) if draw < 0.35 else self._granted_entry(namespace)
        labels = {GENERATED: "host"} if rng.random() < 0.2 else {}
        assert made["kind"] == ENTRY
        return made | {"metadata": {"name": f"e{rng.randrange(4)}", "namespace": namespace, "labels": labels}}

    def _granted_entry(self, namespace):
        rng = self.rng
        owner = rng.choice([*DOMAINS, *["dns-system"] * 6])
        names = [
            f"{name}.{DOMAINS[owner]}.".removeprefix("@.") for name in rng.sample(NAMES, rng.choice([1, 2]))
        ]
        choices = random_records(rng, aliases=True)
        spec = rng.choice([*choices, *choices[:1] * 5, {"AAAA": ["2001:db8::1"]}, choices[0] | choices[1]])
        path = rng.choice([f"{owner}/z0"] * 12 + ["dns-system/z1", "nowhere/z0", "z0"])
        return granted("e", names, namespace, path, **spec)
