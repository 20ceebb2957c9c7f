"""The ConfigMap in which a DNSZone keeps its last good version, as coredns-manager-operator names it."""

from kubedns_common.api.keys import DNS_KINDS, Json

LABELS = {"app": "coredns-addon-operator"}
SELECTOR = "app=coredns-addon-operator"
SERIAL, DOMAIN, ZONE_REF = "SerialNumber", "DomainName", "DNSZoneRef"  # annotations


def finalizer(kind: str) -> str:
    """A zone's ConfigMap has that of the zone."""
    return f"{DNS_KINDS[kind][1]}/finalizers"


def file_name(domain: str) -> str:
    """The ConfigMap's only key."""
    return f"{domain.removesuffix('.')}.zone"


def annotation(config_map: Json | None, name: str) -> str:
    return str((((config_map or {}).get("metadata") or {}).get("annotations") or {}).get(name, ""))


def connector_name(zone: Json | None) -> str:
    return str(((zone or {}).get("spec") or {}).get("connectorName") or "")
