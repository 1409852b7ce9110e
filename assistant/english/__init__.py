"""The English language: its words, their forms and spellings, and how they are mistyped."""
