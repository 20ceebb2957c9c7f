"""Copies zones and entries from a source to a target cluster, and their status back."""
