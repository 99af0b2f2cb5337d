"""Running jobs: in this process, on a pool of processes, or on a cluster."""
