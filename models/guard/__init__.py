"""Fits the guard's model, on right sentences into which simulated writers have put errors."""
