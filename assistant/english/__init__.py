"""What is known of English: its words, their forms and meanings, and how they are mistyped.

Throughout, a `key` is a folded word, as `assistant.text.words.fold` gives it, and a slip is one letter added, dropped
or replaced, or two that have changed places. The tables are in resources/words and resources/errors.
"""
