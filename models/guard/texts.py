"""Right sentences for the guard to learn from: plain ones, and ones with a word that the lexicon lacks."""

import json
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from assistant.english import attested
from assistant.english.attested import attested_words
from assistant.english.lexicon import Lexicon, Rarity
from assistant.text.edit import Edit, apply_edits
from assistant.text.prose import prose_words
from assistant.text.words import Word, capitalise, fold
from models.guard.draws import weighted_choice
from models.text_files import read_lines
from models.training.sentences import usable_sentences

# How often a sentence comes from each file, in percent.
SOURCE_SHARES = {"tatoeba.txt": 20, "common-voice.txt": 15, "commit-typos.jsonl": 15, "everyday.jsonl": 50}
MOST_LINES_PER_SOURCE = 40_000
LEAST_SENTENCE_WORDS = 4
MOST_SENTENCE_WORDS = 22

# A rare word takes the place of one that ends in the same letters, and so is mostly the same part of speech.
SHARED_ENDING_LETTERS = 3
# A rare word with none of these endings may take any content word's place.
INFLECTED_ENDINGS = ("ed", "ing", "ly", "s")
MOST_TRIES_TO_PLACE = 20
# Of the rare words put in, the share drawn from those that people are seen to write, by how often they do.
SEEN_SHARE = 0.75
LEAST_RARE_WORD_LETTERS = 3
# Words this short are right as often as not, whatever stands near them: "oom", "telt".
MOST_SHORT_WORD_LETTERS = 4
# Function words are commoner than this, or shorter.
MOST_CONTENT_WORD_ZIPF = 5.3
LEAST_CONTENT_WORD_LETTERS = 4
# The names that rarer ones take the place of.
COMMON_NAMES = ("Tom", "Mary", "John", "Jeff", "Mike", "Sara")


class HardSentence(NamedTuple):
    """A right sentence, and a word in it that the lexicon lacks."""

    text: str
    word: Word


class RightSentences:
    """A source of random right sentences from the training files."""

    def __init__(self, train: Path, lexicon: Lexicon, random: Random) -> None:
        """`lexicon` is the thinned one."""
        self._lexicon = lexicon
        self._whole_lexicon = Lexicon()
        self._random = random
        self._by_source = {name: self._read_sentences(train / name) for name in SOURCE_SHARES}
        self._by_word: dict[str, list[str]] = defaultdict(list)
        for sentences in self._by_source.values():
            for sentence in sentences:
                for word in prose_words(sentence):
                    self._by_word[word.text].append(sentence)
        self._unknown_words = sorted(word for word in self._by_word if word.islower() and not lexicon.knows(word))
        self._rare_names = self._find_rare_names()
        rare_zipfs = self._read_rare_words()
        self._rare_words = list(rare_zipfs)
        # By the root of its frequency, so that the draws are not all of a few slang words.
        self._cumulative_weights = np.cumsum([10 ** (zipf / 2) - 1 for zipf in rare_zipfs.values()]).tolist()

    def plain(self) -> str:
        source = weighted_choice(self._random, SOURCE_SHARES)
        return self._random.choice(self._by_source[source])

    def with_word(self, word: str) -> str | None:
        sentences = self._by_word.get(word)
        return self._random.choice(sentences) if sentences else None

    def hard(self) -> HardSentence:
        shares: dict[Callable[[], HardSentence | None], int] = {
            self._with_own_unknown_word: 35,
            self._with_rare_word: 35,
            self._with_several_rare_words: 18,
            self._with_rare_name: 12,
        }
        while True:
            make = weighted_choice(self._random, shares)
            if sentence := make():
                return sentence

    def _with_own_unknown_word(self) -> HardSentence:
        """Draws a sentence that has an unknown word as it was written."""
        unknown = self._random.choice(self._unknown_words)
        sentence = self._random.choice(self._by_word[unknown])
        return HardSentence(sentence, next(word for word in prose_words(sentence) if word.text == unknown))

    def _with_several_rare_words(self) -> HardSentence:
        """Jargon and dialect seldom come alone, and such words must not be taken for signs of a weak speller."""
        sentence = self._with_own_unknown_word()
        for _ in range(self._random.choice([1, 2, 3])):
            sentence = self._with_rare_word(sentence.text) or sentence
        return sentence

    def _with_rare_word(self, given_sentence: str = "") -> HardSentence | None:
        """Puts in a rare word. The language model has never seen it there, as it has seen little of anyone's jargon."""
        if self._random.random() < SEEN_SHARE:
            (rare,) = self._random.choices(self._rare_words, cum_weights=self._cumulative_weights)
        else:
            rare = self._random.choice(self._rare_words)
        for _ in range(MOST_TRIES_TO_PLACE):
            sentence = given_sentence or self.plain()
            if places := _places_for(rare, sentence):
                return _replaced(sentence, self._random.choice(places), rare)
        return None

    def _with_rare_name(self) -> HardSentence | None:
        """Puts a name in the place of another, and half the time in small letters."""
        sentence = self.with_word(self._random.choice(COMMON_NAMES)) or ""
        name = self._random.choice(self._rare_names)
        places = [word for word in prose_words(sentence) if word.text in COMMON_NAMES]
        if self._lexicon.knows(name) or not places:
            return None
        return _replaced(sentence, places[0], self._random.choice([name, name.lower()]))

    def _read_sentences(self, path: Path) -> list[str]:
        lines = read_lines(path)
        if path.suffix == ".jsonl":
            texts = (record.get("meant", record.get("text")) for record in map(json.loads, lines))
            lines = [line for text in texts for line in text.splitlines()]
        lines = self._random.sample(lines, min(len(lines), MOST_LINES_PER_SOURCE))
        sentences = usable_sentences(lines, self._whole_lexicon, self._random)
        return [sentence for sentence in sentences if self._is_usable(sentence)]

    def _is_usable(self, sentence: str) -> bool:
        words = [word.text for word in prose_words(sentence)]
        return LEAST_SENTENCE_WORDS <= len(words) <= MOST_SENTENCE_WORDS and not any(map(self._may_be_wrong, words))

    def _may_be_wrong(self, word: str) -> bool:
        """Mail and comments have their own misspellings and missing capitals, which would be learned as right."""
        lexicon = self._whole_lexicon
        if word == "i":
            return True
        if not word.islower() or lexicon.rarity(word) < Rarity.RARE:
            return False
        lacks_capital = lexicon.knows(word) and not lexicon.is_spelt_right(word)
        return lacks_capital or not attested_words()[fold(word)].is_word

    def _find_rare_names(self) -> list[str]:
        """The words that have a capital inside a sentence, are no word without it, and are no everyday name."""
        lexicon = self._lexicon
        names = []
        for text, sentences in self._by_word.items():
            is_name = text.istitle() and text.isalpha() and not lexicon.is_spelt_right(text.lower())
            if is_name and not lexicon.is_everyday(text) and any(_is_inside(text, each) for each in sentences):
                names.append(text)
        return sorted(names)

    def _read_rare_words(self) -> dict[str, float]:
        """The attested words that the lexicon lacks, each with its Zipf value."""
        with np.load(attested.TABLE_PATH) as arrays:
            keys = [key.decode() for name in arrays if name.startswith("words") for key in arrays[name].tolist()]
        unknown = (key for key in keys if len(key) >= LEAST_RARE_WORD_LETTERS and not self._lexicon.knows(key))
        return {
            key: attestation.zipf
            for key, attestation in attested_words().among(unknown).items()
            if key.isalpha() and (attestation.standing or len(key) <= MOST_SHORT_WORD_LETTERS)
        }


def _is_inside(text: str, sentence: str) -> bool:
    """Whether the word stands anywhere but at the sentence's start."""
    return any(word.text == text and word.start > 0 for word in prose_words(sentence))


def _places_for(rare: str, sentence: str) -> list[Word]:
    """The words of the sentence that the rare word could stand for."""
    content_words = [word for word in prose_words(sentence) if _is_content_word(word.text)]
    ending = rare[-SHARED_ENDING_LETTERS:]
    with_same_ending = [word for word in content_words if word.text.endswith(ending)]
    if with_same_ending or rare.endswith(INFLECTED_ENDINGS):
        return with_same_ending
    return content_words


def _is_content_word(text: str) -> bool:
    is_plain_word = text.islower() and text.isalpha() and len(text) >= LEAST_CONTENT_WORD_LETTERS
    return is_plain_word and attested_words()[text].zipf < MOST_CONTENT_WORD_ZIPF


def _replaced(sentence: str, word: Word, new: str) -> HardSentence:
    if word.start == 0:
        new = capitalise(new)
    return HardSentence(apply_edits(sentence, [Edit(word.start, word.text, new)]), Word(word.start, new))
