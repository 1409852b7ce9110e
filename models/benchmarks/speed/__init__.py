"""The benchmark of speed and memory, beside the peers, in one run."""
