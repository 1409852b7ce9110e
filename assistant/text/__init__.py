"""Words, sentences, spans that are never touched, and edits."""
