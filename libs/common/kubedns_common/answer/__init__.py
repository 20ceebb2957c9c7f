"""The compiled zone format and the DNS logic that reads it. No I/O, and no heavy imports."""
