"""The grammar check, which reads a whole sentence once its words have been fixed one by one.

Take "My friends from school lives in city centre.":

1. `sentence` cuts it into tokens, with the earlier fixes written in. `register` says which kinds of fix suit it.
2. The `tagger` gives the odds of each of the `tags` at each token. Here "plural-verb" stands out at "lives", and
   "insert the" at "city".
3. Each rule that reads such a tag proposes a `Change` of tokens, with its lesson. `edits` makes that an edit of whole
   words: "city" → "the city". The rules of set phrases need no tag.
4. The language model says how much likelier each edit makes the sentence.
5. The guard gives each a verdict, from the meaning and from both scores: see guard/grammar_meaning.py and
   guard/grammar_judge.py.

`check` runs these steps. It takes the surest fix, and starts again, since one error often has two repairs.
`guesses` then settles between its fixes and those of the rules of single words. `rewritten` is for a rewrite.
"""
