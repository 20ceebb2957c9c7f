# A root zone and its records. Names in `dnsNames` are relative to the zone, and @ is its apex.
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: HostedZone
metadata: {name: example-org, namespace: default}
spec:
  domainNames: [example.org]
  email: hostmaster@example.org
  nameServers: [ns1.example.org.]
---
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: CoreDNSEntry
metadata: {name: apex, namespace: default}
spec:
  zoneRef: example-org
  dnsNames: ["@"]
  A: [192.0.2.1]
  TXT: ["v=spf1 mx -all"]
  # Types without a field of their own go here, in zone-file syntax: `mail` is mail.example.org.
  records:
    - {type: MX, TTL: 3600, values: ["10 mail"]}
    - {type: CAA, values: ['0 issue "ca.example.org"']}
---
# One entry can give the same records to several names.
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: CoreDNSEntry
metadata: {name: servers, namespace: default}
spec:
  zoneRef: example-org
  dnsNames: [ns1, mail, pbx]
  A: [192.0.2.2]
---
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: CoreDNSEntry
metadata: {name: www, namespace: default}
spec:
  zoneRef: example-org
  dnsNames: [www]
  A: [192.0.2.10]
  AAAA: ["2001:db8::10"]
  TTL: 60
---
# A CNAME's target is always a whole name.
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: CoreDNSEntry
metadata: {name: blog, namespace: default}
spec:
  zoneRef: example-org
  dnsNames: [blog]
  CNAME: www.example.org.
---
# Served at _sip._tcp.example.org.
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: CoreDNSEntry
metadata: {name: sip, namespace: default}
spec:
  zoneRef: example-org
  dnsNames: ["@"]
  SRV:
    service: sip
    records:
      - {protocol: TCP, host: pbx, port: 5060, priority: 10}
---
# Answers for the names below apps.example.org that have no entry of their own.
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: CoreDNSEntry
metadata: {name: apps, namespace: default}
spec:
  zoneRef: example-org
  dnsNames: ["*.apps"]
  A: [192.0.2.20]
