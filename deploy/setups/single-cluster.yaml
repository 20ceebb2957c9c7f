# Zones, services and name servers in one cluster. These are the chart's defaults, and what deploy/manifests has.
shards:
  - {placement: dedicated, serverMode: bus}
