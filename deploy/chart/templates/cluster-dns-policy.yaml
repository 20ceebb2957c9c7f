{{- $dns := .Values.clusterDNS }}
{{- if and $dns.enabled (eq .Values.install "services") (semverCompare ">=1.30.0-0" .Capabilities.KubeVersion.Version) }}
{{- $name := print .Release.Name "-cluster-dns" }}
# Every pod resolves through this pool, so a tenant's zone in it could answer for any name.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name }}
  labels: {{- include "kubedns.labels" (list . "cluster-dns") | nindent 4 }}
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [coredns.mandelsoft.org, monkale.monkale.io]
        apiVersions: ["*"]
        resources: [hostedzones, dnszones]
        operations: [CREATE, UPDATE]
  variables:
    - name: inPool
      expression: >-
        [object, oldObject].map(each, each != null && (request.kind.kind == "HostedZone"
          ? each.?spec[?"class"] : each.metadata.?annotations[?"coredns.mandelsoft.org/class"]
        ).orValue("") == {{ toJson $dns.class }})
  validations:
    # One that has the class already must still get its finalizer taken off.
    - expression: >-
        request.namespace in {{ include "kubedns.trustedNamespaces" . }}
        || !variables.inPool[0] || variables.inPool[1]
      message: {{ printf "the class %q is the cluster's DNS, and only for trusted namespaces" $dns.class | quote }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ $name }}
  labels: {{- include "kubedns.labels" (list . "cluster-dns") | nindent 4 }}
spec:
  policyName: {{ $name }}
  validationActions: [Deny]
{{- end }}
