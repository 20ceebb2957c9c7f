# The zones are in a dataplane cluster; the services and name servers run in a runtime cluster.
# Install it in both under one name and namespace, in the dataplane with --set install=dataplane.
dataplane:
  remote: true
