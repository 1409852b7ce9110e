"""The neural language model: it turns text into tokens, and asks the token tree and the word table about them."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from random import Random

import numpy as np
import regex
from tokenizers import Tokenizer

from assistant.lm.model import Budget, Measurement, sample
from assistant.lm.runtime import layout
from assistant.lm.runtime.session import Session
from assistant.lm.runtime.token_tree import END, TokenTree
from assistant.lm.runtime.word_search import search_words
from assistant.lm.runtime.word_table import TokenisedWord, WordTable
from assistant.text.normal_form import normal_form
from assistant.text.words import unify_typography

# A model that we have not tuned has these lines before every context. They turn it from textbooks and code to
# everyday writing with straight apostrophes, which saves 1.5 points more keystrokes on email with `accurate`, and
# costs a little on blogs and news. They are run once.
PREAMBLE = """\
Comments
Thanks, that's great! I'll let you know.
lol I can't wait
The company said Monday that it wouldn't appeal.
"""
# The most tokens of a context that the model reads: its window.
CONTEXT_TOKENS = 128
# The window's start moves in steps, because each move means running all of it again.
WINDOW_STEP_TOKENS = 48
# At least this much of a text is tokenised to find the window, and less than twice as much.
CONTEXT_CHARACTERS = 1024
# An ending's tokens past this are not scored. Forty words of prose have about sixty.
ENDING_TOKENS = 300
# The share of each later token in a word that the lexicon lacks.
UNKNOWN_SHARE = 0.05
# The least share of each later token in a word that there is reason to expect, such as one from the context.
EXPECTED_SHARE = 0.5

_CACHED_WINDOWS = 4
_CACHED_WORDS = 20_000
# Keeps the logarithm of an estimate finite.
_TINY = 1e-30
_CONTINUES_WORD = regex.compile(r"[\p{L}\p{M}\d\ufffd’]|'\p{L}")
_BLANKS = regex.compile(r"[^\S\n]+")
# Blank lines become one token or two by what follows them, so a context could not end in them.
_LINE_BREAKS = regex.compile(r" ?\n[ \n]*")


class NeuralModel:
    """The `LanguageModel` for an export of any architecture.

    A space belongs to the token after it. So the context "We went " is run as "We went", and its last space becomes
    the lead of whatever is scored next: " home".
    """

    family = "neural"

    def __init__(self, folder: Path, preamble: str = "") -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / layout.TOKENIZER))
        self._tokenizer.encode_special_tokens = True  # A typed "<|endoftext|>" is text.
        token_texts = json.loads((folder / layout.TOKEN_TEXTS).read_bytes())
        ends_word = np.array([not _CONTINUES_WORD.match(text) for text in token_texts], np.float32)
        self.tree = TokenTree(Session(folder), ends_word)
        self._preamble = self.encode(preamble)
        self._word_table = WordTable(folder)
        self._window = lru_cache(maxsize=_CACHED_WINDOWS)(self._encode_window)
        self._word = lru_cache(maxsize=_CACHED_WORDS)(self._tokenise_word)

    def encode(self, text: str) -> list[int]:
        return self._tokenizer.encode(as_model_reads(text), add_special_tokens=False).ids

    def window_start(self, text: str) -> int:
        start = _rough_window_start(text)
        offsets = self._tokenizer.encode(text[start:].rstrip(" "), add_special_tokens=False).offsets
        skipped = _tokens_before_window(len(offsets))
        if not skipped:
            return start
        token_start, _ = offsets[skipped]
        return start + int(token_start)

    def next_words(
        self, context: str, prefixes: Mapping[str, float], budget: Budget, also: Iterable[str] = ()
    ) -> dict[str, float]:
        tokens = self._context_tokens(context)
        lead = _lead_after(context)
        distribution = self.tree.distribution(tokens)
        # A word that is found twice keeps its last entry: that of the heaviest prefix, or that from `also`.
        found: dict[str, tuple[TokenisedWord, float]] = {}
        for prefix in sorted(prefixes, key=prefixes.__getitem__):
            words = self._word_table.likeliest(distribution, lead, prefix, budget.candidates, budget.long_candidates)
            for word in words:
                found[word.form] = word, prefixes[prefix]
        expected = set()
        for form in also:
            word = self._word(lead, form)
            word = replace(word, shares=tuple(max(share, EXPECTED_SHARE) for share in word.shares))
            found[word.form] = word, 1.0
            expected.add(word)
        return search_words(self.tree, tokens, dict(found.values()), expected, budget)

    def score(self, context: str, endings: Sequence[str]) -> list[float]:
        lead = _lead_after(context)
        branches = []
        for ending in endings:
            branch = self._ending_tokens(lead, ending)
            if ending.endswith(" "):
                branch.append(END)
            branches.append(branch)
        return [sum(scores) for scores in self.tree.score(self._context_tokens(context), branches)]

    def estimate(self, context: str, ending: str, words: Sequence[str]) -> list[float]:
        ending_tokens = self._ending_tokens(_lead_after(context), ending)
        distribution = self.tree.distribution(self._context_tokens(context) + ending_tokens)
        lead = _lead_after(ending or context)
        estimates = []
        for form in words:
            word = self._word(lead, form)
            estimates.append(math.log(float(distribution[word.tokens[0]]) * math.prod(word.shares) + _TINY))
        return estimates

    def measure(self, text: str) -> Measurement:
        tokens = self.encode(text)
        total = 0.0
        for start in range(0, len(tokens), ENDING_TOKENS):
            context = self._preamble + tokens[max(0, start - CONTEXT_TOKENS) : start]
            (scores,) = self.tree.score(context, [tokens[start : start + ENDING_TOKENS]])
            total += sum(scores)
        return Measurement(total, len(tokens), self._tokenizer.get_vocab_size())

    def generate(self, context: str, length: int, temperature: float, random: Random) -> str:
        tokens = self._context_tokens(context)[len(self._preamble) :]
        given_count = len(tokens)
        for _ in range(length):
            window = tokens[_tokens_before_window(len(tokens)) :]
            tokens.append(sample(self.tree.distribution(self._preamble + window), temperature, random))
        return self._tokenizer.decode(tokens[given_count:]).removeprefix(_lead_after(context))

    def _context_tokens(self, context: str) -> list[int]:
        """The preamble and the window, without the space that they leave to the next word. The list is shared."""
        return self._window(context[_rough_window_start(context) :].rstrip(" \t\u00a0"))

    def _encode_window(self, text: str) -> list[int]:
        text = normal_form(text)
        return self._preamble + self.encode(text[self.window_start(text) :].lstrip())[-CONTEXT_TOKENS:]

    def _ending_tokens(self, lead: str, ending: str) -> list[int]:
        return self.encode((lead + ending).rstrip(" "))[:ENDING_TOKENS]

    def _tokenise_word(self, lead: str, text: str) -> TokenisedWord:
        form = unify_typography(normal_form(text))
        if word := self._word_table.find(lead, form):
            return word
        tokens = self.encode(lead + text)
        later_shares = [UNKNOWN_SHARE] * (len(tokens) - 1)
        return TokenisedWord(form, (*tokens, END), (1.0, *later_shares, 1.0))


def _tokens_before_window(token_count: int) -> int:
    """How many of a text's first tokens are left out: the fewest whole steps that make the rest fit."""
    steps = math.ceil((token_count - CONTEXT_TOKENS) / WINDOW_STEP_TOKENS)
    return max(0, steps) * WINDOW_STEP_TOKENS


def as_model_reads(text: str) -> str:
    """The text with regular spaces and line ends. It has no blank line, which the model would take for a new text."""
    text = unify_typography(normal_form(text)).replace("\ufeff", "")
    return _LINE_BREAKS.sub("\n", _BLANKS.sub(" ", text))


def _rough_window_start(text: str) -> int:
    """A first cut by characters, so that a long text is never tokenised whole."""
    return max(0, len(text) // CONTEXT_CHARACTERS - 1) * CONTEXT_CHARACTERS


def _lead_after(context: str) -> str:
    """A space if the context ends in one, unless that is the indent of a line."""
    text = unify_typography(context[-CONTEXT_CHARACTERS:])
    stripped = text.rstrip(" \t")
    is_line_start = not stripped or stripped.endswith(("\n", "\r"))
    return " " if stripped != text and not is_line_start else ""
