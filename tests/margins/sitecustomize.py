"""A hook that adds noise to the neural model's scores, in every Python process with this folder on its path.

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
# The noise depends on this many last words and marks, which are looked for in this many characters.
SEED_WORDS = 3
TAIL_CHARACTERS = 200
MODEL_MODULE = "assistant.lm.runtime.neural_model"


def noise(text):
    """The noise on a text's last word.

    It goes by the last words, so that a text keeps its score however it is split into context and ending.
    """
    tail = unicodedata.normalize("NFC", text[-TAIL_CHARACTERS:]).replace("\N{SOFT HYPHEN}", "")
    last_words = " ".join(re.findall(r"\w+|[^\w\s]", tail)[-SEED_WORDS:])
    return Random(f"{os.environ['SCORE_NOISE_SEED']} {last_words}".encode(errors="replace")).gauss(0, NOISE_NATS)


def add_noise(model_class):
    score = model_class.score
    estimate = model_class.estimate
    next_words = model_class.next_words

    def noisy_score(self, context, endings):
        totals = score(self, context, endings)
        tail = context[-TAIL_CHARACTERS:]
        return [
            total + sum(noise(tail + ending[: word.end()]) for word in re.finditer(r"\w+", ending))
            for ending, total in zip(endings, totals, strict=True)
        ]

    def noisy_estimate(self, context, ending, words):
        estimates = estimate(self, context, ending, words)
        tail = context[-TAIL_CHARACTERS:]
        return [value + noise(tail + ending + word) for word, value in zip(words, estimates, strict=True)]

    def noisy_next_words(self, context, *arguments, **options):
        found = next_words(self, context, *arguments, **options)
        noisy = {word: chance * math.exp(noise(context + word)) for word, chance in found.items()}
        scale = sum(found.values()) / (sum(noisy.values()) or 1)
        return {word: chance * scale for word, chance in noisy.items()}

    model_class.score = noisy_score
    model_class.estimate = noisy_estimate
    model_class.next_words = noisy_next_words


class NoiseOnImport:
    """An import finder that waits for the model's module, since the desktop helper must not load it."""

    @staticmethod
    def find_spec(name, path, target=None):
        if name != MODEL_MODULE:
            return None
        spec = PathFinder.find_spec(name, path)
        run_module = spec.loader.exec_module

        def run_and_add_noise(module):
            run_module(module)
            add_noise(module.NeuralModel)

        spec.loader.exec_module = run_and_add_noise
        return spec


sys.meta_path.insert(0, NoiseOnImport)
