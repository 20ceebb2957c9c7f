{{/*
A template takes one argument. A comment such as "(root, name)" names the items of the list that it takes.
A template can return only text, so those that give a list or a map print it as YAML.
*/}}

{{/* (root, name): the full name of one of our images. */}}
{{- define "kubedns.image" -}}
{{- $root := first . -}}
{{ $root.Values.image.registry | trimSuffix "/" }}/{{ last . }}:{{ $root.Values.image.tag | default $root.Chart.AppVersion }}
{{- end }}

{{/* (root, component): the labels of a component's objects. */}}
{{- define "kubedns.labels" -}}
app.kubernetes.io/name: kubedns
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{/* (root, component, name): the metadata of an object in the release's namespace. */}}
{{- define "kubedns.metadata" -}}
name: {{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels: {{- include "kubedns.labels" (initial .) | nindent 2 }}
{{- end }}

{{/* (defaults, given): the two maps as one. Unlike `merge`, this keeps false and empty values. */}}
{{- define "kubedns.override" -}}
{{- $result := deepCopy (first .) }}
{{- range $key, $value := last . }}{{ $_ := set $result $key $value }}{{ end }}
{{- toYaml $result }}
{{- end }}

{{/* Each shard's settings, with the suffix of its objects' names. */}}
{{- define "kubedns.shards" -}}
{{- $shards := list }}
{{- $seen := dict }}
{{- range .Values.shards }}
  {{- $shard := include "kubedns.override" (list $.Values.shardDefaults .) | fromYaml }}
  {{- $_ := set $shard "public" (include "kubedns.override" (list $.Values.shardDefaults.public $shard.public) | fromYaml) }}
  {{- $suffix := printf "%s%s" (and $shard.class (print "-" $shard.class)) (and $shard.runtime (print "--" $shard.runtime)) }}
  {{- if hasKey $seen $suffix }}
    {{- fail (printf "shards: class %q with runtime %q is listed twice" $shard.class $shard.runtime) }}
  {{- end }}
  {{- $_ := set $seen $suffix true }}
  {{- if and (ne $shard.dnsMode "loadbalancer") (not $shard.dnsDomain) }}
    {{- fail (printf "shards: dnsMode %s needs a dnsDomain" $shard.dnsMode) }}
  {{- end }}
  {{- if and (eq $shard.placement "shared") (not (has $shard.iaas (list "" "aws" "gke" "none" "azure" "gcp" "openstack"))) }}
    {{- fail (printf "shards: iaas %s is for dedicated placement, where the deployer runs plug-ins; give a pool serviceAnnotations and loadBalancerClass" $shard.iaas) }}
  {{- end }}
  {{- if and $shard.loadBalancerIP (ne $shard.placement "shared") }}
    {{- fail "shards: loadBalancerIP is for a pool; with dedicated placement, use zoneAnnotations" }}
  {{- end }}
  {{- /* A suffix that would not give valid names is replaced by its hash. */}}
  {{- if or (ne $suffix (lower $suffix)) (gt (len (print $.Release.Name "-cname-provider" $suffix)) 63) }}
    {{- $suffix = print "-" (sha256sum $suffix | trunc 8) }}
  {{- end }}
  {{- $shards = append $shards (set $shard "suffix" $suffix) }}
{{- end }}
{{- toYaml $shards }}
{{- end }}

{{/* The settings of each service that is in use, by name. */}}
{{- define "kubedns.services" -}}
{{- if gt (len .Release.Name) 39 }}{{ fail "the release's name may have 39 characters at most" }}{{ end }}
{{- $services := dict }}
{{- range $name, $given := .Values.services }}
  {{- $service := include "kubedns.override" (list $.Values.serviceDefaults $given) | fromYaml }}
  {{- if $service.enabled }}{{ $_ := set $services $name $service }}{{ end }}
{{- end }}
{{- $hasPools := false }}
{{- range include "kubedns.shards" . | fromYamlArray }}{{ $hasPools = or $hasPools (eq .placement "shared") }}{{ end }}
{{- if not $hasPools }}{{ $_ := unset $services "serve" }}{{ end }}
{{- if eq .Values.install "source" }}
  {{- $services = pick $services "watcher" "replicator" }}
{{- else if not .Values.replication.enabled }}
  {{- $_ := unset $services "replicator" }}
{{- end }}
{{- toYaml $services }}
{{- end }}

{{/* `helm upgrade --reuse-values` leaves out the values that an earlier chart lacked, so these have defaults here too. */}}
{{- define "kubedns.admissionMode" }}{{ (.Values.admission).mode | default "warn" }}{{ end }}
{{- define "kubedns.stateNamespace" }}{{ .Values.stateNamespace | default "kubedns-state" }}{{ end }}

{{/* Not empty if the release is installed in the dataplane, which is the cluster that has the zones. */}}
{{- define "kubedns.isInDataplane" -}}
{{- if or (eq .Values.install "dataplane") (and (eq .Values.install "services") (not .Values.dataplane.remote)) }}yes{{ end }}
{{- end }}

{{/* The list of trusted namespaces, as JSON. */}}
{{- define "kubedns.trustedNamespaces" -}}
{{- .Values.trustedNamespaces | default (list .Release.Namespace) | toJson }}
{{- end }}

{{/* Not empty if restapi serves the admission webhook. The API server of a remote dataplane could not reach it. */}}
{{- define "kubedns.hasWebhook" -}}
{{- $here := and (eq .Values.install "services") (not .Values.dataplane.remote) }}
{{- if and $here (ne (include "kubedns.admissionMode" .) "none") (hasKey (include "kubedns.services" . | fromYaml) "restapi") }}yes{{ end }}
{{- end }}

{{- define "kubedns.natsUrl" -}}
{{- .Values.nats.externalUrl | default (printf "%s://%s-nats.%s.svc:4222" (.Values.nats.tlsSecret | empty | ternary "nats" "tls") .Release.Name .Release.Namespace) }}
{{- end }}

{{/* The start of the names of the Secrets that hold NATS credentials. */}}
{{- define "kubedns.natsSecrets" -}}
{{- .Values.nats.secretPrefix | default (print .Release.Name "-nats") }}
{{- end }}

{{/* What the chart's pods have in common. It takes the root, or for a pool a dict of its `Values`, `Release` and `Shard`. */}}
{{- define "kubedns.pod" -}}
{{- $own := .Shard | default dict -}}
# A Service named kubedns-nats would set KUBEDNS_* variables.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  {{- if not .Values.openshift }}
  runAsUser: 65532
  runAsGroup: 65532
  fsGroup: 65532
  {{- end }}
  seccompProfile: {type: RuntimeDefault}
{{- with .Values.nats.clusterIP }}
hostAliases: [{ip: {{ quote . }}, hostnames: [{{ $.Release.Name }}-nats.{{ $.Release.Namespace }}.svc]}]
{{- end }}
{{- with concat (.Values.image.pullSecrets | default list) ($own.pullSecrets | default list) | uniq }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- range $field := list "nodeSelector" "tolerations" "priorityClassName" }}
  {{- with get $own $field | default (get $.Values $field) }}
{{ $field }}: {{ toJson . }}
  {{- end }}
{{- end }}
{{- end }}

{{/* What the chart's containers have in common. */}}
{{- define "kubedns.container" -}}
imagePullPolicy: {{ .Values.image.pullPolicy }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/*
(labels, kind): spreads the pods over nodes and zones.
Zones are an affinity and not a second constraint, since the scheduler applies no constraint to a node that lacks the key of one.
*/}}
{{- define "kubedns.spread" -}}
topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: kubernetes.io/hostname
    whenUnsatisfiable: ScheduleAnyway
    labelSelector:
      matchLabels: {{- first . | nindent 8 }}
    {{- if eq (last .) "Deployment" }}
    matchLabelKeys: [pod-template-hash]
    {{- end }}
affinity:
  podAntiAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 100
        podAffinityTerm:
          topologyKey: topology.kubernetes.io/zone
          labelSelector:
            matchLabels: {{- first . | nindent 14 }}
{{- end }}

{{/* (metadata, labels): a budget that lets one of the pods go at a time. */}}
{{- define "kubedns.budget" -}}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- first . | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- last . | nindent 6 }}
{{- end }}
