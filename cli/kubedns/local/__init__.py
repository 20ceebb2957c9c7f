"""Running kubedns and what it stands on as local processes: for `kubedns up`, tests and benchmarks."""
