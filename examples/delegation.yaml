# Hands lab.example.org to another server: queries at and below that name get a referral.
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: CoreDNSEntry
metadata: {name: lab, namespace: default}
spec:
  zoneRef: example-org
  dnsNames: [lab]
  NS: [ns.lab.example.org.]
---
# Glue. That server's name lies inside the delegated zone, so the referral must carry its addresses.
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: CoreDNSEntry
metadata: {name: lab-glue, namespace: default}
spec:
  zoneRef: example-org
  dnsNames: [ns.lab]
  A: [192.0.2.53]
  AAAA: ["2001:db8::53"]
