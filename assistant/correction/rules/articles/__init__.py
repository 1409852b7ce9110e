"""Rules for a missing, an extra or a wrong article."""
