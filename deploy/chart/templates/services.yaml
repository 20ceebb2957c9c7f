{{- /* Each service gets a Deployment for each shard, or a single one if it is not sharded. Those of `serve` are the pools. */}}
{{- if eq .Values.install "services" }}
{{- $shards := include "kubedns.shards" . | fromYamlArray }}
{{- range $name, $service := include "kubedns.services" . | fromYaml }}
{{- $isSharded := not (has $name (list "watcher" "replicator")) }}
{{- $isPool := eq $name "serve" }}
{{- $noShard := dict "suffix" "" "extraArgs" dict "geoip" dict }}
{{- range $shard := $isSharded | ternary $shards (list $noShard) }}
{{- if or (not $isPool) (eq $shard.placement "shared") }}
{{- $fullName := print $.Release.Name "-" $name $shard.suffix }}
{{- /* The name is a label's value too. The suffix leaves room for the name of every service but the entry-generator. */}}
{{- if gt (len $fullName) 63 }}{{ $fullName = replace "-entry-generator" "-generator" $fullName }}{{ end }}
{{- $metadata := include "kubedns.metadata" (list $ $name $fullName) }}
{{- $labels := printf "%s\napp: %s" (include "kubedns.labels" (list $ $name)) $fullName }}
{{- $options := include "kubedns.options" (list $ $name $shard) | fromYaml }}
{{- $secrets := include "kubedns.secrets" (list $ $name $shard $options) | fromYaml }}
{{- $replicas := $isPool | ternary $shard.replicas $service.replicas }}
{{- $draining := dict }}
{{- if $isPool }}{{ $draining = include "kubedns.draining" $shard | fromYaml }}{{ end }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- nindent 2 $metadata }}
spec:
  replicas: {{ $replicas }}
  {{- with $draining.minReady }}
  minReadySeconds: {{ . }}
  {{- end }}
  revisionHistoryLimit: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {{- nindent 6 $labels }}
  template:
    metadata:
      labels: {{- nindent 8 $labels }}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8081"}
    spec:
      serviceAccountName: {{ $.Release.Name }}-{{ $name }}
      automountServiceAccountToken: {{ has "in-cluster" (values $options) | or (not (has $name (list "serve" "restapi"))) }}
      {{- include "kubedns.pod" ($isPool | ternary (dict "Values" $.Values "Release" $.Release "Shard" $shard) $) | nindent 6 }}
      {{- include "kubedns.spread" (list $labels "Deployment") | nindent 6 }}
      {{- with $draining.gracePeriod }}
      terminationGracePeriodSeconds: {{ . }}
      {{- end }}
      {{- if and $isPool $.Values.clusterDNS.enabled (eq $shard.class $.Values.clusterDNS.class) }}
      # The node's resolvers, and not itself.
      dnsPolicy: Default
      {{- end }}
      containers:
        - name: {{ $name }}
          image: {{ include "kubedns.image" (list $ (print "kubedns-" ($isPool | ternary "nameserver" $name))) }}
          {{- include "kubedns.container" $ | nindent 10 }}
          args:
            {{- if $isSharded }}
            - --class={{ $shard.class }}
            - --runtime={{ $shard.runtime }}
            {{- end }}
            {{- range $flag, $value := $options }}
            {{- if and $value (kindIs "bool" $value) }}
            - --{{ $flag }}
            {{- else if $value }}
            - {{ printf "--%s=%s" $flag $value | quote }}
            {{- end }}
            {{- end }}
            {{- if and (eq $name "restapi") $.Values.skydns.anonymous }}
            - --skydns-anonymous
            {{- end }}
            {{- range concat $service.extraArgs (get $shard.extraArgs $name | default list) }}
            - {{ quote . }}
            {{- end }}
          {{- if eq $name "deployer" }}
          env:
            # A variable, so that kustomize can replace its registry.
            - name: KUBEDNS_IMAGE
              value: {{ include "kubedns.image" (list $ (eq $shard.serverMode "dataplane" | ternary "kubedns" "kubedns-nameserver")) }}
          {{- end }}
          ports:
            - {name: probes, containerPort: 8081}
            {{- if $isPool }}
            - {name: dns-udp, containerPort: 1053, protocol: UDP}
            - {name: dns-tcp, containerPort: 1053, protocol: TCP}
            {{- else if eq $name "restapi" }}
            - {name: rest, containerPort: 8085}
            {{- if $options.admission }}
            - {name: admission, containerPort: 8443}
            {{- end }}
            {{- end }}
          startupProbe: {httpGet: {path: /healthz, port: probes}, periodSeconds: 2, timeoutSeconds: 3, failureThreshold: 90}
          livenessProbe: {httpGet: {path: /healthz, port: probes}, periodSeconds: 20, timeoutSeconds: 5}
          {{- if $isPool }}
          # kube-proxy sends a UDP client's port to the same pod until that has failed this probe.
          # The long timeout keeps a node that stalls from taking its pods out of the Service.
          readinessProbe: {httpGet: {path: /readyz, port: probes}, periodSeconds: 1, timeoutSeconds: 20, failureThreshold: 1}
          {{- else }}
          readinessProbe: {httpGet: {path: /readyz, port: probes}, periodSeconds: 2, timeoutSeconds: 3}
          {{- end }}
          {{- with $draining.beforeSignal }}
          lifecycle: {preStop: {exec: {command: [sleep, {{ quote . }}]}}}
          {{- end }}
          resources: {{ toJson $service.resources }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            {{- if $isPool }}
            - {name: zones, mountPath: /var/lib/kubedns}
            {{- end }}
            {{- if and $isPool $shard.geoip.volume }}
            - {name: geoip, mountPath: /usr/share/geoip, readOnly: true}
            {{- end }}
            {{- range $folder, $_ := $secrets }}
            - {name: {{ $folder }}, mountPath: /etc/kubedns/{{ $folder }}, readOnly: true}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {medium: Memory}}
        {{- if $isPool }}
        - {name: zones, emptyDir: {}}
        {{- end }}
        {{- if and $isPool $shard.geoip.volume }}
        - {{ merge (dict "name" "geoip") $shard.geoip.volume | toJson }}
        {{- end }}
        {{- range $folder, $secret := $secrets }}
        - name: {{ $folder }}
          secret:
            secretName: {{ quote $secret.name }}
            items:
              {{- range $secret.files }}
              - {key: {{ . }}, path: {{ . }}}
              {{- end }}
            {{- if eq $folder "keys" }}
            optional: true
            {{- end }}
        {{- end }}
{{- if has $name (list "serve" "restapi") }}
---
apiVersion: v1
kind: Service
{{- $balancer := dict }}
{{- if $isPool }}
{{- $balancer = include "kubedns.balancer" $shard | fromYaml }}
{{- $poolMetadata := fromYaml $metadata }}
{{- $_ := set $poolMetadata "labels" (include "kubedns.override" (list $poolMetadata.labels $shard.serviceLabels) | fromYaml) }}
{{- with $balancer.annotations }}{{ $_ := set $poolMetadata "annotations" . }}{{ end }}
metadata: {{- toYaml $poolMetadata | nindent 2 }}
{{- else }}
metadata: {{- nindent 2 $metadata }}
{{- end }}
spec:
  selector: {{- nindent 4 $labels }}
  {{- if $isPool }}
  type: {{ $shard.serviceType }}
  {{- with $shard.clusterIP }}
  clusterIP: {{ quote . }}
  {{- end }}
  {{- if eq $shard.serviceType "LoadBalancer" }}
  externalTrafficPolicy: {{ $shard.public.externalTrafficPolicy }}
  {{- with $balancer.class }}
  loadBalancerClass: {{ quote . }}
  {{- end }}
  {{- with $shard.loadBalancerIP }}
  loadBalancerIP: {{ quote . }}
  {{- end }}
  {{- end }}
  ports:
    - {name: dns-udp, port: 53, targetPort: dns-udp, protocol: UDP}
    - {name: dns-tcp, port: 53, targetPort: dns-tcp, protocol: TCP}
  {{- else }}
  ports:
    - {name: rest, port: 8085, targetPort: rest}
    {{- if $options.admission }}
    - {name: admission, port: 443, targetPort: admission}
    {{- end }}
  {{- end }}
{{- end }}
{{- if or $isPool (gt (int $replicas) 1) }}
---
{{ include "kubedns.budget" (list $metadata $labels) }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
