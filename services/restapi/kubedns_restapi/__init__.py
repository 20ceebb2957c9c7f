"""Name and address lookups over HTTP."""
