{{/* (root, service, shard): a service's options. Those with an empty value are left out. */}}
{{- define "kubedns.options" -}}
{{- $root := first . }}
{{- $name := index . 1 }}
{{- $shard := last . }}
{{- $values := $root.Values }}
{{- $dataplane := $values.dataplane.remote | ternary "/etc/kubedns/dataplane/kubeconfig" "in-cluster" }}
{{- $hasNatsAuth := ne $values.nats.auth "none" }}
{{- $ca := and $values.nats.tlsSecret "/etc/kubedns/nats-ca/ca.crt" }}
probes: ":8081"
log-level: {{ $values.log.level }}
log-format: {{ $values.log.format }}
nats-url: {{ include "kubedns.natsUrl" $root | quote }}
nats-ca: {{ quote $ca }}
{{- if $hasNatsAuth }}
nats-creds: /etc/kubedns/nats/nats.creds
{{- end }}

{{- if has $name (list "watcher" "snapshot" "deployer" "cname-provider" "entry-generator" "health-checker") }}
dataplane-kubeconfig: {{ $dataplane }}
dataplane-kubeconfig-identity: {{ quote $values.clusterId }}
{{- end }}
{{- if and $values.dataplane.remote (has $name (list "deployer" "cname-provider")) }}
runtime-kubeconfig: in-cluster
{{- end }}
{{- if and $values.replication.enabled (has $name (list "watcher" "replicator")) }}
source-kubeconfig: /etc/kubedns/source/kubeconfig
source-kubeconfig-identity: {{ quote $values.replication.sourceId }}
{{- end }}
{{- if has $name (list "snapshot" "deployer" "restapi") }}
placement: {{ $shard.placement }}
namespace-quota: {{ dig "namespaceQuota" "2Gi" $shard | quote }}
{{- end }}
{{- if has $name (list "watcher" "snapshot" "restapi") }}
state-namespace: {{ include "kubedns.stateNamespace" $root | quote }}
{{- end }}
{{- if has $name (list "snapshot" "deployer") }}
settle-seconds: {{ dig "settleSeconds" 2 $shard | quote }}
{{- end }}
{{- if has $name (list "serve" "restapi") }}
cluster-id: {{ quote $values.clusterId }}
{{- end }}

{{- if and $shard.geoip.volume (has $name (list "serve" "deployer")) }}
geoip-db: {{ print (eq $name "serve" | ternary "/usr/share/geoip/" "") ($shard.geoip.file | default "geoip.mmdb") | quote }}
geoip-fields: {{ join "," $shard.geoip.fields | quote }}
  {{- if eq $name "deployer" }}
geoip-volume: {{ toJson $shard.geoip.volume | quote }}
  {{- end }}
{{- end }}

{{- if and (has $name (list "serve" "deployer")) (ne $shard.serviceType "ClusterIP") }}
  {{- $prefix := eq $name "serve" | ternary "" "server-" }}
  {{- $public := $shard.public }}
  {{- if eq $name "serve" }}
cookie-key-file: {{ $public.cookies | ternary "/etc/kubedns/cookies/keys" "" | quote }}
  {{- else }}
server-cookies: {{ $public.cookies }}
external-traffic-policy: {{ eq $shard.serviceType "LoadBalancer" | ternary $public.externalTrafficPolicy "" | quote }}
  {{- end }}
  {{- if $public.rateLimit }}
{{ $prefix }}rate-limit: {{ int $public.rateLimit | quote }}
{{ $prefix }}rate-limit-slip: {{ int $public.slip | quote }}
{{ $prefix }}rate-limit-exempt: {{ join "," $public.exempt | quote }}
  {{- end }}
{{- end }}

{{- if eq $name "watcher" }}
trusted-namespaces: {{ join "," (include "kubedns.trustedNamespaces" $root | fromJsonArray) | quote }}
exposed-ips: {{ join "," $values.shardDefaults.exposedIPs | quote }}
resolvers: {{ join "," $values.shardDefaults.resolvers | quote }}

{{- else if eq $name "snapshot" }}
resolvers: {{ join "," $shard.resolvers | quote }}
outbound-allow: {{ join "," $shard.outboundAllow | quote }}

{{- else if eq $name "serve" }}
dns: ":1053"
data-dir: /var/lib/kubedns
tsig-keys: /etc/kubedns/keys/keys.json
nsid: {{ $shard.nsid | default false }}
  {{- $draining := include "kubedns.draining" $shard | fromYaml }}
drain-seconds: {{ quote $draining.afterSignal }}
drain-limit-seconds: {{ quote $draining.limitAfterSignal }}

{{- else if eq $name "restapi" }}
rest: ":8085"
rest-auth: {{ $values.rest.auth }}
drain-seconds: "10"
no-console: {{ not (dig "console" true $values.rest) }}
  {{- if $values.rest.tlsSecret }}
rest-tls-cert: /etc/kubedns/rest-tls/tls.crt
rest-tls-key: /etc/kubedns/rest-tls/tls.key
  {{- end }}
skydns-namespace: {{ quote $values.skydns.namespace }}
  {{- if include "kubedns.hasWebhook" $root }}
admission: {{ include "kubedns.admissionMode" $root }}
admission-address: ":8443"
admission-cert: /etc/kubedns/admission/tls.pem
  {{- end }}
  {{- /* History alone does not call for one more Secret, which a remote dataplane would need. */}}
  {{- if or (ne $values.rest.auth "none") $values.skydns.namespace (not $values.dataplane.remote) }}
kubeconfig: {{ $dataplane }}
  {{- end }}

{{- else if eq $name "replicator" }}
target-kubeconfig: {{ $dataplane }}
class: {{ quote $values.replication.class }}
target-class: {{ quote $values.replication.targetClass }}
target-namespace: {{ quote $values.replication.targetNamespace }}

{{- else if eq $name "cname-provider" }}
dns-mode: {{ $shard.dnsMode }}
dns-domain: {{ quote $shard.dnsDomain }}
ns-namespace: {{ quote $root.Release.Namespace }}
exposed-ips: {{ join "," $shard.exposedIPs | quote }}
resolvers: {{ join "," $shard.resolvers | quote }}

{{- else if eq $name "health-checker" }}
checks: {{ dig "checks" false $shard }}
site: {{ dig "site" "" $shard | quote }}
canary: {{ join "," $shard.canary | quote }}
outbound-allow: {{ join "," $shard.outboundAllow | quote }}
resolvers: {{ join "," $shard.resolvers | quote }}

{{- else if eq $name "deployer" }}
server-mode: {{ $shard.serverMode }}
replicas: {{ quote $shard.replicas }}
service-type: {{ $shard.serviceType }}
runtime-namespace: {{ quote $shard.runtimeNamespace }}
iaas: {{ quote $shard.iaas }}
  {{- if eq $shard.placement "shared" }}
pool-keys-secret: {{ print $root.Release.Namespace "/" $root.Release.Name "-keys" $shard.suffix | quote }}
    {{- if include "kubedns.poolHasCookies" $shard }}
pool-cookies-secret: {{ print $root.Release.Namespace "/" $root.Release.Name "-cookies" | quote }}
    {{- end }}
  {{- else }}
    {{- include "kubedns.workloadOptions" (list $root $shard) }}
  {{- end }}
  {{- if eq $shard.serverMode "dataplane" }}
dataplane-url: {{ quote $values.dataplane.url }}
  {{- else }}
server-nats-url: {{ include "kubedns.natsUrl" $root | quote }}
server-nats-ca: {{ quote $ca }}
    {{- if $hasNatsAuth }}
server-nats-signer: /etc/kubedns/signer/signer.json
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}

{{/* (root, shard): the deployer's options for the pods and the Service of each zone. */}}
{{- define "kubedns.workloadOptions" }}
{{- $root := first . }}
{{- $shard := last . }}
openshift: {{ $root.Values.openshift | default false }}
server-nsid: {{ $shard.nsid | default false }}
server-drain-seconds: {{ quote $shard.drainSeconds }}
min-ready-seconds: {{ quote $shard.minReadySeconds }}
priority-class: {{ quote $shard.priorityClassName }}
load-balancer-class: {{ quote $shard.loadBalancerClass }}
zone-annotations: {{ join "," $shard.zoneAnnotations | quote }}
pull-secrets: {{ join "," $shard.pullSecrets | quote }}
{{- $asJson := dict "node-selector" $shard.nodeSelector "tolerations" $shard.tolerations "service-annotations" $shard.serviceAnnotations "service-labels" $shard.serviceLabels }}
{{- range $flag, $value := $asJson }}
  {{- if $value }}
{{ $flag }}: {{ toJson $value | quote }}
  {{- end }}
{{- end }}
{{- if $root.Values.image.copyPullSecrets }}
  {{- $sources := list }}
  {{- range $root.Values.image.pullSecrets }}{{ $sources = append $sources (print $root.Release.Namespace "/" .) }}{{ end }}
copy-pull-secrets: {{ join "," $sources | quote }}
{{- end }}
{{- end }}

{{/* (root, service, shard, options): the Secret of each folder in /etc/kubedns that the options name. */}}
{{- define "kubedns.secrets" -}}
{{- $root := first . }}
{{- $name := index . 1 }}
{{- $shard := index . 2 }}
{{- $options := last . }}
{{- $nats := include "kubedns.natsSecrets" $root }}
{{- $known := dict
  "nats" (print $nats "-" $name)
  "nats-ca" $root.Values.nats.tlsSecret
  "keys" (print $root.Release.Name "-keys" $shard.suffix)
  "cookies" (print $root.Release.Name "-cookies")
  "rest-tls" $root.Values.rest.tlsSecret
  "admission" (print $root.Release.Name "-admission")
  "signer" (print $nats "-pod-signer")
  "dataplane" (print $root.Release.Name "-" $name "-dataplane")
  "source" (print $root.Release.Name "-" $name "-source") }}
{{- $secrets := dict }}
{{- range values $options }}
  {{- if hasPrefix "/etc/kubedns/" (toString .) }}
    {{- $folder := base (dir .) }}
    {{- $files := append (dig $folder "files" list $secrets) (base .) | uniq | sortAlpha }}
    {{- $_ := set $secrets $folder (dict "name" (get $known $folder) "files" $files) }}
  {{- end }}
{{- end }}
{{- toYaml $secrets }}
{{- end }}
