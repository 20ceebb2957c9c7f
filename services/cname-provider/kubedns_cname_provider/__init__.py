"""Gives each root zone's name servers their host names."""
