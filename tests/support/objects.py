"""Functions that make a manifest in one line of a test."""

from kubedns_common.api.keys import CONNECTOR, DNS_KINDS, DNS_RECORD, DNS_ZONE, ENDPOINT, ENTRY, ZONE


def _object(kind, name, namespace, spec):
    metadata = {"name": name, "namespace": namespace}
    return {"apiVersion": DNS_KINDS[kind].api_version, "kind": kind, "metadata": metadata, "spec": spec}


def zone(name="main", domains="ex.test", namespace="default", **spec):
    spec = {key.removesuffix("_"): value for key, value in spec.items()}  # `class_` stands for `class`.
    names = [domains] if isinstance(domains, str) else domains
    return _object(ZONE, name, namespace, {"domainNames": names, "email": "ops@ex.test"} | spec)


def entry(name, names=None, zone="main", namespace="default", **spec):
    """Return an entry, whose DNS name is that of the object unless `names` says otherwise."""
    if names is None:
        names = [name]
    elif isinstance(names, str):
        names = [names]
    place = {"dnsNames": names}
    if zone is not None:
        place["zoneRef"] = zone
    return _object(ENTRY, name, namespace, place | spec)


def target(name, targets, rtype="A", ttl=None, **labels):
    """Return an item of a DNSEndpoint. In `labels`, _ stands for -."""
    labels = {key.replace("_", "-"): value for key, value in labels.items()}
    item = {"dnsName": name, "targets": targets, "recordType": rtype, "recordTTL": ttl, "labels": labels}
    return {field: value for field, value in item.items() if value}


def endpoint(name, *targets, namespace="default", **metadata):
    obj = _object(ENDPOINT, name, namespace, {"endpoints": list(targets)})
    return obj | {"metadata": obj["metadata"] | metadata}


def dns_zone(name="lab", domain="lab.test", namespace="default", address="192.0.2.53", **spec):
    required = {
        "domain": domain,
        "primaryNS": {"ipAddress": address},
        "respPersonEmail": "first.last@lab.test",
    }
    return _object(DNS_ZONE, name, namespace, required | spec)


def dns_record(name, rtype, value, owner=None, zone="lab", namespace="default", **more):
    record = {"name": name if owner is None else owner, "type": rtype, "value": value} | more
    return _object(DNS_RECORD, name, namespace, {"record": record, "dnsZoneRef": {"name": zone}})


def connector(name="core", namespace="default", kind="Deployment", **spec):
    required = {"corednsCM": {}, "corednsDeployment": {"type": kind, "name": "coredns"}}
    return _object(CONNECTOR, name, namespace, required | spec)


def records(**by_type):
    return [
        {"type": rtype, "values": [value] if isinstance(value, str) else value}
        for rtype, value in by_type.items()
    ]


def condition(obj, kind="Ready"):
    return next((item for item in obj.get("status", {}).get("conditions", ()) if item["type"] == kind), {})


def granted(name, names, namespace, zone="dns/main", **spec):
    """Return an entry with `zone`. Its names are relative to ex.test, unless they end in a dot."""
    names = [names] if isinstance(names, str) else names
    full = [each if each.endswith(".") else f"{each}.ex.test".removeprefix("@.") for each in names]
    return _object(ENTRY, name, namespace, {"dnsNames": full, "zone": zone} | spec)


def grant(namespaces, names=None, types=None):
    """Return a grant. Each argument is a text with spaces between its items."""
    fields = {"namespaces": namespaces, "names": names, "types": types}
    return {field: text.split() for field, text in fields.items() if text is not None}
