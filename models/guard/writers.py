"""Simulated writers, who make the errors that the guard learns from."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random
from string import ascii_lowercase

from rapidfuzz.distance import OSA

from assistant.correction.grammar import grammar_options
from assistant.correction.passages import find_passages
from assistant.english.attested import attested_words
from assistant.english.letters import one_slip_away
from assistant.english.lexicon import Lexicon
from assistant.storage.resources import rows
from assistant.text.alignment import word_edits
from assistant.text.edit import Edit, apply_edits, reversal
from assistant.text.literals import prose_words
from assistant.text.sentences import find_sentences
from assistant.text.words import Word, fold, in_case_of
from models.guard.texts import COMMONEST_CONTENT_WORD, RightSentences
from models.keyboard import NEIGHBOURS
from models.misspellings import read_misspellings
from models.training.grammar_noise import GrammarNoise
from models.training.texts import read_lines

# Each kind of writer's share of the sentences, and the share of words that they get wrong.
SHARES = {"careful": 8, "specialist": 22, "typist": 22, "learner": 14, "weak": 12, "grammar": 8, "programmer": 3}
SHARES |= {"confuser": 11}
ERROR_RATES = {"careful": 0.01, "specialist": 0.01, "typist": 0.04, "learner": 0.05, "weak": 0.17}
ERROR_RATES |= {"grammar": 0.03, "programmer": 0.01, "confuser": 0.03}
# How often a specialist mistypes the hard word, and how often the dictionary then has it.
HARD_WORD_SLIPS = 0.25
IN_DICTIONARY = 0.4
# How often the dictionary has a word that lies near the typed one and is not meant.
DECOYS = 0.05
ALL_SMALL_LETTERS = 0.12
# How often the sentence is still being typed.
UNFINISHED = 0.2
# Two words are run together by habit, and not by a slip, if the result has this Zipf value.
HABIT_ZIPF = 2.3

Error = Callable[[str], str]


@dataclass(frozen=True)
class Case:
    """A typed sentence, with the edits that would make it right."""

    writer: str
    typed: str
    repairs: Sequence[Edit]
    own_words: Sequence[str]


class Writers:
    """Makes cases. Each kind of writer is a method that returns a right sentence and the errors to put into it."""

    def __init__(self, train: Path, lexicon: Lexicon, random: Random) -> None:
        self._lexicon = lexicon
        self._random = random
        self._sentences = RightSentences(train, lexicon, random)
        self._grammar_noise = GrammarNoise(lexicon, random)
        self._sounds = rows("errors/sounds.txt")
        self._homophones = {word: group for group in rows("errors/homophones.txt") for word in group}
        self._learners_errors = [line.split("\t") for line in read_lines(train / "toefl-spell.tsv")]
        self._commits = [json.loads(line) for line in read_lines(train / "commit-typos.jsonl")]
        self._misspellings = defaultdict(list)
        # The error model was fitted on the others, and would find them too cheap.
        for wrong, right in [*read_misspellings(train, held_out=True), *self._learners_errors]:
            self._misspellings[right].append(wrong)
        self._own_words: list[str] = []

    def case(self) -> Case:
        (writer,) = self._random.choices(list(SHARES), list(SHARES.values()))
        self._own_words = []
        meant, errors = getattr(self, f"_{writer}")()
        errors = _without_overlaps(errors)
        typed = apply_edits(meant, errors)
        repairs = reversal(errors)
        if self._random.random() < UNFINISHED:
            typed = self._unfinished(typed, repairs)
            repairs = [repair for repair in repairs if repair.end <= len(typed)]
        if self._random.random() < ALL_SMALL_LETTERS and typed.isascii():
            typed = typed.lower().rstrip(".")
            repairs = [Edit(e.start, e.old.lower(), e.new.lower()) for e in repairs if e.end <= len(typed)]
        for word in prose_words(typed):
            if not self._lexicon.knows(word.text) and self._random.random() < DECOYS:
                near = attested_words().among(one_slip_away(fold(word.text)))
                decoys = sorted(key for key in near if not self._lexicon.knows(key))
                self._own_words += self._random.sample(decoys, min(1, len(decoys)))
        return Case(writer, typed, [repair for repair in repairs if repair.old != repair.new], self._own_words)

    def _careful(self) -> tuple[str, list[Edit]]:
        return self._sentences.plain(), []

    def _specialist(self) -> tuple[str, list[Edit]]:
        sentence, hard = self._sentences.hard()
        if self._random.random() < HARD_WORD_SLIPS and len(hard.text) > 4:
            if self._random.random() < IN_DICTIONARY:
                self._own_words.append(hard.text)
            return sentence, [self._error_in(hard, self._random.choice([self._slip, self._slip, self._one_sound]))]
        others = [word for word in prose_words(sentence) if word != hard]
        return sentence, [self._error_in(word, self._slip) for word in others if self._random.random() < 0.015]

    def _typist(self) -> tuple[str, list[Edit]]:
        sentence = self._sentences.plain()
        errors = []
        for _ in range(self._random.choice([1, 1, 1, 1, 2, 2, 3])):
            words = list(prose_words(sentence))
            (word,) = self._random.choices(words, [len(word.text) for word in words])
            makers = [self._slip, self._two_slips, self._misspelling, self._sound_alike, str.lower]
            (error,) = self._random.choices(makers, [74, 9, 8, 5, 4])
            is_about_space = self._random.random() < 0.12
            errors.append(self._space_error(sentence, word) if is_about_space else self._error_in(word, error))
        return sentence, errors + self._lost_apostrophes(sentence, 0.2)

    def _learner(self) -> tuple[str, list[Edit]]:
        wrong, right = self._random.choice(self._learners_errors)
        sentence = self._sentences.with_word(right)
        if sentence is None:
            return self._learner()
        errors: list[Edit] = []
        for word in prose_words(sentence):
            if word.text == right and not errors:
                errors.append(Edit(word.start, right, wrong))
            elif len(word.text) > 3 and self._random.random() < 0.04:
                errors.append(self._error_in(word, self._misspelling))
        return sentence, errors

    def _weak(self) -> tuple[str, list[Edit]]:
        sentence = self._sentences.plain()
        errors = self._lost_apostrophes(sentence, 0.6)
        for word in prose_words(sentence):
            if self._random.random() < 0.05 * len(word.text):
                makers = [self._by_ear, self._one_sound, self._misspelling, self._sound_alike, self._slip]
                errors.append(self._error_in(word, self._random.choices(makers, [30, 25, 15, 20, 10])[0]))
            elif self._random.random() < 0.015:
                errors.append(self._space_error(sentence, word))
        return sentence, errors

    def _confuser(self) -> tuple[str, list[Edit]]:
        """One error that many people make: a homophone, an apostrophe, one word written as two, or two as one."""
        (error,) = self._random.choices([self._homophone, self._apostrophe, self._compound, None], [38, 40, 12, 10])
        while True:
            sentence = self._sentences.plain()
            words = list(prose_words(sentence))
            edits = (self._error_in(word, error) for word in words) if error else self._run_together(sentence, words)
            if errors := [edit for edit in edits if edit.old != edit.new]:
                return sentence, [self._random.choice(errors)]

    def _grammar(self) -> tuple[str, list[Edit]]:
        """Mostly an error of a kind that we have a rule for, since the others teach nothing."""
        while True:
            sentence = self._sentences.plain()
            typed = self._grammar_noise.add(sentence)
            errors = [edit for edit in word_edits(sentence, typed) if edit.new]
            words = (word for passage in find_passages(typed) for word in passage.words_in_context())
            forms = {form for word in words for form, _ in grammar_options(word, self._lexicon)}
            if errors and (fold(errors[0].old) in forms or self._random.random() < 0.1):
                return sentence, errors

    def _programmer(self) -> tuple[str, list[Edit]]:
        """A real typo, from a commit that fixed it."""
        commit = self._random.choice(self._commits)
        errors = word_edits(commit["meant"], commit["typed"])
        if len(errors) == 1 and errors[0].old and errors[0].new and OSA.distance(errors[0].old, errors[0].new) <= 3:
            for start, end in find_sentences(commit["meant"]):
                if start <= errors[0].start and errors[0].end <= end and end - start < 200:
                    return commit["meant"][start:end], [errors[0].shifted(-start)]
        return self._programmer()

    def _unfinished(self, typed: str, repairs: Sequence[Edit]) -> str:
        """Cut at an error or just after it, as the tray meets it."""
        ends = [word.end for word in prose_words(typed) if typed[word.end : word.end + 1] == " "]
        soon_after = [end for end in ends if end >= repairs[0].end][:2] if repairs else ends
        return typed[: self._random.choice(soon_after) + 1] if soon_after else typed

    def _error_in(self, word: Word, error: Error) -> Edit:
        if error is str.lower:
            return Edit(word.start, word.text, word.text.lower() if word.start else word.text)
        key = word.text.lower()
        wrong = error(key) if len(key) > 1 and not word.text.isupper() else key
        return Edit(word.start, word.text, word.text if wrong in (key, "") else in_case_of(word.text, wrong))

    def _lost_apostrophes(self, sentence: str, chance: float) -> list[Edit]:
        words = [word for word in prose_words(sentence) if "'" in word.text and self._random.random() < chance]
        return [Edit(word.start, word.text, word.text.replace("'", "")) for word in words]

    def _run_together(self, sentence: str, words: Sequence[Word]) -> Iterator[Edit]:
        """Pairs with a function word that people are seen to write as one: "infront", "everytime"."""
        attested = attested_words()
        for first, second in pairwise(words):
            pair = sentence[first.start : second.end]
            joined = pair.replace(" ", "")
            has_function_word = max(attested[fold(word.text)].zipf for word in (first, second)) > COMMONEST_CONTENT_WORD
            if has_function_word and attested[fold(joined)].zipf >= HABIT_ZIPF and not self._lexicon.knows(joined):
                yield Edit(first.start, pair, joined)

    def _space_error(self, sentence: str, word: Word) -> Edit:
        first, second, third, *_ = [*sentence[word.start :].split(" "), "", ""]
        if first != word.text or not second.isalpha() or not second.islower():
            return Edit(word.start, word.text, word.text)
        pair = f"{first} {second}"
        cut = self._random.randrange(len(first)) + 1
        options = {
            Edit(word.start, pair, first + second): 45,
            Edit(word.start, pair, first + self._random.choice("cvbnm") + second): 7,
            Edit(word.start, pair, f"{first}{second[0]} {second[1:]}".strip()): 6,
            Edit(word.start, pair, f"{first[:-1]} {first[-1]}{second}".strip()): 6,
            Edit(word.start, first, f"{first[:cut]} {first[cut:]}".strip()): 22,
            Edit(word.start, first, f"{first} {first.lower()}"): 10,
        }
        if third.isalpha():
            options[Edit(word.start, f"{pair} {third}", first + second + third)] = 5
        return self._random.choices(list(options), list(options.values()))[0]

    def _slip(self, key: str) -> str:
        at = self._random.randrange(len(key))
        head = key[:at]
        letter = key[at]
        tail = key[at + 1 :]
        beside = self._random.choice(NEIGHBOURS.get(letter, letter))
        any_letter = self._random.choice(ascii_lowercase)
        options = [
            (head + tail, 33),
            (head + beside + tail, 19),
            (head + any_letter + tail, 7),
            (head + tail[:1] + letter + tail[1:], 15),
            (head + letter + beside + tail, 8),
            (head + beside + letter + tail, 7),
            (head + letter + letter + tail, 5),
            (head + letter + any_letter + tail, 6),
        ]
        return self._random.choices([typed for typed, _ in options], [weight for _, weight in options])[0]

    def _two_slips(self, key: str) -> str:
        return self._slip(self._slip(key) or key)

    def _misspelling(self, key: str) -> str:
        known = self._misspellings.get(key)
        return self._random.choice(known) if known else self._one_sound(key)

    def _homophone(self, key: str) -> str:
        return self._random.choice([other for other in self._homophones.get(key, ()) if other != key] or [key])

    def _sound_alike(self, key: str) -> str:
        return self._homophone(key) if key in self._homophones else self._one_sound(key)

    def _apostrophe(self, key: str) -> str:
        is_stray = key == "its" or (len(key) > 4 and key.endswith("s") and self._random.random() < 0.03)
        return key[:-1] + "'s" if is_stray and "'" not in key else key.replace("'", "")

    def _compound(self, key: str) -> str:
        halves = [(key[:cut], key[cut:]) for cut in range(2, len(key) - 2)]
        return next((" ".join(pair) for pair in halves if all(map(self._lexicon.is_everyday, pair))), key)

    def _one_sound(self, key: str) -> str:
        """One sound is spelt in another of its ways, and mostly in a plain one."""
        marked = f"^{key}$"
        places = [(row, piece) for row in self._sounds for piece in row if piece in marked]
        row, piece = self._random.choices(places, [len(piece) ** 2 for _, piece in places])[0]
        others = [other for other in row if other != piece]
        (other,) = self._random.choices(others, [1 / rank**2 for rank in range(1, len(others) + 1)])
        starts = [at for at in range(len(marked)) if marked.startswith(piece, at)]
        at = self._random.choice(starts)
        return (marked[:at] + other + marked[at + len(piece) :]).strip("^$")

    def _by_ear(self, key: str) -> str:
        for _ in range(1 + len(key) // 4):
            key = self._one_sound(key) or key
        return self._slip(key) if len(key) > 5 and self._random.random() < 0.4 else key


def _without_overlaps(edits: Sequence[Edit]) -> list[Edit]:
    kept: list[Edit] = []
    for edit in edits:
        if edit.old != edit.new and not any(map(edit.overlaps, kept)):
            kept.append(edit)
    return kept
