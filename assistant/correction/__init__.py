"""Proposers make edits, the scorer weighs them, the guard judges them."""
