"""Rules for apostrophes."""
