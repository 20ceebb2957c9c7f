{{/* What each service may do: by the role of the cluster, then by service. */}}
{{- define "kubedns.rules" -}}
{{- $dedicated := false }}
{{- $podAccounts := false }}
{{- $makesNamespaces := .Values.dataplane.remote }}
{{- range include "kubedns.shards" . | fromYamlArray }}
  {{- if eq .placement "dedicated" }}
    {{- $dedicated = true }}
    {{- $podAccounts = or $podAccounts (eq .serverMode "dataplane") }}
  {{- end }}
  {{- $makesNamespaces = or $makesNamespaces .runtimeNamespace }}
{{- end }}
{{- $ours := "apiGroups: [coredns.mandelsoft.org]" }}
{{- $manage := "[get, list, watch, create, patch, delete]" }}
{{- $monkale := "apiGroups: [monkale.monkale.io]" }}
{{- $kinds := .Values.kinds }}
{{- /* The kinds that zones may select. */}}
{{- $selected := "" }}
{{- /* Those of sources.hosts, which no pod of a zone reads. */}}
{{- $hosts := "" }}
{{- range .Files.Get "source-rules.yaml" | fromYamlArray }}
  {{- $wanted := empty .switches }}
  {{- range .switches }}{{ $wanted = or $wanted (get $kinds .) }}{{ end }}
  {{- if and $wanted .hosts }}{{ $hosts = printf "%s\n    - %s" $hosts (toJson .rule) }}
  {{- else if $wanted }}{{ $selected = printf "%s\n    - %s" $selected (toJson .rule) }}{{ end }}
{{- end }}
shared:
  - &events {apiGroups: [""], resources: [events], verbs: [create, patch]}
  - &read { {{ $ours }}, resources: [hostedzones, corednsentries], verbs: [get, list, watch]}
  - &status { {{ $ours }}, resources: [hostedzones/status, corednsentries/status], verbs: [patch]}

dataplane:
  watcher:
    - *events
    - *read
    - *status
    {{- $selected }}
    {{- $hosts }}
    {{- if $kinds.dnsZones }}
    - { {{ $monkale }}, resources: [dnszones, dnsrecords, dnsconnectors], verbs: [list, watch]}
    - { {{ $monkale }}, resources: [dnsrecords, dnsrecords/status], verbs: [patch]}
    - {apiGroups: [""], resources: [configmaps], verbs: [list, watch]}
    {{- end }}
  snapshot:
    - *events
    - *status
    {{- /* It patches a protected zone's finalizer. */}}
    - { {{ $ours }}, resources: [hostedzones], verbs: [get, patch]}
    {{- if .Values.dynamicUpdates }}
    - { {{ $ours }}, resources: [corednsentries], verbs: [get, create, patch, delete]}
    {{- end }}
    {{- if or .Values.keyImports .Values.dynamicUpdates }}
    - {apiGroups: [""], resources: [secrets], verbs: [get]}
    {{- end }}
    {{- if $kinds.dnsZones }}
    - { {{ $monkale }}, resources: [dnszones, dnsrecords, dnszones/status, dnsrecords/status], verbs: [get, patch]}
    - {apiGroups: [""], resources: [configmaps], verbs: [get, create, patch, delete]}
    {{- end }}
  deployer:
    - *events
    {{- if or .Values.tsigKeys .Values.dynamicUpdates }}
    - {apiGroups: [""], resources: [secrets], verbs: [get]}
    {{- end }}
    {{- if $kinds.dnsZones }}
    - { {{ $monkale }}, resources: [dnszones], verbs: [get, list, watch, patch]}
    {{- end }}
    {{- if and $kinds.dnsZones $kinds.dnsConnectors }}
    - { {{ $monkale }}, resources: [dnsconnectors, dnsconnectors/status], verbs: [get, list, watch, patch]}
    - {apiGroups: [""], resources: [configmaps], verbs: [get, create, patch]}
    - {apiGroups: [apps], resources: [deployments, statefulsets, daemonsets], verbs: [get, patch]}
    {{- end }}
    - { {{ $ours }}, resources: [hostedzones], verbs: [get, list, patch]}
    - { {{ $ours }}, resources: [hostedzones/status], verbs: [patch]}
    {{- /* Without `dataplane` pods it only removes the access that former ones had. */}}
    {{- $access := $podAccounts | ternary $manage "[get, delete]" }}
    - {apiGroups: [""], resources: [secrets, serviceaccounts], resourceNames: [dns-service], verbs: {{ $access }}}
    - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], resourceNames: [dns-service], verbs: {{ $access }}}
    - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, delete]}
    {{- if $podAccounts }}
    {{- /* It can grant the pods only what it holds. */}}
    - *read
    - *status
    {{- $selected }}
    - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch, create, update, patch]}
    {{- end }}
  cname-provider:
    - *events
    - { {{ $ours }}, resources: [hostedzones], verbs: [get]}
    - { {{ $ours }}, resources: [hostedzones/status], verbs: [patch]}
    - { {{ $ours }}, resources: [corednsentries], verbs: {{ $manage }}}
  entry-generator:
    - *events
    - { {{ $ours }}, resources: [hostedzones], verbs: [get]}
    - { {{ $ours }}, resources: [corednsentries], verbs: [list, watch, create, patch, delete]}
  health-checker:
    - *events
    - { {{ $ours }}, resources: [corednsentries/status], verbs: [patch]}
  replicator:
    - { {{ $ours }}, resources: [hostedzones, corednsentries], verbs: {{ $manage }}}
    - {apiGroups: [""], resources: [namespaces], verbs: {{ .Values.replication.targetNamespace | empty | ternary $manage "[get, create]" }}}
  {{- if eq .Values.rest.auth "kubernetes" }}
  restapi:
    - {apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create]}
    - {apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create]}
  {{- end }}

runtime:
  deployer:
    {{- /* Without a dedicated shard it only removes former workloads. */}}
    {{- $workloads := $dedicated | ternary $manage "[get, list, delete]" }}
    - {apiGroups: [apps], resources: [deployments], verbs: {{ $workloads }}}
    - {apiGroups: [""], resources: [services], verbs: {{ $workloads }}}
    {{- $others := $dedicated | ternary $manage "[get, delete]" }}
    - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: {{ $others }}}
    - {apiGroups: [""], resources: [serviceaccounts, secrets], verbs: {{ $others }}}
    {{- /* The Corefiles that the Go operator left. */}}
    - {apiGroups: [""], resources: [configmaps], verbs: [get, delete]}
    {{- if $makesNamespaces }}
    - {apiGroups: [""], resources: [namespaces], verbs: {{ .Values.dataplane.remote | ternary "[get, create, delete]" "[get, create]" }}}
    {{- end }}
  cname-provider:
    - {apiGroups: [""], resources: [services], verbs: [get, list, watch, patch]}
    - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list]}
    {{- if $dedicated }}
    {{- /* They say why a zone's Service gets no balancer. */}}
    - {apiGroups: [""], resources: [events], verbs: [list]}
    {{- end }}

source:
  watcher: [*events, *read, *status]
  replicator:
    - *events
    - *status
    - { {{ $ours }}, resources: [hostedzones, corednsentries], verbs: [get, list, patch]}
    - {apiGroups: [""], resources: [namespaces], resourceNames: [kube-system], verbs: [get]}
{{- end }}

{{/* (root, component, kind, rules): a Role or a ClusterRole, bound to the component's account. */}}
{{- define "kubedns.grant" -}}
{{- $root := first . }}
{{- $component := index . 1 }}
{{- $kind := index . 2 }}
{{- $name := print $root.Release.Name "-" $component }}
{{- $metadata := include "kubedns.metadata" (list $root $component $name) | fromYaml }}
{{- if eq $kind "ClusterRole" }}{{ $_ := unset $metadata "namespace" }}{{ end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata: {{- toYaml $metadata | nindent 2 }}
rules:
  {{- range last . }}
  - {{ toJson . }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata: {{- toYaml $metadata | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ quote $root.Release.Namespace }}}
{{- end }}

{{/* (root, name, rule): a further Role of the deployer, in the release's namespace. */}}
{{- define "kubedns.grantToDeployer" -}}
{{- $root := first . }}
{{- $name := index . 1 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{- include "kubedns.metadata" (list $root "deployer" $name) | nindent 2 }}
rules:
  - {{ last . | toJson }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {{- include "kubedns.metadata" (list $root "deployer" $name) | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $root.Release.Name }}-deployer, namespace: {{ quote $root.Release.Namespace }}}
{{- end }}
