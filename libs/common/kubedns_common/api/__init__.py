"""The Kubernetes kinds: their models, limits and CRDs."""
