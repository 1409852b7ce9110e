"""Rules for a noun's number."""
