"""Users of the real API server who have only the rights that a test gives them."""

import json

from kubedns_common.api.keys import GROUP
from kubedns_common.kube.resources import Ref


def account_token(admin, namespace, name, rules):
    """Make a ServiceAccount whose Role has these rules, and return its token."""
    admin.apply(
        Ref("ServiceAccount", namespace, name).manifest(),
        Ref("Role", namespace, name).manifest(rules=rules),
        Ref("RoleBinding", namespace, name).manifest(
            roleRef={"apiGroup": "rbac.authorization.k8s.io", "kind": "Role", "name": name},
            subjects=[{"kind": "ServiceAccount", "name": name, "namespace": namespace}],
        ),
    )
    return admin.token(namespace, name)


def reader_token(cluster, name, namespace=None):
    """Return the token of someone who may get HostedZones in one namespace, or in all."""
    kind = "Role" if namespace else "ClusterRole"
    metadata = {"name": f"reader-{name}"}
    if namespace:
        metadata["namespace"] = namespace
    header = {"apiVersion": "rbac.authorization.k8s.io/v1", "metadata": metadata}
    rule = {"apiGroups": [GROUP], "resources": ["hostedzones"], "verbs": ["get"]}
    binding = {
        "roleRef": {"kind": kind, "name": metadata["name"]},
        "subjects": [{"kind": "ServiceAccount", "name": name, "namespace": "default"}],
    }
    objects = [
        Ref("ServiceAccount", "default", name).manifest(),
        header | {"kind": kind, "rules": [rule]},
        header | {"kind": f"{kind}Binding"} | binding,
    ]
    assert cluster.kubectl("apply", "-f-", stdin="\n".join(map(json.dumps, objects))).stderr == ""
    return cluster.token("default", name)
