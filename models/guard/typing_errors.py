"""The errors that a simulated writer can make in one word, or at the space after it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from random import Random
from string import ascii_lowercase

from assistant.english.lexicon import Lexicon
from assistant.storage.resources import rows
from assistant.text.edit import Edit
from assistant.text.words import Word, in_case_of
from models.guard.draws import weighted_choice
from models.keyboard import NEIGHBOURS

# A word that is spelt by ear has one sound respelt, and one more for so many letters. A long one may have a slip too.
LETTERS_PER_RESPELT_SOUND = 4
LEAST_LETTERS_FOR_SLIP_BY_EAR = 6
SLIP_BY_EAR_CHANCE = 0.4
# A plural this long may get an apostrophe: "apple's".
LEAST_LETTERS_FOR_STRAY_APOSTROPHE = 5
STRAY_APOSTROPHE_CHANCE = 0.03
# The shortest parts that one word is cut into: "an other".
LEAST_FIRST_PART_LETTERS = 2
LEAST_SECOND_PART_LETTERS = 3
KEYS_ABOVE_SPACE_BAR = "cvbnm"

# Takes a word in small letters, and returns it as it is mistyped. It is unchanged where the error does not apply.
Error = Callable[[str], str]


def with_error(word: Word, error: Error) -> Edit:
    """The edit that puts the error into the word, in its case. Single letters and acronyms stay as they are."""
    if len(word.text) == 1 or word.text.isupper():
        return _unchanged(word)
    key = word.text.lower()
    wrong = error(key)
    if wrong in (key, ""):
        return _unchanged(word)
    return Edit(word.start, word.text, in_case_of(word.text, wrong))


def without_capitals(word: Word) -> Edit:
    """The edit that puts the word in small letters, unless it opens its sentence."""
    return _unchanged(word) if word.start == 0 else Edit(word.start, word.text, word.text.lower())


class TypingErrors:
    """A source of random errors. Each public method but `space_error` is an `Error`."""

    def __init__(self, misspellings: Iterable[tuple[str, str]], lexicon: Lexicon, random: Random) -> None:
        """`misspellings` holds real (wrong, right) pairs."""
        self._lexicon = lexicon
        self._random = random
        self._sounds = rows("errors/sounds.txt")
        self._homophones = {word: group for group in rows("errors/homophones.txt") for word in group}
        self._misspellings = defaultdict(list)
        for wrong, right in misspellings:
            self._misspellings[right].append(wrong)

    def slip(self, key: str) -> str:
        at = self._random.randrange(len(key))
        head = key[:at]
        letter = key[at]
        tail = key[at + 1 :]
        neighbour = self._random.choice(NEIGHBOURS.get(letter, letter))
        any_letter = self._random.choice(ascii_lowercase)
        # Not a mapping, because two slips may give the same string.
        options = [
            (head + tail, 33),
            (head + neighbour + tail, 19),
            (head + any_letter + tail, 7),
            (head + tail[:1] + letter + tail[1:], 15),
            (head + letter + neighbour + tail, 8),
            (head + neighbour + letter + tail, 7),
            (head + letter + letter + tail, 5),
            (head + letter + any_letter + tail, 6),
        ]
        (chosen,) = self._random.choices([typed for typed, _ in options], [weight for _, weight in options])
        return chosen

    def two_slips(self, key: str) -> str:
        return self.slip(self.slip(key) or key)

    def misspelling(self, key: str) -> str:
        """Gives a real misspelling of the word or, if none is known, respells one sound."""
        known = self._misspellings.get(key)
        return self._random.choice(known) if known else self.respelt_sound(key)

    def homophone(self, key: str) -> str:
        others = [other for other in self._homophones.get(key, ()) if other != key]
        return self._random.choice(others or [key])

    def sound_alike(self, key: str) -> str:
        return self.homophone(key) if key in self._homophones else self.respelt_sound(key)

    def apostrophe(self, key: str) -> str:
        """Drops the word's apostrophe, or puts one before its last "s"."""
        may_be_plural = len(key) >= LEAST_LETTERS_FOR_STRAY_APOSTROPHE and key.endswith("s")
        adds_one = key == "its" or (may_be_plural and self._random.random() < STRAY_APOSTROPHE_CHANCE)
        if adds_one and "'" not in key:
            return key.removesuffix("s") + "'s"
        return key.replace("'", "")

    def split_compound(self, key: str) -> str:
        """Writes the word as two everyday ones, at the first place where that can be done."""
        for cut in range(LEAST_FIRST_PART_LETTERS, len(key) - LEAST_SECOND_PART_LETTERS + 1):
            if self._lexicon.is_everyday(key[:cut]) and self._lexicon.is_everyday(key[cut:]):
                return f"{key[:cut]} {key[cut:]}"
        return key

    def respelt_sound(self, key: str) -> str:
        """Spells one sound in another of its ways. A long spelling is the likeliest to go, and a plain one to come."""
        word = f"^{key}$"
        found = [(spellings, piece) for spellings in self._sounds for piece in spellings if piece in word]
        ((spellings, old),) = self._random.choices(found, [len(piece) ** 2 for _, piece in found])
        others = [other for other in spellings if other != old]
        (new,) = self._random.choices(others, [1 / rank**2 for rank in range(1, len(others) + 1)])
        start = self._random.choice([at for at in range(len(word)) if word.startswith(old, at)])
        return (word[:start] + new + word[start + len(old) :]).strip("^$")

    def by_ear(self, key: str) -> str:
        for _ in range(1 + len(key) // LETTERS_PER_RESPELT_SOUND):
            key = self.respelt_sound(key) or key
        if len(key) >= LEAST_LETTERS_FOR_SLIP_BY_EAR and self._random.random() < SLIP_BY_EAR_CHANCE:
            return self.slip(key)
        return key

    def space_error(self, sentence: str, word: Word) -> Edit:
        """Misses, mistypes, moves or adds a space, or doubles the word. A plain word must follow it."""
        first, second, third, *_ = [*sentence[word.start :].split(" "), "", ""]
        if first != word.text or not second.isalpha() or not second.islower():
            return _unchanged(word)
        pair = f"{first} {second}"
        cut = self._random.randrange(len(first)) + 1
        key_for_space = self._random.choice(KEYS_ABOVE_SPACE_BAR)
        weights = {
            Edit(word.start, pair, first + second): 45,
            Edit(word.start, pair, first + key_for_space + second): 7,
            Edit(word.start, pair, f"{first}{second[0]} {second[1:]}".strip()): 6,
            Edit(word.start, pair, f"{first[:-1]} {first[-1]}{second}".strip()): 6,
            Edit(word.start, first, f"{first[:cut]} {first[cut:]}".strip()): 22,
            Edit(word.start, first, f"{first} {first.lower()}"): 10,
        }
        if third.isalpha():
            weights[Edit(word.start, f"{pair} {third}", first + second + third)] = 5
        return weighted_choice(self._random, weights)


def _unchanged(word: Word) -> Edit:
    return Edit(word.start, word.text, word.text)
