# Each zone's name servers get the host name <zone>.<namespace>.ns.example.net, from a zone that kubedns serves
# itself. Put your own domain here and in nameserver-zone.yaml, and apply that file in the release's namespace.
shards:
  - {dnsMode: kubedns, dnsDomain: ns.example.net}
  - {class: dns-system}
