"""Gives each root zone its name servers."""
