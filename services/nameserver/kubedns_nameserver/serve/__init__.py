"""Follows the ZONES stream and answers queries. Knows no Kubernetes kind."""
