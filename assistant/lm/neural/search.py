"""Spends a budget of model passes on the candidate words whose probability is most in doubt."""

import heapq
import math
from collections import defaultdict
from collections.abc import Mapping

from assistant.lm.model import Budget
from assistant.lm.neural.tree import Tokens, TokenTree
from assistant.lm.neural.word_table import Spelling

# Even a word that the lexicon never continues may go on, as a name or a compound.
LEAST_DOUBT = 0.03


def search(tree: TokenTree, context: Tokens, weights: Mapping[Spelling, float], budget: Budget) -> dict[str, float]:
    """Each word's probability times its weight. The words' tokens form a trie, and each pass goes a step down."""
    first = tree.distribution(context)
    words = list(weights)
    # For each word: how many of its tokens the model has scored, and the estimate that this gives.
    depths = [1] * len(words)
    estimates = [weights[word] * float(first[word.tokens[0]]) * math.prod(word.shares[1:]) for word in words]

    for width in budget.passes:
        waiting: dict[tuple[int, ...], list[int]] = defaultdict(list)
        doubt: dict[tuple[int, ...], float] = defaultdict(float)
        for index, (word, depth) in enumerate(zip(words, depths, strict=True)):
            if depth < len(word.tokens):
                waiting[word.tokens[:depth]].append(index)
                doubt[word.tokens[:depth]] += estimates[index] * (1 + LEAST_DOUBT - word.shares[depth])
        least = budget.least_doubt * sum(estimates)
        paths = heapq.nlargest(width, doubt, key=doubt.__getitem__)
        chosen = [index for path in paths if doubt[path] >= least for index in waiting[path]]
        branches = [words[index].tokens[: depths[index] + 1] for index in chosen]
        for index, scores in zip(chosen, tree.score(context, branches), strict=True):
            word, depths[index] = words[index], len(scores)
            estimates[index] = weights[word] * math.exp(sum(scores)) * math.prod(word.shares[len(scores) :])
    return {word.form: estimate for word, estimate in zip(words, estimates, strict=True)}
