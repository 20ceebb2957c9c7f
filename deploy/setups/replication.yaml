# Zones are written in a source cluster, copied to this one and served here. Their status goes back.
# Install it in both under one name and namespace, in the source with --set install=source.
replication:
  enabled: true
