{{- /* The state namespace is in the cluster that has the zones. */}}
{{- if include "kubedns.isInDataplane" . }}
{{- $namespace := include "kubedns.stateNamespace" . }}
{{- if eq $namespace .Release.Namespace }}
  {{- fail "stateNamespace: must differ from the release's namespace, which it has to outlive" }}
{{- end }}
{{- /* Helm refuses an object that another release has made, so only the first release has it. */}}
{{- $found := lookup "v1" "Namespace" "" $namespace }}
{{- $owner := dig "metadata" "annotations" dict $found }}
{{- $ours := and (eq (get $owner "meta.helm.sh/release-name") .Release.Name) (eq (get $owner "meta.helm.sh/release-namespace") .Release.Namespace) }}
{{- if or (not $found) $ours }}
---
apiVersion: v1
kind: Namespace
metadata:
  name: {{ quote $namespace }}
  annotations: {helm.sh/resource-policy: keep}
{{- end }}
{{- $verbs := dict "watcher" (list "list" "watch") "snapshot" (list "get" "list" "create" "patch" "delete") "restapi" (list "list") }}
{{- range $component, $_ := include "kubedns.services" . | fromYaml }}
{{- if hasKey $verbs $component }}
{{- $account := print $.Release.Name "-" $component }}
{{- $metadata := include "kubedns.metadata" (list $ $component (print $account "-state")) | fromYaml }}
{{- $_ := set $metadata "namespace" $namespace }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{- toYaml $metadata | nindent 2 }}
rules:
  - {apiGroups: [coredns.mandelsoft.org], resources: [zonechanges], verbs: {{ get $verbs $component | toJson }}}
  {{- if eq $component "snapshot" }}
  {{- /* The DNSSEC keys. Without `delete`, no mistake of ours can remove one. */}}
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch, create, update]}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {{- toYaml $metadata | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $account }}-state}
subjects:
  - {kind: ServiceAccount, name: {{ $account }}, namespace: {{ quote $.Release.Namespace }}}
{{- end }}
{{- end }}
{{- end }}
