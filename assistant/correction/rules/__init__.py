"""The correction rules. Each is one file, or one row of resources/rules/table.toml.

To add one, take the first of these that can express it:

- A row of the table swaps a word or two for others, given the words around them. It needs no code.
- A `GrammarRule` works out another form of a word from its neighbours. See grammar/plural_noun.py.
- A `ScoredRule` proposes any other edit. See spacing/doubled_word.py.
- A `StyleRule` makes a fix that no language model has a say in. See capitals/pronoun_i.py.

A rule in a file also goes into a list in order.py. tests/correction/test_rules.py then runs its examples.
"""
