"""The benchmarks. Each takes its data by path, and runs its peers in the same run."""
