"""Shakes the neural model's scores in every Python process that has this folder on its path.

Processors differ a little in int8 arithmetic. packaging/test-margins runs the tests with this noise, which is larger
than that difference, so a test that sits on a threshold fails there and not on someone else's machine.
"""

import math
import os
import re
import sys
import unicodedata
from importlib.machinery import PathFinder
from random import Random

# The standard deviation of the noise on each word's log probability.
NOISE_NATS = 0.2
MODEL = "assistant.lm.neural.model"


def noise(text):
    """It goes by the last words, so that a text keeps its score however it is split into context and ending."""
    tail = unicodedata.normalize("NFC", text[-200:]).replace("\N{SOFT HYPHEN}", "")
    last_words = " ".join(re.findall(r"\w+|[^\w\s]", tail)[-3:])
    return Random(f"{os.environ['SCORE_NOISE_SEED']} {last_words}".encode(errors="replace")).gauss(0, NOISE_NATS)


def shake(model):
    score, estimate, next_words = model.score, model.estimate, model.next_words

    def noisy_score(self, context, endings):
        totals = score(self, context, endings)
        return [
            total + sum(noise(context[-200:] + ending[: word.end()]) for word in re.finditer(r"\w+", ending))
            for ending, total in zip(endings, totals, strict=True)
        ]

    def noisy_estimate(self, context, ending, words):
        estimates = estimate(self, context, ending, words)
        return [value + noise(context[-200:] + ending + word) for word, value in zip(words, estimates, strict=True)]

    def noisy_next_words(self, context, *arguments, **options):
        found = next_words(self, context, *arguments, **options)
        shaken = {word: chance * math.exp(noise(context + word)) for word, chance in found.items()}
        scale = sum(found.values()) / (sum(shaken.values()) or 1)
        return {word: chance * scale for word, chance in shaken.items()}

    model.score, model.estimate, model.next_words = noisy_score, noisy_estimate, noisy_next_words


class ShakeOnImport:
    """Waits for the model's module, since the desktop helper must not load it."""

    @staticmethod
    def find_spec(name, path, target=None):
        if name != MODEL:
            return None
        spec = PathFinder.find_spec(name, path)
        run_module = spec.loader.exec_module

        def run_and_shake(module):
            run_module(module)
            shake(module.NeuralModel)

        spec.loader.exec_module = run_and_shake
        return spec


sys.meta_path.insert(0, ShakeOnImport)
