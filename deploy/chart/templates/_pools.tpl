{{/* These do for a pool's pods and Service what the deployer does for a zone's own. A test compares the two. */}}

{{/* (shard): the times of a pod that comes or goes. The deployer's draining.py explains them. */}}
{{- define "kubedns.draining" -}}
{{- $local := and (eq .serviceType "LoadBalancer") (eq .public.externalTrafficPolicy "Local") }}
{{- $drain := kindIs "invalid" .drainSeconds | ternary ($local | ternary 35 10) .drainSeconds | int }}
{{- $beforeSignal := $local | ternary (max (sub $drain 5) 0) 0 }}
beforeSignal: {{ $beforeSignal }}
afterSignal: {{ sub $drain $beforeSignal }}
limitAfterSignal: {{ add (sub $drain $beforeSignal) 30 }}
gracePeriod: {{ add $drain 40 }}
minReady: {{ kindIs "invalid" .minReadySeconds | ternary ($local | ternary 25 0) .minReadySeconds | int }}
{{- end }}

{{/* (shard): the annotations and the class of its Service. */}}
{{- define "kubedns.balancer" -}}
{{- $annotations := dict }}
{{- $class := "" }}
{{- if eq .serviceType "LoadBalancer" }}
  {{- if eq .iaas "aws" }}
    {{- $class = "service.k8s.aws/nlb" }}
    {{- $settings := dict "type" "external" "nlb-target-type" "instance" "scheme" "internet-facing" "enable-tcp-udp-listener" "true" "attributes" "load_balancing.cross_zone.enabled=true" }}
    {{- range $name, $value := $settings }}
      {{- $_ := set $annotations (print "service.beta.kubernetes.io/aws-load-balancer-" $name) $value }}
    {{- end }}
  {{- else if eq .iaas "gke" }}
    {{- $class = "networking.gke.io/l4-regional-external" }}
  {{- end }}
  {{- $class = .loadBalancerClass | default $class }}
{{- end }}
class: {{ quote $class }}
annotations: {{ include "kubedns.override" (list $annotations .serviceAnnotations) | fromYaml | toJson }}
{{- end }}

{{/* (shard): not empty if it is a pool that makes DNS cookies. */}}
{{- define "kubedns.poolHasCookies" -}}
{{- if and (eq .placement "shared") (ne .serviceType "ClusterIP") .public.cookies }}yes{{ end }}
{{- end }}
