"""How objects and shards are identified. Light enough for the DNS server to import."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

GROUP = "coredns.mandelsoft.org"
VERSION = "v1alpha1"
API_VERSION = f"{GROUP}/{VERSION}"

ZONE = "HostedZone"
ENTRY = "CoreDNSEntry"
PLURALS = {ZONE: "hostedzones", ENTRY: "corednsentries"}
SKY_KEY = "SkyDNSKey"  # ours too, but zones select it, and it has no status
ZONE_CHANGE = "ZoneChange"  # ours too, but we write it, and only in the state namespace
BATCH = "Batch"  # several entries of a zone file, which exists only in the process that reads the file

# Kinds of other projects.
ENDPOINT, DNS_ZONE, DNS_RECORD, CONNECTOR = "DNSEndpoint", "DNSZone", "DNSRecord", "DNSConnector"
SERVICE, CONFIG_MAP, SLICE, POD = "Service", "ConfigMap", "EndpointSlice", "Pod"
INGRESS, GATEWAY, LISTENER_SET, NAMESPACE = "Ingress", "Gateway", "ListenerSet", "Namespace"
ROUTE_KINDS = ("HTTPRoute", "GRPCRoute", "TLSRoute", "TCPRoute", "UDPRoute")
HOST_SOURCES = (INGRESS, SERVICE, *ROUTE_KINDS)  # the kinds whose host names get entries
GATEWAY_GROUP = "gateway.networking.k8s.io"
_MONKALE = "monkale.monkale.io/v1alpha1"


class Kind(NamedTuple):
    """Where a kind lives in the API."""

    api_version: str
    plural: str
    # For a source: the chart lets the watcher read it if one of these `kinds` is on, or if none is named.
    switches: tuple[str, ...] = ()
    older_versions: tuple[str, ...] = ()  # They are read where the cluster lacks `api_version`.

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]

    def read_rule(self) -> dict[str, list[str]]:
        """Return the RBAC rule that a watcher of this kind needs."""
        return {"apiGroups": [self.group], "resources": [self.plural], "verbs": ["list", "watch"]}


# Every kind that the compiler reads. They cross NATS.
DNS_KINDS = {
    ZONE: Kind(API_VERSION, PLURALS[ZONE]),
    ENTRY: Kind(API_VERSION, PLURALS[ENTRY]),
    SKY_KEY: Kind(API_VERSION, "skydnskeys"),
    ZONE_CHANGE: Kind(API_VERSION, "zonechanges"),
    ENDPOINT: Kind("externaldns.k8s.io/v1alpha1", "dnsendpoints", switches=("dnsEndpoints",)),
    SERVICE: Kind("v1", "services", switches=("dnsEndpoints", "services")),
    SLICE: Kind("discovery.k8s.io/v1", "endpointslices", switches=("services",)),
    POD: Kind("v1", "pods", switches=("pods",)),
    DNS_ZONE: Kind(_MONKALE, "dnszones"),
    DNS_RECORD: Kind(_MONKALE, "dnsrecords"),
    CONNECTOR: Kind(_MONKALE, "dnsconnectors"),
    CONFIG_MAP: Kind("v1", "configmaps"),
}
_GATEWAY_V1, _GATEWAY_ALPHA = f"{GATEWAY_GROUP}/v1", f"{GATEWAY_GROUP}/v1alpha2"
# These cross NATS too, while a zone has `sources.hosts`. No compiler reads them.
HOST_KINDS = {
    INGRESS: Kind("networking.k8s.io/v1", "ingresses", ("ingresses",)),
    GATEWAY: Kind(_GATEWAY_V1, "gateways", ("gateways",)),
    LISTENER_SET: Kind(_GATEWAY_V1, "listenersets", ("gateways",)),
    "HTTPRoute": Kind(_GATEWAY_V1, "httproutes", ("gateways",)),
    "GRPCRoute": Kind(_GATEWAY_V1, "grpcroutes", ("gateways",), (_GATEWAY_ALPHA,)),
    "TLSRoute": Kind(_GATEWAY_V1, "tlsroutes", ("gateways",), (f"{GATEWAY_GROUP}/v1alpha3", _GATEWAY_ALPHA)),
    "TCPRoute": Kind(_GATEWAY_V1, "tcproutes", ("gateways",), (_GATEWAY_ALPHA,)),
    "UDPRoute": Kind(_GATEWAY_V1, "udproutes", ("gateways",), (_GATEWAY_ALPHA,)),
    NAMESPACE: Kind("v1", "namespaces", ("gateways",)),
}
ZONE_KINDS = frozenset({ZONE, DNS_ZONE})
DNS_ZONE_KINDS = frozenset({DNS_ZONE, DNS_RECORD, CONNECTOR, CONFIG_MAP})  # those of a DNSZone

DEFAULT_CLUSTER = "default"
DEFAULT_STATE_NAMESPACE = "kubedns-state"
MEMBER = "member"  # beside `kind`, in an object that comes from a fleet
# What a watcher adds beside `kind`. docs/reference/events.md describes them.
TRUSTED = "trusted"
AWAITS = "awaits"
UNLISTED = "unlisted"
STATUS_ELSEWHERE = "statusElsewhere"
EXPOSED_IPS = "exposedIPs"
RESOLVED = "resolved"
AHEAD = "ahead"
ATTACHED_FIELDS = (TRUSTED, AWAITS, UNLISTED, STATUS_ELSEWHERE, EXPOSED_IPS, RESOLVED, AHEAD)

SELECTED = "Selected"  # in place of a root zone's name, which has no capitals
GRANTED = "Granted"  # in its place too, if the root zone is in another namespace than the entry
MEMBER_NAME = re.compile(r"[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?")
SHARD_NAME = re.compile(r"[A-Za-z0-9-]{0,63}")

Json = dict[str, Any]
Tenant = tuple[str, str]  # A fleet member and a namespace.


class Key(NamedTuple):
    """One object of one cluster. `member` is the fleet member, and empty outside a fleet."""

    member: str
    namespace: str
    kind: str
    name: str

    @classmethod
    def of(cls, obj: Mapping[str, Any]) -> "Key":
        metadata = obj["metadata"]
        return cls(obj.get(MEMBER, ""), metadata.get("namespace", ""), obj["kind"], metadata["name"])

    @property
    def tenant(self) -> Tenant:
        return self.member, self.namespace

    @property
    def metric_label(self) -> str:
        """NAMESPACE/NAME, and in a fleet MEMBER/NAMESPACE/NAME."""
        return "/".join(filter(None, (self.member, self.namespace, self.name)))

    def zone(self, name: str) -> "Key":
        """Return the zone that a reference in this object names."""
        return Key(self.member, self.namespace, DNS_ZONE if self.kind in DNS_ZONE_KINDS else ZONE, name)

    def __str__(self) -> str:
        text = f"{self.kind} {self.namespace}/{self.name}"
        return f"{text} in {self.member}" if self.member else text


Objects = dict[Key, Json | None]  # None stands for an object that is deleted.


def member_id(cluster_id: str, member: str) -> str:
    return f"{cluster_id}#{member}" if member else cluster_id


class Known(NamedTuple):
    """The members whose objects a view has in full. That an object of another is absent means nothing."""

    members: frozenset[str] = frozenset()  # with "", also every member that is not `pending`
    pending: frozenset[str] = frozenset()

    def covers(self, member: str) -> bool:
        return member in self.members or ("" in self.members and member not in self.pending)


EVERYONE = Known(frozenset({""}))


class Shard(NamedTuple):
    """A class and a runtime. Unset and empty are the same."""

    zone_class: str = ""
    runtime: str = ""

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> "Shard":
        """Read the shard from a zone's `spec` or `status.observed`."""
        return cls(str(fields.get("class") or ""), str(fields.get("runtime") or ""))

    @classmethod
    def annotated(cls, obj: Mapping[str, Any]) -> "Shard":
        """Read the shard from the annotations of a kind whose spec has no place for it."""
        annotations = obj["metadata"].get("annotations") or {}
        return cls(*(annotations.get(f"{GROUP}/{name}") or "" for name in ("class", "runtime")))

    def is_valid(self) -> bool:
        return all(map(SHARD_NAME.fullmatch, self))
