"""The guard: every verdict on a fix of ours, or on a rewrite from anywhere, is given here."""
