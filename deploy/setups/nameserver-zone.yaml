# The zone that dns-system.yaml needs. A manifest for kubectl, not values for Helm.
apiVersion: coredns.mandelsoft.org/v1alpha1
kind: HostedZone
metadata: {name: nameserver}
spec:
  class: dns-system
  domainNames: [ns.example.net]
  email: hostmaster@example.net
  nameServers: [a.ns.example.net.]
