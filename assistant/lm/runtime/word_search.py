"""The search that spends a budget of model passes on the candidate words whose probability is most in doubt.

The pass over the context scores each candidate's first token, and the word table's shares stand in for the rest. Each
further pass runs a few paths of tokens, and so puts the model's own probability in the place of one share for every
candidate that goes on from there.

A path's doubt is how much probability rests on the shares that follow it: a share near 1 is a safe guess, and a
small one is not. Say that the model gives 0.2 to " tomorrow" and 0.02 to " pan":

    word      path         estimate  next share   doubt
    tomorrow  " tomorrow"  0.2       END, 1.0     0.2 * (1.03 - 1.0)   = 0.006
    pan       " pan"       0.012     END, 0.6     0.012 * (1.03 - 0.6) = 0.005
    pancake   " pan"       0.006     "cake", 0.3  0.006 * (1.03 - 0.3) = 0.004

A pass with room for one path runs " pan", with a doubt of 0.009 in all, although "tomorrow" is far likelier.

The shares are those of English at large. They are far off for a word that is expected here, such as a name from the
context, and for the words that begin like it. So a pass that takes up an expected word runs all of it.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from assistant.lm.model import Budget
from assistant.lm.runtime.token_tree import Tokens, TokenTree
from assistant.lm.runtime.word_table import TokenisedWord

# Even a word that the lexicon never continues may go on, as a name or a compound.
DOUBT_OF_ANY_SHARE = 0.03


@dataclass(slots=True)
class _Candidate:
    """A word in the search."""

    word: TokenisedWord
    weight: float
    # How many of its tokens the model has scored.
    depth: int
    # Its weight times its probability: by the model as far as `depth`, and by the shares from there.
    estimate: float


def search_words(
    tree: TokenTree,
    context: Tokens,
    weights: Mapping[TokenisedWord, float],
    expected: Collection[TokenisedWord],
    budget: Budget,
) -> dict[str, float]:
    """Returns each word's probability after `context`, times its weight."""
    distribution = tree.distribution(context)
    candidates = [
        _Candidate(word, weight, 1, weight * float(distribution[word.tokens[0]]) * math.prod(word.shares[1:]))
        for word, weight in weights.items()
    ]
    for most_paths in budget.passes:
        chosen = _most_in_doubt(candidates, most_paths, budget.least_doubt)
        whole_words = [candidate.word.tokens for candidate in chosen if candidate.word in expected]
        paths = {tokens[:length] for tokens in whole_words for length in range(len(tokens))}
        branches = [_next_branch(candidate, paths) for candidate in chosen]
        for candidate, scores in zip(chosen, tree.score(context, branches), strict=True):
            candidate.depth = len(scores)
            later_shares = math.prod(candidate.word.shares[candidate.depth :])
            candidate.estimate = candidate.weight * math.exp(sum(scores)) * later_shares
    return {candidate.word.form: candidate.estimate for candidate in candidates}


def _next_branch(candidate: _Candidate, paths: Collection[tuple[int, ...]]) -> tuple[int, ...]:
    """Its tokens as far as a pass scores them: one more, and further for as long as they follow one of the paths."""
    tokens = candidate.word.tokens
    length = candidate.depth + 1
    while length < len(tokens) and tokens[:length] in paths:
        length += 1
    return tokens[:length]


def _most_in_doubt(candidates: list[_Candidate], most_paths: int, least_doubt: float) -> list[_Candidate]:
    """Returns the candidates on the paths that are most worth running."""
    on_path: dict[tuple[int, ...], list[_Candidate]] = defaultdict(list)
    doubts: dict[tuple[int, ...], float] = defaultdict(float)
    for candidate in candidates:
        word = candidate.word
        if candidate.depth < len(word.tokens):
            path = word.tokens[: candidate.depth]
            on_path[path].append(candidate)
            doubts[path] += candidate.estimate * (1 + DOUBT_OF_ANY_SHARE - word.shares[candidate.depth])
    threshold = least_doubt * sum(candidate.estimate for candidate in candidates)
    paths = heapq.nlargest(most_paths, doubts, key=doubts.__getitem__)
    return [candidate for path in paths if doubts[path] >= threshold for candidate in on_path[path]]
