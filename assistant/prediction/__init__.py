"""The next word, and the rest of the current one."""
