"""Rules for capitals."""
