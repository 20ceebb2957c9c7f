# For a source cluster: what its watcher and the replicator do there.
apiVersion: v1
kind: Namespace
metadata: {name: dns-system}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: replication-source, namespace: dns-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: kubedns-replication-source}
rules:
  - apiGroups: [coredns.mandelsoft.org]
    resources: [hostedzones, corednsentries]
    verbs: [get, list, watch, patch]
  - apiGroups: [coredns.mandelsoft.org]
    resources: [hostedzones/status, corednsentries/status]
    verbs: [patch]
  # Its uid tells this cluster from another with the same identity.
  - apiGroups: [""]
    resources: [namespaces]
    resourceNames: [kube-system]
    verbs: [get]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  # For a watcher that has no other cluster.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: kubedns-replication-source}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kubedns-replication-source}
subjects:
  - {kind: ServiceAccount, name: replication-source, namespace: dns-system}
