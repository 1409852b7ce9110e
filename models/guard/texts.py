"""Right sentences for the guard to learn from: plain ones, and ones with a word that the lexicon lacks."""

import json
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np

from assistant.english import attested
from assistant.english.attested import attested_words
from assistant.english.lexicon import Lexicon, Rarity
from assistant.text.edit import Edit, apply_edits
from assistant.text.literals import prose_words
from assistant.text.words import Word, capitalise, fold
from models.training.pairs import usable_sentences
from models.training.texts import read_lines

# How often a sentence comes from each file.
SOURCES = {"tatoeba.txt": 20, "common-voice.txt": 15, "commit-typos.jsonl": 15, "everyday.jsonl": 50}
MOST_LINES = 40_000
FEWEST_WORDS = 4
MOST_WORDS = 22
# A rare word takes the place of one that ends in the same letters, and so is mostly the same part of speech.
ENDING_LETTERS = 3
# Of the rare words put in, the share drawn from those that people are seen to write, by how often they do.
SEEN_SHARE = 0.75
# Words this short are right as often as not, whatever stands near them: "oom", "telt".
SHORT_WORD = 4
# Function words are commoner than this Zipf value.
COMMONEST_CONTENT_WORD = 5.3
COMMON_NAMES = ("Tom", "Mary", "John", "Jeff", "Mike", "Sara")


class RightSentences:
    """Draws sentences from the training files."""

    def __init__(self, train: Path, lexicon: Lexicon, random: Random) -> None:
        """`lexicon` is the thinned one."""
        self._lexicon = lexicon
        self._whole_lexicon = Lexicon()
        self._random = random
        self._pools = {name: self._read(train / name) for name in SOURCES}
        self._by_word: dict[str, list[str]] = defaultdict(list)
        self._with_unknown: dict[str, list[str]] = defaultdict(list)
        names = set()
        for sentence in (sentence for pool in self._pools.values() for sentence in pool):
            for word in prose_words(sentence):
                self._by_word[word.text].append(sentence)
                if word.text.islower() and not lexicon.knows(word.text):
                    self._with_unknown[word.text].append(sentence)
                elif word.start and word.text.istitle() and not lexicon.is_spelt_right(word.text.lower()):
                    names.add(word.text)
        self._unknown = sorted(self._with_unknown)
        self._names = sorted(name for name in names if name.isalpha() and not lexicon.is_everyday(name))
        self._read_rare_words()

    def plain(self) -> str:
        (name,) = self._random.choices(list(SOURCES), list(SOURCES.values()))
        return self._random.choice(self._pools[name])

    def with_word(self, word: str) -> str | None:
        found = self._by_word.get(word)
        return self._random.choice(found) if found else None

    def hard(self) -> tuple[str, Word]:
        """A sentence, and the right word in it that the lexicon lacks."""
        makers: list[Callable[[], tuple[str, Word] | None]]
        makers = [self._as_written, self._with_rare_word, self._with_rare_words, self._with_name]
        while True:
            (make,) = self._random.choices(makers, [35, 35, 18, 12])
            if found := make():
                return found

    def _as_written(self) -> tuple[str, Word]:
        unknown = self._random.choice(self._unknown)
        sentence = self._random.choice(self._with_unknown[unknown])
        return sentence, next(word for word in prose_words(sentence) if word.text == unknown)

    def _with_rare_words(self) -> tuple[str, Word]:
        """Jargon and dialect seldom come alone, and such words must not be taken for signs of a weak speller."""
        found = self._as_written()
        for _ in range(self._random.choice([1, 2, 3])):
            found = self._with_rare_word(found[0]) or found
        return found

    def _with_rare_word(self, given: str = "") -> tuple[str, Word] | None:
        """The language model has never seen it there, as it has seen little of anyone's jargon."""
        if self._random.random() < SEEN_SHARE:
            (rare,) = self._random.choices(self._rare, cum_weights=self._rare_weights)
        else:
            rare = self._random.choice(self._rare)
        for _ in range(20):
            sentence = given or self.plain()
            content = [w for w in prose_words(sentence) if w.text.islower() and self._is_content_word(w.text)]
            alike = [word for word in content if word.text[-ENDING_LETTERS:] == rare[-ENDING_LETTERS:]]
            if places := alike or (content if not rare.endswith(("ed", "ing", "ly", "s")) else []):
                return _replaced(sentence, self._random.choice(places), rare)
        return None

    def _with_name(self) -> tuple[str, Word] | None:
        """A name in the place of another, and half the time in small letters."""
        sentence = self.with_word(self._random.choice(COMMON_NAMES)) or ""
        name = self._random.choice(self._names)
        places = [word for word in prose_words(sentence) if word.text in COMMON_NAMES]
        if self._lexicon.knows(name) or not places:
            return None
        return _replaced(sentence, places[0], self._random.choice([name, name.lower()]))

    def _is_content_word(self, key: str) -> bool:
        return len(key) > 3 and key.isalpha() and attested_words()[key].zipf < COMMONEST_CONTENT_WORD

    def _read(self, path: Path) -> list[str]:
        lines = read_lines(path)
        if path.suffix == ".jsonl":
            records = map(json.loads, lines)
            lines = [line for record in records for line in record.get("meant", record.get("text")).splitlines()]
        lines = self._random.sample(lines, min(len(lines), MOST_LINES))
        sentences = usable_sentences(lines, self._whole_lexicon, self._random)
        return [sentence for sentence in sentences if self._is_usable(sentence)]

    def _is_usable(self, sentence: str) -> bool:
        """Mail and comments have their own misspellings, which would be learned as right."""
        words = [word.text for word in prose_words(sentence)]
        doubtful = [word for word in words if word.islower() and self._whole_lexicon.rarity(word) >= Rarity.RARE]
        is_right = all(attested_words()[fold(word)].is_word for word in doubtful)
        in_right_case = all(self._whole_lexicon.is_spelt_right(w) for w in doubtful if self._whole_lexicon.knows(w))
        return FEWEST_WORDS <= len(words) <= MOST_WORDS and is_right and in_right_case and "i" not in words

    def _read_rare_words(self) -> None:
        with np.load(attested.TABLE) as arrays:
            keys = [key.decode() for name in arrays if name.startswith("words") for key in arrays[name].tolist()]
        found = attested_words().among(key for key in keys if len(key) > 2 and not self._lexicon.knows(key))
        self._rare = [key for key, its in found.items() if key.isalpha() and (its.standing or len(key) <= SHORT_WORD)]
        # By the root of its frequency, so that the draws are not all of a few slang words.
        self._rare_weights = np.cumsum([10 ** (found[key].zipf / 2) - 1 for key in self._rare]).tolist()


def _replaced(sentence: str, word: Word, new: str) -> tuple[str, Word]:
    new = new if word.start else capitalise(new)
    return apply_edits(sentence, [Edit(word.start, word.text, new)]), Word(word.start, new)
