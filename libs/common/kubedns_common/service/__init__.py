"""What every service process needs: options, logs, probes, queues and shutdown."""
