"""NATS: subjects, envelopes, and the OBJECTS and ZONES streams."""
