apiVersion: v2
name: kubedns
description: Authoritative DNS, declared in Kubernetes
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
