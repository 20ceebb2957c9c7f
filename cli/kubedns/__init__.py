"""The `kubedns` command: the one place that composes services."""
