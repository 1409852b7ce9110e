"""Rules for look-alike words and set phrases."""
