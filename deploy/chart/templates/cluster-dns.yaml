{{- $dns := .Values.clusterDNS }}
{{- if and $dns.enabled (eq .Values.install "services") }}
{{- $pool := dict }}
{{- range include "kubedns.shards" . | fromYamlArray }}
  {{- if and (eq .class $dns.class) (eq .placement "shared") }}{{ $pool = . }}{{ end }}
{{- end }}
{{- if not $pool }}{{ fail (printf "clusterDNS: shards needs one with class %q and placement shared" $dns.class) }}{{ end }}
{{- if or .Values.dataplane.remote (not .Values.kinds.services) }}
  {{- fail "clusterDNS: needs kinds.services, and the dataplane in this cluster" }}
{{- end }}
{{- if and (eq (toString $dns.services.pods) "verified") (not .Values.kinds.pods) }}
  {{- fail "clusterDNS: verified pods need kinds.pods" }}
{{- end }}
{{- if not (has .Release.Namespace (include "kubedns.trustedNamespaces" . | fromJsonArray)) }}
  {{- fail "clusterDNS: trustedNamespaces must have the release's namespace" }}
{{- end }}
{{- if not (or .Values.nats.externalUrl (and .Values.nats.clusterIP (eq (int .Values.nats.replicas) 1))) }}
  {{- fail "clusterDNS: NATS must be found without DNS: set nats.clusterIP with one replica, or nats.externalUrl" }}
{{- end }}
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: HostedZone
metadata: {{- include "kubedns.metadata" (list . "cluster-dns" (print .Release.Name "-cluster")) | nindent 2 }}
  # Once the deployer is gone, nothing would take its finalizer off.
  annotations: {helm.sh/resource-policy: keep}
spec:
  class: {{ quote $pool.class }}
  runtime: {{ quote $pool.runtime }}
  domainNames: [{{ quote $dns.domain }}]
  email: {{ print "hostmaster@" $dns.domain | quote }}
  TTL: 30
  minimumTTL: 30
  sources:
    services: {{ toJson $dns.services }}
    nameServerService: {{ .Release.Name }}-serve{{ $pool.suffix }}.{{ .Release.Namespace }}
  {{- with $dns.forward }}
  forward: {{ toJson . }}
  {{- end }}
{{- end }}
