{{- /* (root, registration): the pod that makes the webhook's certificate and completes the registration of that name. */}}
{{- define "kubedns.admissionPod" -}}
{{- $root := first . -}}
metadata:
  labels: {{- include "kubedns.labels" (list $root "admission") | nindent 4 }}
spec:
  restartPolicy: OnFailure
  serviceAccountName: {{ $root.Release.Name }}-admission
  {{- include "kubedns.pod" $root | nindent 2 }}
  containers:
    - name: admission-cert
      image: {{ include "kubedns.image" (list $root "kubedns") }}
      {{- include "kubedns.container" $root | nindent 6 }}
      args:
        - admission-cert
        - --kubeconfig=in-cluster
        - --namespace={{ $root.Release.Namespace }}
        - --secret={{ $root.Release.Name }}-admission
        - --registration={{ last . }}
      resources: {{ toJson $root.Values.serviceDefaults.resources }}
{{- end }}

{{- if include "kubedns.hasWebhook" . }}
{{- $name := print .Release.Name "-admission" }}
{{- $shards := include "kubedns.shards" . | fromYamlArray }}
{{- $suffixes := list }}
{{- range $shards }}{{ $suffixes = append $suffixes .suffix }}{{ end }}
{{- /* Other shards get another registration and another Job, so that no Job can complete an outdated one. */}}
{{- $registration := print $name "-" (toJson $suffixes | sha256sum | trunc 8) }}
{{- $accounts := list }}
{{- range keys .Values.services | sortAlpha }}
  {{- $accounts = append $accounts (printf "system:serviceaccount:%s:%s-%s" $.Release.Namespace $.Release.Name .) }}
{{- end }}
# The Job below adds each webhook's caBundle and path, so no manifest holds a secret.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: {{ $registration }}
  labels: {{- include "kubedns.labels" (list . "admission") | nindent 4 }}
webhooks:
  {{- range $suffixes }}
  - name: restapi{{ . }}.coredns.mandelsoft.org
    clientConfig:
      service: {namespace: {{ quote $.Release.Namespace }}, name: {{ $.Release.Name }}-restapi{{ . }}, port: 443}
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    timeoutSeconds: 2
    rules:
      - apiGroups: [coredns.mandelsoft.org]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE]
        resources: [hostedzones, corednsentries, skydnskeys]
    {{- if semverCompare ">=1.28.0-0" $.Capabilities.KubeVersion.Version }}
    matchConditions:
      - name: not-our-services
        expression: {{ printf "!(request.userInfo.username in %s)" (toJson $accounts) | squote }}
    {{- end }}
  {{- end }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "kubedns.metadata" (list . "admission" $name) | nindent 2 }}
{{- $create := dict "apiGroups" (list "") "resources" (list "secrets") "verbs" (list "create") }}
{{- $read := dict "apiGroups" (list "") "resources" (list "secrets") "verbs" (list "get") "resourceNames" (list $name) }}
{{- include "kubedns.grant" (list . "admission" "Role" (list $create $read)) }}
{{- $patch := dict "apiGroups" (list "admissionregistration.k8s.io") "resources" (list "validatingwebhookconfigurations") "verbs" (list "get" "patch") "resourceNames" (list $registration) }}
{{- include "kubedns.grant" (list . "admission" "ClusterRole" (list $patch)) }}
{{- $pod := include "kubedns.admissionPod" (list . $registration) }}
---
# It is no hook, it stays, and its name changes with its pod, for the same reasons as the Job for NATS.
apiVersion: batch/v1
kind: Job
metadata: {{- include "kubedns.metadata" (list . "admission" (print $name "-" (sha256sum $pod | trunc 8))) | nindent 2 }}
spec:
  template: {{- nindent 4 $pod }}
{{- end }}
