"""Objects in, records and verdicts out. No I/O."""
