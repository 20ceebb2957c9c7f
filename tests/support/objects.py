"""Manifests in a line."""

from kubedns_common.api.keys import API_VERSION, ENTRY, ZONE


def _object(kind, name, namespace, spec):
    metadata = {"name": name, "namespace": namespace}
    return {"apiVersion": API_VERSION, "kind": kind, "metadata": metadata, "spec": spec}


def zone(name="main", domains="ex.test", namespace="default", **spec):
    spec = {key.removesuffix("_"): value for key, value in spec.items()}  # class_
    names = [domains] if isinstance(domains, str) else domains
    return _object(ZONE, name, namespace, {"domainNames": names, "email": "ops@ex.test"} | spec)


def entry(name, names=None, zone="main", namespace="default", **spec):
    """Named after its object unless `names` says otherwise."""
    names = [name] if names is None else [names] if isinstance(names, str) else names
    return _object(ENTRY, name, namespace, {"dnsNames": names, "zoneRef": zone} | spec)


def records(**by_type):
    return [
        {"type": rtype, "values": [value] if isinstance(value, str) else value}
        for rtype, value in by_type.items()
    ]


def condition(obj, kind="Ready"):
    return next((item for item in obj.get("status", {}).get("conditions", ()) if item["type"] == kind), {})
