"""The correction rules. Each is one file, or one table of resources/rules/phrases.toml.

To add one, take the first of these that can express it:

- A line of phrases.toml repairs a phrase, given the words around it. It needs no code.
- A `GrammarRule` works out another form of a word from its neighbours. See grammar/plural_noun.py.
- A `ScoredRule` proposes any other edit of a word or two. See spacing/doubled_word.py.
- A `SentenceRule` repairs what the tagger finds in a whole sentence. See number/noun_number.py.
- A `StyleRule` makes a fix that no language model has a say in. See capitals/pronoun_i.py.

A rule in a file also goes into a list in order.py. The tests then run its examples.
"""
