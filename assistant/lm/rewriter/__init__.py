"""A T5-family model that rewrites a sentence, exported to int8."""
