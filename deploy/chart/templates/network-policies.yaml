{{- /* (root, component): the start of a policy, up to its list of what may come in. */}}
{{- define "kubedns.policy" }}
{{- $root := first . }}
{{- $component := last . }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "kubedns.metadata" (list $root $component (print $root.Release.Name "-" $component)) | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "kubedns.labels" (list $root $component) | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
{{- end }}

{{- $policy := .Values.networkPolicy }}
{{- if and (eq .Values.install "services") $policy.enabled }}
{{- range $name, $_ := include "kubedns.services" . | fromYaml }}
{{- include "kubedns.policy" (list $ $name) }}
    - ports: [{port: 8081}]
      {{- with $policy.metricsFrom }}
      from: {{ toJson . }}
      {{- end }}
    {{- if eq $name "serve" }}
    - ports: [{port: 1053, protocol: UDP}, {port: 1053, protocol: TCP}]
    {{- else if eq $name "restapi" }}
    - ports: [{port: 8085}]
      {{- with $policy.restFrom }}
      from: {{ toJson . }}
      {{- end }}
      {{- if include "kubedns.hasWebhook" $ }}
    # No selector matches the API server. The webhook answers only at a path that its registration holds.
    - ports: [{port: 8443}]
      {{- end }}
    {{- end }}
{{- end }}
{{- if not .Values.nats.externalUrl }}
{{- include "kubedns.policy" (list . "nats") }}
    - ports: [{port: 4222}]
      from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: kubedns}
        # The DNS pods, which live in the tenants' namespaces.
        - namespaceSelector: {}
          podSelector:
            matchLabels: {target: runtime}
        {{- range $policy.natsFrom }}
        - {{ toJson . }}
        {{- end }}
    - ports: [{port: 6222}]
      from:
        - podSelector:
            matchLabels: {{- include "kubedns.labels" (list . "nats") | nindent 14 }}
{{- end }}
{{- end }}
