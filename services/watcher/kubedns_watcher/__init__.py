"""Publishes Kubernetes objects to the OBJECTS stream."""
