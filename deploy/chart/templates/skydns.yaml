{{- if and .Values.skydns.anonymous (not .Values.skydns.namespace) }}
  {{- fail "skydns.anonymous needs skydns.namespace" }}
{{- end }}
{{- if and .Values.skydns.namespace (include "kubedns.isInDataplane" .) }}
{{- $write := list "list" "create" "update" "delete" }}
{{- $expire := list "list" "watch" "update" "delete" }}
{{- $own := .Values.skydns.anonymous | ternary (append $expire "create") $expire }}
{{- range $role, $verbs := dict "registrar" $write "registration" $own }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $.Release.Name }}-{{ $role }}
  namespace: {{ quote $.Values.skydns.namespace }}
  labels: {{- include "kubedns.labels" (list $ "restapi") | nindent 4 }}
rules:
  - {apiGroups: [coredns.mandelsoft.org], resources: [skydnskeys], verbs: {{ toJson $verbs }}}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ .Release.Name }}-registration
  namespace: {{ quote .Values.skydns.namespace }}
  labels: {{- include "kubedns.labels" (list . "restapi") | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ .Release.Name }}-registration}
subjects:
  - {kind: ServiceAccount, name: {{ .Release.Name }}-restapi, namespace: {{ quote .Release.Namespace }}}
{{- end }}
