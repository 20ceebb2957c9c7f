{{- /* These CRDs are not in crds/, where Helm 4 would write over another project's. Without a cluster to ask, none is made. */}}
{{- $hasCluster := lookup "v1" "Namespace" "" "default" }}
{{- if and $hasCluster (include "kubedns.isInDataplane" .) }}
{{- range splitList "\n---\n" (.Files.Get "foreign-crds.yaml") }}
{{- $crd := fromYaml . }}
{{- $wanted := eq $crd.spec.names.kind "DNSEndpoint" | ternary $.Values.kinds.dnsEndpoints $.Values.kinds.dnsZones }}
{{- if and $wanted (not (lookup $crd.apiVersion $crd.kind "" $crd.metadata.name)) }}
---
{{ merge $crd (dict "metadata" (dict "annotations" (dict "helm.sh/resource-policy" "keep"))) | toYaml }}
{{- end }}
{{- end }}
{{- end }}
