"""N-gram models: one scorer over two stores of counts, a mapped file and the user's database."""
