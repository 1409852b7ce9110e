"""Correction: rules make proposals, the search scores them with a language model, and the guard judges them."""
