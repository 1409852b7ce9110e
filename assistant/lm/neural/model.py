"""The neural language model, asked in text."""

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
from assistant.lm.neural import layout
from assistant.lm.neural.search import search
from assistant.lm.neural.session import Session
from assistant.lm.neural.tree import END, TokenTree
from assistant.lm.neural.word_table import Spelling, WordTable
from assistant.text.normal_form import normal_form
from assistant.text.words import plain

# Every context starts with these lines. The model was trained mostly on textbooks and code, and they turn it
# to everyday writing with straight apostrophes: they save 1.2 points more keystrokes on email, and cost about as
# much in three on blogs and news. They are run once.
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
# The least share of each later token in a word that there is reason to expect, such as one from the context.
EXPECTED_SHARE = 0.5

_CONTINUES_WORD = regex.compile(r"[\p{L}\p{M}\d\ufffd’]|'\p{L}")
_BLANKS = regex.compile(r"[^\S\n]+")
# Blank lines become one token or two by what follows them, so a context could not end in them.
_LINE_BREAKS = regex.compile(r" ?\n[ \n]*")


class NeuralModel:
    family = "neural"

    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / layout.TOKENIZER))
        self._tokenizer.encode_special_tokens = True  # A typed "<|endoftext|>" is text.
        spellings = json.loads((folder / layout.SPELLINGS).read_bytes())
        ends_word = np.array([not _CONTINUES_WORD.match(text) for text in spellings], np.float32)
        self.tree = TokenTree(Session(folder), ends_word)
        self._preamble = self.encode(PREAMBLE)
        self._words = WordTable(folder)
        self._window = lru_cache(maxsize=4)(self._window_of)
        self._spelling = lru_cache(maxsize=20_000)(self._spelling_of)

    def encode(self, text: str) -> list[int]:
        clean = _LINE_BREAKS.sub("\n", _BLANKS.sub(" ", plain(normal_form(text)).replace("\ufeff", "")))
        return self._tokenizer.encode(clean, add_special_tokens=False).ids

    def window_start(self, text: str) -> int:
        start = _characters_start(text)
        offsets = self._tokenizer.encode(text[start:].rstrip(" "), add_special_tokens=False).offsets
        steps = math.ceil((len(offsets) - CONTEXT_TOKENS) / WINDOW_STEP)
        return start + int(offsets[steps * WINDOW_STEP][0]) if steps > 0 else start

    def next_words(
        self, context: str, prefixes: Mapping[str, float], budget: Budget, also: Iterable[str] = ()
    ) -> dict[str, float]:
        tokens, lead = self._context(context)
        distribution = self.tree.distribution(tokens)
        found: dict[str, tuple[Spelling, float]] = {}
        for prefix, weight in sorted(prefixes.items(), key=lambda item: item[1]):
            for spelling in self._words.likeliest(
                distribution, lead, prefix, budget.candidates, budget.long_candidates
            ):
                found[spelling.form] = spelling, weight
        for form in also:
            spelling = self._spelling(lead, form)
            shares = tuple(max(share, EXPECTED_SHARE) for share in spelling.shares)
            found[spelling.form] = replace(spelling, shares=shares), 1.0
        return search(self.tree, tokens, dict(found.values()), budget)

    def score(self, context: str, endings: Sequence[str]) -> list[float]:
        tokens, lead = self._context(context)
        branches = [self._ending(lead, ending) + [END] * ending.endswith(" ") for ending in endings]
        return [sum(scores) for scores in self.tree.score(tokens, branches)]

    def estimate(self, context: str, ending: str, words: Sequence[str]) -> list[float]:
        tokens, lead = self._context(context)
        distribution = self.tree.distribution(tokens + self._ending(lead, ending))
        lead = _lead(ending) if ending else lead
        return [
            math.log(float(distribution[spelling.tokens[0]]) * math.prod(spelling.shares) + 1e-30)
            for spelling in (self._spelling(lead, word) for word in words)
        ]

    def measure(self, text: str) -> Measurement:
        tokens = self.encode(text)
        total = 0.0
        for start in range(0, len(tokens), ENDING_TOKENS):
            context = self._preamble + tokens[max(0, start - CONTEXT_TOKENS) : start]
            total += sum(self.tree.score(context, [tokens[start : start + ENDING_TOKENS]])[0])
        return Measurement(total, len(tokens), self._tokenizer.get_vocab_size())

    def generate(self, context: str, length: int, temperature: float, random: Random) -> str:
        tokens, lead = self._context(context)
        tokens = tokens[len(self._preamble) :]
        known = len(tokens)
        for _ in range(length):
            start = max(0, math.ceil((len(tokens) - CONTEXT_TOKENS) / WINDOW_STEP)) * WINDOW_STEP
            tokens.append(sample(self.tree.distribution(self._preamble + tokens[start:]), temperature, random))
        return self._tokenizer.decode(tokens[known:]).removeprefix(lead)

    def _context(self, context: str) -> tuple[list[int], str]:
        """The tokens to condition on, and the space that they leave to the next word."""
        return self._window(context[_characters_start(context) :].rstrip(" \t\u00a0")), _lead(context)

    def _window_of(self, text: str) -> list[int]:
        text = normal_form(text)
        return self._preamble + self.encode(text[self.window_start(text) :].lstrip())[-CONTEXT_TOKENS:]

    def _ending(self, lead: str, ending: str) -> list[int]:
        return self.encode((lead + ending).rstrip(" "))[:ENDING_TOKENS]

    def _spelling_of(self, lead: str, word: str) -> Spelling:
        form = plain(normal_form(word))
        if spelling := self._words.find(lead, form):
            return spelling
        tokens = self.encode(lead + word)
        return Spelling(form, (*tokens, END), (1.0, *[UNKNOWN_SHARE] * (len(tokens) - 1), 1.0))


def _characters_start(text: str) -> int:
    """A first cut, so that a long text is never tokenised whole."""
    return max(0, len(text) // CONTEXT_CHARACTERS - 1) * CONTEXT_CHARACTERS


def _lead(context: str) -> str:
    text = plain(context[-CONTEXT_CHARACTERS:])
    stripped = text.rstrip(" \t")
    return " " if stripped != text and stripped[-1:] not in "\n\r" else ""
