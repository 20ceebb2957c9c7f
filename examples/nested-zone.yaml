# eu.example.org, a zone with its own SOA that the servers of example-org.yaml serve.
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: HostedZone
metadata: {name: eu, namespace: default}
spec:
  parentRef: example-org
  domainNames: [eu] # relative to the parent
  email: eu-team@example.org
---
# shop.eu.example.org
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: CoreDNSEntry
metadata: {name: eu-shop, namespace: default}
spec:
  zoneRef: eu
  dnsNames: [shop]
  A: [192.0.2.30]
