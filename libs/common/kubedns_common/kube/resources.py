"""Where each kind lives in the API."""

from typing import NamedTuple

from kubedns_common.api.keys import API_VERSION, PLURALS, Json

_RBAC = "rbac.authorization.k8s.io/v1"

# By kind: its API version and plural.
KINDS = {kind: (API_VERSION, plural) for kind, plural in PLURALS.items()} | {
    "ConfigMap": ("v1", "configmaps"),
    "Deployment": ("apps/v1", "deployments"),
    "Ingress": ("networking.k8s.io/v1", "ingresses"),
    "Lease": ("coordination.k8s.io/v1", "leases"),
    "Namespace": ("v1", "namespaces"),
    "PodDisruptionBudget": ("policy/v1", "poddisruptionbudgets"),
    "Role": (_RBAC, "roles"),
    "RoleBinding": (_RBAC, "rolebindings"),
    "Secret": ("v1", "secrets"),
    "Service": ("v1", "services"),
    "ServiceAccount": ("v1", "serviceaccounts"),
}


def group_path(kind: str) -> str:
    version = KINDS[kind][0]
    return f"/apis/{version}" if "/" in version else f"/api/{version}"


def collection_path(kind: str, namespace: str = "") -> str:
    return group_path(kind) + (namespace and f"/namespaces/{namespace}") + f"/{KINDS[kind][1]}"


class Ref(NamedTuple):
    kind: str
    namespace: str
    name: str

    @classmethod
    def of(cls, obj: Json) -> "Ref":
        return cls(obj["kind"], obj["metadata"].get("namespace", ""), obj["metadata"]["name"])

    @property
    def path(self) -> str:
        return f"{collection_path(self.kind, self.namespace)}/{self.name}"

    def manifest(self, metadata: Json | None = None, **fields: object) -> Json:
        identity = {"name": self.name} | ({"namespace": self.namespace} if self.namespace else {})
        return {
            "apiVersion": KINDS[self.kind][0],
            "kind": self.kind,
            "metadata": identity | (metadata or {}),
        } | fields

    def __str__(self) -> str:
        return f"{self.kind} {self.namespace}/{self.name}" if self.namespace else f"{self.kind} {self.name}"
