"""Rules for a word in the wrong degree or class."""
