"""The `dnsmanager` command: several services in one process, with the Go operator's flags."""
