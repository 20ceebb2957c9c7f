"""Ingresses, Services and the Gateway API's kinds in a line, and the controllers that write their status."""

from functools import partial

from kubedns_common.api.keys import GATEWAY, GATEWAY_GROUP, HOST_KINDS, LISTENER_SET, ROUTE_KINDS
from kubedns_common.kube.resources import KINDS, Ref, collection_path
from tests.support.waiting import until

NEW, OLD = "external-dns.kubernetes.io/", "external-dns.alpha.kubernetes.io/"
ZONE_ANNOTATION = "coredns.mandelsoft.org/zone"
GATEWAY_KINDS = (GATEWAY, LISTENER_SET, *ROUTE_KINDS)


def _object(kind, name, namespace, spec, status, annotations, labels=None):
    metadata = {
        "name": name,
        "namespace": namespace,
        "annotations": annotations or {},
        "labels": labels or {},
    }
    header = {"apiVersion": KINDS[kind].api_version, "kind": kind, "metadata": metadata}
    return header | {"spec": spec, "status": status}


def _is_address(text):
    return ":" in text or text[-1].isdigit()


def _balancer(targets):
    return {
        "loadBalancer": {"ingress": [{"ip" if _is_address(each) else "hostname": each} for each in targets]}
    }


def conditions(accepted=True):
    stamp = {"reason": "Accepted", "message": "", "lastTransitionTime": "2030-01-01T00:00:00Z"}
    return [{"type": "Accepted", "status": str(accepted), "observedGeneration": 0} | stamp]


def ingress(name, hosts, targets=(), namespace="default", annotations=None, labels=None, **spec):
    spec = {"rules": [{"host": host} for host in hosts]} | spec
    return _object("Ingress", name, namespace, spec, _balancer(targets), annotations, labels)


def balancer(name, annotations, targets=(), namespace="default", **spec):
    spec = {"type": "LoadBalancer", "ports": [{"port": 443}]} | spec
    return _object("Service", name, namespace, spec, _balancer(targets), annotations)


def listener(hostname=None, name="web", protocol="HTTPS", port=443, allow="All", **allowed):
    """`allow` is a value of `from`, a label selector, or None for the default."""
    if allow:
        allowed["namespaces"] = (
            {"from": allow} if isinstance(allow, str) else {"from": "Selector", "selector": allow}
        )
    fields = {
        "name": name,
        "protocol": protocol,
        "port": port,
        "hostname": hostname,
        "allowedRoutes": allowed,
    }
    return {field: value for field, value in fields.items() if value}


def gateway(name, listeners, targets=(), namespace="default", annotations=None, **spec):
    addresses = [
        {"type": "IPAddress" if _is_address(each) else "Hostname", "value": each} for each in targets
    ]
    spec = {"gatewayClassName": "public", "listeners": listeners} | spec
    return _object(GATEWAY, name, namespace, spec, {"addresses": addresses}, annotations)


def listener_set(name, parent, listeners, namespace="default", annotations=None, accepted=True):
    spec = {"parentRef": parent, "listeners": listeners}
    return _object(LISTENER_SET, name, namespace, spec, {"conditions": conditions(accepted)}, annotations)


def route(name, hosts, parents, namespace="default", annotations=None, kind="HTTPRoute", accepted=None):
    """A parent is a reference, or a Gateway's name. `accepted` has those of the status, by default all."""

    def refs(items):
        return [{"name": each} if isinstance(each, str) else each for each in items]

    of_status = refs(parents if accepted is None else accepted)
    status = [
        {"parentRef": ref, "controllerName": "ex.test/c", "conditions": conditions()} for ref in of_status
    ]
    spec = {"parentRefs": refs(parents)}
    if hosts:
        spec["hostnames"] = hosts
    return _object(kind, name, namespace, spec, {"parents": status}, annotations)


def namespace(name, **labels):
    return {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}}


def path_of(obj):
    ref = Ref.of(obj)
    return f"{collection_path(ref.kind, ref.namespace, api_version=obj['apiVersion'])}/{ref.name}"


def write_spec(client, obj):
    manifest = {field: value for field, value in obj.items() if field != "status"}
    return client.call("PATCH", f"{path_of(obj)}?fieldManager=test", manifest, "application/apply-patch+yaml")


def write_status(cluster, obj):
    """Do what the object's controller would."""
    cluster.call("PATCH", f"{path_of(obj)}/status", {"status": obj["status"]}, "application/merge-patch+json")


def install_gateway_crds(cluster, versions=None):
    """Install CRDs that have upstream's names and subresource, and keep any field.

    `versions` has the version of each kind that is not to be v1.
    """
    free = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": free, "status": free}}}
    versions = dict.fromkeys(GATEWAY_KINDS, "v1") | (versions or {})
    for kind, version in versions.items():
        plural = HOST_KINDS[kind].plural
        served = {"name": version, "served": True, "storage": True, "subresources": {"status": {}}}
        metadata = {
            "name": f"{plural}.{GATEWAY_GROUP}",
            "annotations": {"api-approved.kubernetes.io": "unapproved, for tests"},
        }
        spec = {"group": GATEWAY_GROUP, "scope": "Namespaced", "names": {"kind": kind, "plural": plural}}
        crd = {"metadata": metadata, "spec": spec | {"versions": [served | {"schema": schema}]}}
        cluster.call("POST", collection_path("CustomResourceDefinition"), crd)
    for kind, version in versions.items():
        path = collection_path(kind, api_version=f"{GATEWAY_GROUP}/{version}")
        until(partial(_is_served, cluster, path))


def _is_served(cluster, path):
    try:
        return cluster.request("GET", path)[0] == 200
    except ValueError:  # The 404 for an unknown group is plain text.
        return False


def remove_gateway_crds(cluster):
    for kind in GATEWAY_KINDS:
        cluster.request(
            "DELETE", Ref("CustomResourceDefinition", "", f"{HOST_KINDS[kind].plural}.{GATEWAY_GROUP}").path
        )
