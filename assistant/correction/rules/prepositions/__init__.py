"""Rules for a missing, an extra or a wrong preposition. Those of set phrases are in phrases.toml."""
