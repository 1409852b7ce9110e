"""Rules for words whose letters are wrong."""
