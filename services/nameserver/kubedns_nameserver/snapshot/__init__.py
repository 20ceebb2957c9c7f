"""Follows the OBJECTS stream, publishes zone versions and writes status."""
