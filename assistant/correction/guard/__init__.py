"""The guard: it gives the verdict on every fix of ours, and on a rewrite from anywhere.

A verdict is `apply` (certain enough for autocorrect), `propose` (shown, and the user decides) or `refuse`. It is
reached in five steps. Take "The bridge is usafe in winter.":

1. Evidence. The search has scored the readings of "usafe" with the language model: as typed, "unsafe", "safe" and
   others. That is the guard's input.
2. `features` describes each reading in numbers: how well it fits, what error it implies, how common it is.
3. `fitted_model` turns those into probabilities, and `odds` holds them. Suppose that "safe" gets 0.55 and "unsafe"
   0.44, because more things are called safe.
4. `meaning_checks` says what no probability excuses, such as a changed negation or number. Its part `contrasts` sees
   that these two readings are opposites, between which only the typed keys may choose. They favour "unsafe".
5. `judge` gives the verdict. It refuses "safe" and proposes "unsafe", which takes over the other's probability. It
   would apply a fix only with no close contrast, and where `plain_slips` finds that the typed string is no word.

`verdicts` makes and logs the resulting `Fix`, with one of the `reasons`. `word_status` has the tests of the typed word
that these steps share.

A rewrite from elsewhere first passes `rewritten_punctuation` and `rewritten_words`. They decide what needs no model,
and turn each other changed word into a proposal, which then takes the same five steps.
"""
