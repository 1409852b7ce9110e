"""Word prediction: the next word, the rest of the current one, and which of them are fit to be shown."""
