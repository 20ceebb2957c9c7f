"""Where each kind lives in the API."""

from typing import NamedTuple

from kubedns_common.api.keys import DNS_KINDS, MEMBER, Json, Key

_RBAC = "rbac.authorization.k8s.io/v1"

# By kind: its API version and plural.
KINDS = DNS_KINDS | {
    "APIBinding": ("apis.kcp.io/v1alpha1", "apibindings"),
    "APIExportEndpointSlice": ("apis.kcp.io/v1alpha1", "apiexportendpointslices"),
    "CustomResourceDefinition": ("apiextensions.k8s.io/v1", "customresourcedefinitions"),
    "DaemonSet": ("apps/v1", "daemonsets"),
    "Deployment": ("apps/v1", "deployments"),
    "Ingress": ("networking.k8s.io/v1", "ingresses"),
    "Lease": ("coordination.k8s.io/v1", "leases"),
    "Namespace": ("v1", "namespaces"),
    "PodDisruptionBudget": ("policy/v1", "poddisruptionbudgets"),
    "Role": (_RBAC, "roles"),
    "RoleBinding": (_RBAC, "rolebindings"),
    "Secret": ("v1", "secrets"),
    "ServiceAccount": ("v1", "serviceaccounts"),
    "StatefulSet": ("apps/v1", "statefulsets"),
}


def member_path(member: str) -> str:
    """KCP's prefix. A Fleet routes by it, whatever its members are."""
    return member and f"/clusters/{member}"


def tag(member: str) -> Json:
    return {MEMBER: member} if member else {}


def group_path(kind: str, member: str = "") -> str:
    version = KINDS[kind][0]
    return member_path(member) + (f"/apis/{version}" if "/" in version else f"/api/{version}")


def collection_path(kind: str, namespace: str = "", member: str = "") -> str:
    return group_path(kind, member) + (namespace and f"/namespaces/{namespace}") + f"/{KINDS[kind][1]}"


class Ref(NamedTuple):
    kind: str
    namespace: str
    name: str
    member: str = ""

    @classmethod
    def of(cls, obj: Json) -> "Ref":
        metadata = obj["metadata"]
        return cls(obj["kind"], metadata.get("namespace", ""), metadata["name"], obj.get(MEMBER, ""))

    @classmethod
    def to(cls, key: Key) -> "Ref":
        return cls(key.kind, key.namespace, key.name, key.member)

    @property
    def path(self) -> str:
        return f"{collection_path(self.kind, self.namespace, self.member)}/{self.name}"

    def manifest(self, metadata: Json | None = None, **fields: object) -> Json:
        identity = {"name": self.name} | ({"namespace": self.namespace} if self.namespace else {})
        header = {
            "apiVersion": KINDS[self.kind][0],
            "kind": self.kind,
            "metadata": identity | (metadata or {}),
        }
        return header | tag(self.member) | fields

    def __str__(self) -> str:
        return f"{self.kind} {self.namespace}/{self.name}" if self.namespace else f"{self.kind} {self.name}"
