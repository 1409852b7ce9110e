"""The clean sentences that training pairs are made from, and their division into train, validation and test."""

import zlib
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from random import Random

from assistant.english.foreign import is_foreign
from assistant.english.lexicon import Lexicon
from assistant.text.sentences import ends_sentence, find_sentences
from assistant.text.words import WORD, fold
from models.benchmarks.suite import is_held_out

# Of each hundred sentences, and of each hundred pairs.
SPLIT_PERCENTAGES = {"train": 96, "validation": 2, "test": 2}
MOST_TEXT_BYTES = 320
# No name may stand in a greater share of the sentences, or the model learns to write "Tom". In a small corpus it may
# stand in this many.
MOST_NAME_SHARE = 0.005
NAME_SENTENCES_ALWAYS_ALLOWED = 20


def sentences_of(text: str) -> list[str]:
    return [text[start:end] for start, end in find_sentences(text)]


def split_of(sentence: str) -> str:
    """The name of the split that the sentence belongs to. Its own words decide, so it is never in two."""
    percentile = zlib.crc32(_sentence_key(sentence).encode()) % 100
    ends = zip(SPLIT_PERCENTAGES, accumulate(SPLIT_PERCENTAGES.values()), strict=True)
    return next(name for name, end in ends if percentile < end)


def usable_sentences(lines: Sequence[str], lexicon: Lexicon, random: Random) -> list[str]:
    """Whole English sentences, once each, and none that the correction benchmark uses."""
    benchmark_keys = {_sentence_key(sentence) for line in filter(is_held_out, lines) for sentence in sentences_of(line)}
    by_key = {_sentence_key(sentence): sentence for line in lines for sentence in sentences_of(line)}
    usable = [
        sentence
        for key, sentence in by_key.items()
        if key not in benchmark_keys and _is_whole_english_sentence(sentence, key, lexicon)
    ]
    return _with_names_thinned(usable, random)


def _sentence_key(sentence: str) -> str:
    """What the sentences share that differ only in case or punctuation."""
    return " ".join(WORD.findall(fold(sentence)))


def _is_whole_english_sentence(sentence: str, key: str, lexicon: Lexicon) -> bool:
    words = key.split()
    is_whole = len(words) > 1 and sentence[0].isupper() and ends_sentence(sentence)
    return is_whole and len(sentence.encode()) <= MOST_TEXT_BYTES and key.isascii() and not is_foreign(words, lexicon)


def _with_names_thinned(sentences: list[str], random: Random) -> list[str]:
    """Drops sentences at random, so that each name is left in about as many as it may stand in.

    A name is a word that often has a capital in the middle of a sentence.
    """
    most_sentences = max(MOST_NAME_SHARE * len(sentences), NAME_SENTENCES_ALWAYS_ALLOWED)
    word_lists = [WORD.findall(sentence.replace("'", " ")) for sentence in sentences]
    capitals = Counter(word for words in word_lists for word in words[1:] if word.istitle() and len(word) > 1)
    frequent_names = {word for word, count in capitals.items() if count > most_sentences}
    sentences_with = Counter(name for words in word_lists for name in frequent_names.intersection(words))
    kept = []
    for sentence, words in zip(sentences, word_lists, strict=True):
        commonest_name_count = max(sentences_with[word] for word in words)
        if random.random() * commonest_name_count < most_sentences:
            kept.append(sentence)
    return kept
