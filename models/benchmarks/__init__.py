"""The benchmarks. Each takes its data by path, and measures its peers, which are other tools, in the same run."""
