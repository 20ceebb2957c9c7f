# The single-cluster set-up, for `kubectl apply -k`. `make manifests` generates the other files here.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [crds.yaml, kubedns.yaml]

configMapGenerator:
  - name: images
    options: {annotations: {config.kubernetes.io/local-config: "true"}}
    literals:
      # Where `make images REGISTRY=...` pushed.
      - registry=localhost

replacements:
  - source: {kind: ConfigMap, name: images, fieldPath: data.registry}
    targets:
      - {select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.image], options: {delimiter: /}}
      - {select: {kind: StatefulSet}, fieldPaths: [spec.template.spec.containers.0.image], options: {delimiter: /}}
      - {select: {kind: Job}, fieldPaths: [spec.template.spec.containers.0.image], options: {delimiter: /}}
      - select: {kind: Deployment, name: kubedns-deployer}
        fieldPaths: ["spec.template.spec.containers.0.env.[name=KUBEDNS_IMAGE].value"]
        options: {delimiter: /}
