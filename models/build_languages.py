"""Builds resources/words/languages.txt from wordfreq's word frequencies: python -m models.build_languages

For each common word of another language, it works out how much likelier that string is to be typed in that
language than in English. English includes its slips, so "teh", Indonesian for tea, speaks for English.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from string import ascii_lowercase

import wordfreq

from assistant.english.foreign import TABLE_NAME, without_accents
from assistant.storage.folders import RESOURCES

# wordfreq's languages in Latin letters. Malay is left to Indonesian.
LANGUAGES = "ca cs da de es fi fil fr hu id is it lt lv nb nl pl pt ro sh sk sl sv tr vi"
# The lists for languages that wordfreq lacks, or has only in another script.
OTHER_LANGUAGES_PATH = Path(__file__).with_name("other_languages.txt")
# A word is listed from this share of its language's words on: about the first 3,500, and a table of 1 MB.
LEAST_FREQUENCY = 2.5e-5
# The share of English words that is typed with a slip, as in weak spellers' texts.
SLIP_RATE = 0.1
# Where wordfreq has not seen a string in English, it is taken to be as common as the rarest that it has.
UNSEEN_FREQUENCY = 1e-8
# A word that speaks this strongly for English says the same without an entry.
LEAST_LOG_RATIO_NATS = -3
# A Zipf value is the base-10 logarithm of a word's count in this many.
ZIPF_WORDS = 1e9
HEADER = """\
# Common words of other languages, without their accents and in order. Built by models/build_languages.py.
# After each word stand languages, each with how much likelier the word is there than in English, in nats.
# Derived from wordfreq by Robyn Speer (https://github.com/rspeer/wordfreq), whose sources include Wikipedia,
# OpenSubtitles, SUBTLEX, Google Books Ngrams, the Leeds Internet Corpus and ParaCrawl. The lists for hi, sw and la
# are model-written. This file is under CC BY-SA 4.0: https://creativecommons.org/licenses/by-sa/4.0/
"""


def common_words(language: str) -> dict[str, float]:
    """The frequencies of a language's common words. Those that differ only in accents are counted as one."""
    frequencies: dict[str, float] = defaultdict(float)
    for word, frequency in wordfreq.get_frequency_dict(language, "small").items():
        unaccented = without_accents(word)
        if unaccented.isascii() and unaccented.isalpha():
            frequencies[unaccented] += frequency
    return {word: frequency for word, frequency in frequencies.items() if frequency >= LEAST_FREQUENCY}


def other_languages() -> dict[str, dict[str, float]]:
    """The frequencies of the words of each language that we list ourselves."""
    languages: dict[str, dict[str, float]] = defaultdict(dict)
    for line in OTHER_LANGUAGES_PATH.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            language, zipf, *words = line.split()
            languages[language] |= dict.fromkeys(words, 10 ** float(zipf) / ZIPF_WORDS)
    return languages


def slips(word: str) -> Iterator[tuple[str, float]]:
    """Each string that is one slip from the word, with its share of the word's slips.

    The four kinds of slip are equally common, and so are the strings of one kind.
    """
    cuts = [(word[:at], word[at:]) for at in range(len(word))]
    dropped = [head + tail[1:] for head, tail in cuts]
    swapped = [head + tail[1] + tail[0] + tail[2:] for head, tail in cuts[:-1]]
    replaced = [head + letter + tail[1:] for head, tail in cuts for letter in ascii_lowercase]
    inserted = [head + letter + tail for head, tail in [*cuts, (word, "")] for letter in ascii_lowercase]
    kinds = (dropped, swapped, replaced, inserted)
    for kind in kinds:
        for typed in kind:
            yield typed, 1 / len(kinds) / len(kind)


def english_as_typed(strings: set[str]) -> dict[str, float]:
    """How often each string is typed in English, on purpose or as a slip."""
    english = wordfreq.get_frequency_dict("en", "large")
    frequencies = {string: english.get(string, UNSEEN_FREQUENCY) for string in strings}
    for word, frequency in wordfreq.get_frequency_dict("en", "small").items():
        for typed, share in slips(word):
            if typed in frequencies:
                frequencies[typed] += frequency * SLIP_RATE * share
    return frequencies


def table_lines(languages: Mapping[str, Mapping[str, float]]) -> list[str]:
    """The table's rows, from each language's word frequencies."""
    english = english_as_typed({word for frequencies in languages.values() for word in frequencies})
    entries = defaultdict(list)
    for language, frequencies in sorted(languages.items()):
        for word, frequency in frequencies.items():
            log_ratio = round(math.log(frequency / english[word]))
            if log_ratio >= LEAST_LOG_RATIO_NATS:
                entries[word].append(f"{language}:{log_ratio}")
    return [f"{word} {' '.join(entries[word])}\n" for word in sorted(entries)]


def main() -> None:
    languages = {language: common_words(language) for language in LANGUAGES.split()} | other_languages()
    table = HEADER + "".join(table_lines(languages))
    (RESOURCES / TABLE_NAME).write_text(table, encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
