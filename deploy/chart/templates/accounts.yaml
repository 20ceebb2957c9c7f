{{- /* Each service gets an account, with the rules for the roles that this cluster plays. */}}
{{- $rules := include "kubedns.rules" . | fromYaml }}
{{- $roles := list .Values.install }}
{{- if eq .Values.install "services" }}
  {{- $roles = .Values.dataplane.remote | ternary (list "runtime") (list "dataplane" "runtime") }}
{{- end }}
{{- range $name, $service := include "kubedns.services" . | fromYaml }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "kubedns.metadata" (list $ $name (print $.Release.Name "-" $name)) | nindent 2 }}
{{- $granted := has "runtime" $roles | ternary $service.extraRules list }}
{{- range $roles }}
  {{- $granted = concat $granted (get (get $rules .) $name | default list) }}
{{- end }}
{{- if $granted }}
  {{- include "kubedns.grant" (list $ $name "ClusterRole" $granted) }}
{{- end }}
{{- if and (has "dataplane" $roles) (not (has $name (list "serve" "restapi"))) }}
  {{- $leases := dict "apiGroups" (list "coordination.k8s.io") "resources" (list "leases") "verbs" (list "get" "create" "update") }}
  {{- include "kubedns.grant" (list $ $name "Role" (list $leases)) }}
{{- end }}
{{- end }}
