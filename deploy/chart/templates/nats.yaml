{{- define "kubedns.natsConfig" -}}
{{- $hasAuth := ne .Values.nats.auth "none" }}
{{- $tls := `tls {cert_file: "/etc/nats/tls.crt", key_file: "/etc/nats/tls.key", ca_file: "/etc/nats/ca.crt"}` -}}
server_name: $POD_NAME
port: 4222
http_port: 8222
jetstream {store_dir: "/data"}
{{- if .Values.nats.tlsSecret }}
{{ $tls }}
{{- end }}
{{- if $hasAuth }}
include auth.conf
{{- end }}
{{- if gt (int .Values.nats.replicas) 1 }}
cluster {
  name: kubedns
  port: 6222
  no_advertise: true
  routes: [$ROUTE_0, $ROUTE_1, $ROUTE_2]
  {{- if $hasAuth }}
  authorization {user: route, password: $ROUTE_PASSWORD}
  {{- end }}
  {{- if .Values.nats.tlsSecret }}
  {{ $tls }}
  {{- end }}
}
{{- end }}
{{- end }}

{{- if and (eq .Values.install "services") (not .Values.nats.externalUrl) }}
{{- $nats := .Values.nats }}
{{- $name := print .Release.Name "-nats" }}
{{- $metadata := include "kubedns.metadata" (list . "nats" $name) }}
{{- $labels := include "kubedns.labels" (list . "nats") }}
{{- $config := include "kubedns.natsConfig" . }}
{{- $hasAuth := ne $nats.auth "none" }}
{{- $clustered := gt (int $nats.replicas) 1 }}
{{- $secret := print (include "kubedns.natsSecrets" .) "-server" }}
apiVersion: v1
kind: ServiceAccount
metadata: {{- nindent 2 $metadata }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- nindent 2 $metadata }}
data:
  nats-server.conf: | {{- nindent 4 $config }}
---
apiVersion: v1
kind: Service
metadata: {{- nindent 2 $metadata }}
spec:
  selector: {{- nindent 4 $labels }}
  {{- with $nats.clusterIP }}
  clusterIP: {{ quote . }}
  {{- end }}
  ports:
    - {name: client, port: 4222}
---
apiVersion: v1
kind: Service
metadata: {{- include "kubedns.metadata" (list . "nats" (print $name "-peers")) | nindent 2 }}
spec:
  clusterIP: None
  # Servers turn ready only after they have found each other.
  publishNotReadyAddresses: true
  selector: {{- nindent 4 $labels }}
  ports:
    - {name: cluster, port: 6222}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- nindent 2 $metadata }}
spec:
  replicas: {{ $nats.replicas }}
  serviceName: {{ $name }}-peers
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- nindent 6 $labels }}
  template:
    metadata:
      labels: {{- nindent 8 $labels }}
      annotations:
        checksum/config: {{ sha256sum $config }}
    spec:
      serviceAccountName: {{ $name }}
      automountServiceAccountToken: false
      {{- include "kubedns.pod" . | nindent 6 }}
      {{- include "kubedns.spread" (list $labels "StatefulSet") | nindent 6 }}
      containers:
        - name: nats
          image: {{ $nats.image | default (include "kubedns.image" (list . "kubedns-nats")) }}
          {{- include "kubedns.container" . | nindent 10 }}
          command: [nats-server, --config, /etc/nats/nats-server.conf]
          env:
            - name: POD_NAME
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            {{- if $clustered }}
            {{- if $hasAuth }}
            - name: ROUTE_PASSWORD
              valueFrom: {secretKeyRef: {name: {{ $secret }}, key: route.password}}
            {{- end }}
            {{- range until 3 }}
            - name: ROUTE_{{ . }}
              value: '"nats://{{ if $hasAuth }}route:$(ROUTE_PASSWORD)@{{ end }}{{ $name }}-{{ . }}.{{ $name }}-peers.{{ $.Release.Namespace }}.svc:6222"'
            {{- end }}
            {{- end }}
          ports:
            - {name: client, containerPort: 4222}
            - {name: cluster, containerPort: 6222}
            - {name: monitor, containerPort: 8222}
          livenessProbe: {tcpSocket: {port: monitor}, initialDelaySeconds: 10, periodSeconds: 20, timeoutSeconds: 5}
          readinessProbe: {httpGet: {path: /healthz, port: monitor}, periodSeconds: 2, timeoutSeconds: 3}
          resources: {{ toJson $nats.resources }}
          volumeMounts:
            - {name: config, mountPath: /etc/nats, readOnly: true}
            - {name: data, mountPath: /data}
      volumes:
        - name: config
          projected:
            sources:
              - configMap: {name: {{ $name }}}
              {{- if $hasAuth }}
              - secret: {name: {{ $secret }}, items: [{key: auth.conf, path: auth.conf}]}
              {{- end }}
              {{- with $nats.tlsSecret }}
              - secret: {name: {{ quote . }}}
              {{- end }}
  {{- if not $nats.storage }}
        - {name: data, emptyDir: {}}
  {{- else }}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: {{ quote $nats.storage }}}}
        {{- with $nats.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
  {{- end }}
{{- if $clustered }}
---
{{ include "kubedns.budget" (list $metadata $labels) }}
{{- end }}
{{- end }}
