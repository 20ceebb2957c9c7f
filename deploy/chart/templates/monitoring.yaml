{{- /* (root, name): the metadata of an object, with the labels by which Prometheus selects it. */}}
{{- define "kubedns.monitoringMetadata" -}}
{{- $root := first . }}
{{- $metadata := include "kubedns.metadata" (list $root "monitoring" (last .)) | fromYaml }}
{{- $labels := include "kubedns.override" (list $metadata.labels $root.Values.monitoring.labels) | fromYaml }}
{{- set $metadata "labels" $labels | toYaml }}
{{- end }}

{{- define "kubedns.metricsEndpoints" -}}
podMetricsEndpoints:
  - port: probes
    path: /metrics
    # The alert KubednsTargetDown knows our pods by this label.
    relabelings: [{action: replace, targetLabel: job, replacement: kubedns}]
{{- end }}

{{- $monitoring := .Values.monitoring | default dict }}
{{- if and $monitoring.enabled (eq .Values.install "services") }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {{- include "kubedns.monitoringMetadata" (list . .Release.Name) | nindent 2 }}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: kubedns, app.kubernetes.io/instance: {{ quote .Release.Name }}}
  {{- include "kubedns.metricsEndpoints" . | nindent 2 }}
{{- if dig "dnsPods" true $monitoring }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {{- include "kubedns.monitoringMetadata" (list . (print .Release.Name "-dns-pods")) | nindent 2 }}
spec:
  namespaceSelector: {any: true}
  selector:
    matchLabels: {target: runtime}
  {{- include "kubedns.metricsEndpoints" . | nindent 2 }}
{{- end }}
{{- if dig "rules" true $monitoring }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{- include "kubedns.monitoringMetadata" (list . .Release.Name) | nindent 2 }}
spec: {{- .Files.Get "alerts.yaml" | fromYaml | toYaml | nindent 2 }}
{{- end }}
{{- end }}
