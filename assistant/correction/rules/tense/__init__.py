"""Rules for a tense that goes against the time which the sentence gives."""
