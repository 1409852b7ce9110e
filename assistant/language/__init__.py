"""Sources of probability: the lexicon, the language models and the error model."""
