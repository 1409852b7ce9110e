"""Spends a budget of model passes on the candidate words whose probability is most in doubt."""

import heapq
import math
from collections import defaultdict
from collections.abc import Sequence

from assistant.language.model import Budget
from assistant.language.neural.tree import Tokens, TokenTree
from assistant.language.neural.word_table import Spelling

# Even a word that the lexicon never continues may go on, as a name or a compound.
LEAST_DOUBT = 0.03


def search(tree: TokenTree, context: Tokens, spellings: Sequence[Spelling], budget: Budget) -> dict[str, float]:
    first = tree.distribution(context)
    # For each word: how many of its tokens the model has scored, and their probability.
    scored = {word: (1, float(first[word.tokens[0]])) for word in spellings}

    def estimate(word: Spelling) -> float:
        depth, probability = scored[word]
        return probability * math.prod(word.shares[depth:])

    for _ in range(budget.passes):
        waiting: dict[tuple[int, ...], list[Spelling]] = defaultdict(list)
        doubt: dict[tuple[int, ...], float] = defaultdict(float)
        for word, (depth, _) in scored.items():
            if depth < len(word.tokens):
                waiting[word.tokens[:depth]].append(word)
                doubt[word.tokens[:depth]] += estimate(word) * (1 + LEAST_DOUBT - word.shares[depth])
        least = budget.least_doubt * sum(map(estimate, scored))
        chosen = heapq.nlargest(budget.tokens_per_pass, doubt, key=doubt.__getitem__)
        words = [word for path in chosen if doubt[path] >= least for word in waiting[path]]
        branches = [word.tokens[: scored[word][0] + 1] for word in words]
        for word, scores in zip(words, tree.score(context, branches), strict=True):
            scored[word] = len(scores), math.exp(sum(scores))
    return {word.form: estimate(word) for word in scored}
