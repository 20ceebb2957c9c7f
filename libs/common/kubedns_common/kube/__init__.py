"""The Kubernetes API: requests, list-then-watch, leases and status writes."""
