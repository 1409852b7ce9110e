"""The neural language model, asked in text."""

import json
import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import regex
from tokenizers import Tokenizer

from assistant.language.model import Budget
from assistant.language.neural import layout
from assistant.language.neural.search import search
from assistant.language.neural.session import Session
from assistant.language.neural.tree import END, TokenTree
from assistant.language.neural.word_table import WordTable
from assistant.text.words import fold, plain

# Every context starts with these lines. The model was trained mostly on textbooks and code, and they turn it
# to everyday writing with straight apostrophes: 0.3 nats a word on email. They are run once.
PREAMBLE = """\
Comments
Thanks, that's great! I'll let you know.
lol I can't wait
The company said Monday that it wouldn't appeal.
"""
CONTEXT_TOKENS = 128
# The window's start moves in steps, because each move means running all of it again.
WINDOW_STEP = 48
CONTEXT_CHARACTERS = 1024
# An ending's tokens past this are not scored. Forty words of prose have about sixty.
ENDING_TOKENS = 300
# The share of each later token in a word that the lexicon lacks.
UNKNOWN_SHARE = 0.05

_CONTINUES_WORD = regex.compile(r"[\p{L}\p{M}\d\ufffd’]|'\p{L}")
_BLANKS = regex.compile(r"[^\S\n]+")
# Blank lines become one token or two by what follows them, so a context could not end in them.
_LINE_BREAKS = regex.compile(r" ?\n[ \n]*")


class NeuralModel:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / layout.TOKENIZER))
        self._tokenizer.encode_special_tokens = True  # A typed "<|endoftext|>" is text.
        spellings = json.loads((folder / layout.SPELLINGS).read_bytes())
        ends_word = np.array([not _CONTINUES_WORD.match(text) for text in spellings], np.float32)
        self.tree = TokenTree(Session(folder), ends_word)
        self._preamble = self.encode(PREAMBLE)
        self._words = WordTable(folder)
        self._window = lru_cache(maxsize=4)(self._window_of)
        self._opening = lru_cache(maxsize=20_000)(self._opening_of)

    def encode(self, text: str) -> list[int]:
        clean = _LINE_BREAKS.sub("\n", _BLANKS.sub(" ", plain(text).replace("\ufeff", "")))
        return self._tokenizer.encode(clean, add_special_tokens=False).ids

    def window_start(self, text: str) -> int:
        start = _characters_start(text)
        offsets = self._tokenizer.encode(text[start:].rstrip(" "), add_special_tokens=False).offsets
        steps = math.ceil((len(offsets) - CONTEXT_TOKENS) / WINDOW_STEP)
        return start + int(offsets[steps * WINDOW_STEP][0]) if steps > 0 else start

    def next_words(self, context: str, begun: str, budget: Budget) -> dict[str, float]:
        tokens, lead = self._context(context)
        spellings = self._words.likeliest(self.tree.distribution(tokens), lead, fold(begun), budget.candidates)
        return search(self.tree, tokens, spellings, budget)

    def score(self, context: str, endings: Sequence[str]) -> list[float]:
        tokens, lead = self._context(context)
        branches = [self._ending(lead, ending) + [END] * ending.endswith(" ") for ending in endings]
        return [sum(scores) for scores in self.tree.score(tokens, branches)]

    def estimate(self, context: str, ending: str, words: Sequence[str]) -> list[float]:
        tokens, lead = self._context(context)
        distribution = self.tree.distribution(tokens + self._ending(lead, ending))
        lead = _lead(ending) if ending else lead
        openings = (self._opening(lead, word) for word in words)
        return [math.log(float(distribution[token]) + 1e-30) + rest for token, rest in openings]

    def _context(self, context: str) -> tuple[list[int], str]:
        """The tokens to condition on, and the space that they leave to the next word."""
        return self._window(context[_characters_start(context) :].rstrip(" \t\u00a0")), _lead(context)

    def _window_of(self, text: str) -> list[int]:
        return self._preamble + self.encode(text[self.window_start(text) :].lstrip())[-CONTEXT_TOKENS:]

    def _ending(self, lead: str, ending: str) -> list[int]:
        return self.encode((lead + ending).rstrip(" "))[:ENDING_TOKENS]

    def _opening_of(self, lead: str, word: str) -> tuple[int, float]:
        """The word's first token, and a guess at the log probability of the rest."""
        if spelling := self._words.find(lead, plain(word)):
            return spelling.tokens[0], math.log(math.prod(spelling.shares))
        tokens = self.encode(lead + word)
        return tokens[0], (len(tokens) - 1) * math.log(UNKNOWN_SHARE)


def _characters_start(text: str) -> int:
    """A first cut, so that a long text is never tokenised whole."""
    return max(0, len(text) // CONTEXT_CHARACTERS - 1) * CONTEXT_CHARACTERS


def _lead(context: str) -> str:
    text = plain(context[-CONTEXT_CHARACTERS:])
    stripped = text.rstrip(" \t")
    return " " if stripped != text and stripped[-1:] not in "\n\r" else ""
