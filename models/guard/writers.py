"""Simulated writers, who make the errors that the guard learns from."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from rapidfuzz.distance import OSA

from assistant.correction.passages import find_passages
from assistant.correction.rules.order import grammar_options
from assistant.english.attested import attested_words
from assistant.english.letters import one_slip_away
from assistant.english.lexicon import Lexicon
from assistant.text.alignment import word_edits
from assistant.text.edit import Edit, apply_edits, inverse_edits
from assistant.text.prose import prose_words
from assistant.text.sentences import find_sentences
from assistant.text.words import Word, fold
from models.guard.draws import weighted_choice
from models.guard.texts import MOST_CONTENT_WORD_ZIPF, RightSentences
from models.guard.typing_errors import Error, TypingErrors, with_error, without_capitals
from models.misspellings import read_misspellings
from models.text_files import read_lines
from models.training.grammar_noise import GrammarNoise


class WriterKind(NamedTuple):
    """How common one kind of writer is, and how often they err."""

    # Of all sentences, in percent. The shares act as priors, and were chosen on the correction benchmark's tuning half.
    share: int
    # The share of their words that are wrong.
    error_rate: float


WRITER_KINDS = {
    "careful": WriterKind(share=8, error_rate=0.01),
    "specialist": WriterKind(share=22, error_rate=0.01),
    "typist": WriterKind(share=22, error_rate=0.04),
    "learner": WriterKind(share=14, error_rate=0.05),
    "weak": WriterKind(share=12, error_rate=0.17),
    "grammar": WriterKind(share=8, error_rate=0.03),
    "programmer": WriterKind(share=3, error_rate=0.01),
    "confuser": WriterKind(share=11, error_rate=0.03),
}

# Any writer. How often the sentence is still being typed, and how often it is all in small letters.
UNFINISHED_CHANCE = 0.2
ALL_SMALL_LETTERS_CHANCE = 0.12
# An unfinished sentence ends at its first error or at the word after.
WORD_ENDS_NEAR_ERROR = 2
# How often the user's dictionary has a word that lies near an unknown one and is not meant.
UNMEANT_OWN_WORD_CHANCE = 0.05

# How often a specialist mistypes the hard word, if it is long enough, and how often their dictionary then has it.
SPECIALIST_HARD_WORD_ERROR_CHANCE = 0.25
SPECIALIST_LEAST_MISTYPED_LETTERS = 5
SPECIALIST_IN_DICTIONARY_CHANCE = 0.4
SPECIALIST_OTHER_WORD_SLIP_CHANCE = 0.015

# The number of errors in a typist's sentence is one of these, drawn evenly.
TYPIST_ERROR_COUNTS = (1, 1, 1, 1, 2, 2, 3)
TYPIST_SPACE_ERROR_SHARE = 0.12
TYPIST_LOST_APOSTROPHE_CHANCE = 0.2

# Beside their one real misspelling, a learner may misspell any other word that is long enough.
LEARNER_OTHER_WORD_ERROR_CHANCE = 0.04
LEARNER_LEAST_MISSPELT_LETTERS = 4

WEAK_ERROR_CHANCE_PER_LETTER = 0.05
WEAK_SPACE_ERROR_CHANCE = 0.015
WEAK_LOST_APOSTROPHE_CHANCE = 0.6

# Two words are run together by habit, and not by a slip, if the result has this Zipf value.
CONFUSER_HABIT_ZIPF = 2.3

# How often an error of grammar is kept although no rule of ours repairs it.
GRAMMAR_WITHOUT_RULE_CHANCE = 0.1

# A commit that changes more letters is not taken for the fix of a typo.
PROGRAMMER_MOST_SLIPS = 3
PROGRAMMER_MOST_SENTENCE_CHARACTERS = 199


@dataclass(frozen=True)
class Case:
    """A typed sentence, with the edits that would make it right."""

    # A key of WRITER_KINDS.
    writer: str
    typed: str
    repairs: Sequence[Edit]
    # What the user's dictionary holds.
    own_words: Sequence[str]


class _Draft(NamedTuple):
    """A right sentence, and the errors that are to be put into it. Some may overlap, or change nothing."""

    meant: str
    errors: Sequence[Edit]
    own_words: Sequence[str] = ()


class Writers:
    """A source of random cases. Each kind of writer is a method that returns a draft."""

    def __init__(self, train: Path, lexicon: Lexicon, random: Random) -> None:
        self._lexicon = lexicon
        self._random = random
        self._sentences = RightSentences(train, lexicon, random)
        self._grammar_noise = GrammarNoise(lexicon, random)
        self._commits = [json.loads(line) for line in read_lines(train / "commit-typos.jsonl")]
        learners_rows = (line.split("\t") for line in read_lines(train / "toefl-spell.tsv"))
        self._learners_errors = [(wrong, right) for wrong, right in learners_rows]
        # The error model was fitted on the others, and would find them too cheap.
        held_out = read_misspellings(train, held_out=True)
        self._errors = TypingErrors([*held_out, *self._learners_errors], lexicon, random)
        self._drafters: dict[str, Callable[[], _Draft]] = {
            "careful": self._careful,
            "specialist": self._specialist,
            "typist": self._typist,
            "learner": self._learner,
            "weak": self._weak,
            "grammar": self._grammar,
            "programmer": self._programmer,
            "confuser": self._confuser,
        }

    def case(self) -> Case:
        writer = weighted_choice(self._random, {name: kind.share for name, kind in WRITER_KINDS.items()})
        draft = self._drafters[writer]()
        errors = _without_overlaps(draft.errors)
        typed = apply_edits(draft.meant, errors)
        repairs = inverse_edits(errors)
        if self._happens(UNFINISHED_CHANCE):
            typed = self._unfinished(typed, repairs)
        if self._happens(ALL_SMALL_LETTERS_CHANCE) and typed.isascii():
            typed = typed.lower().rstrip(".")
            repairs = [Edit(repair.start, repair.old.lower(), repair.new.lower()) for repair in repairs]
        repairs = [repair for repair in repairs if repair.end <= len(typed) and repair.old != repair.new]
        return Case(writer, typed, repairs, [*draft.own_words, *self._unmeant_own_words(typed)])

    def _careful(self) -> _Draft:
        return _Draft(self._sentences.plain(), [])

    def _specialist(self) -> _Draft:
        """Writes a word that the lexicon lacks, and sometimes mistypes it."""
        sentence, hard = self._sentences.hard()
        errors = self._errors
        if self._happens(SPECIALIST_HARD_WORD_ERROR_CHANCE) and len(hard.text) >= SPECIALIST_LEAST_MISTYPED_LETTERS:
            own_words = [hard.text] if self._happens(SPECIALIST_IN_DICTIONARY_CHANCE) else []
            error = self._random.choice([errors.slip, errors.slip, errors.respelt_sound])
            return _Draft(sentence, [with_error(hard, error)], own_words)
        others = [word for word in prose_words(sentence) if word != hard]
        slips = [with_error(word, errors.slip) for word in others if self._happens(SPECIALIST_OTHER_WORD_SLIP_CHANCE)]
        return _Draft(sentence, slips)

    def _typist(self) -> _Draft:
        """Makes slips of the keys and the space bar, in long words most."""
        shares: dict[Callable[[Word], Edit], int] = {
            partial(with_error, error=self._errors.slip): 74,
            partial(with_error, error=self._errors.two_slips): 9,
            partial(with_error, error=self._errors.misspelling): 8,
            partial(with_error, error=self._errors.sound_alike): 5,
            without_capitals: 4,
        }
        sentence = self._sentences.plain()
        word_lengths = {word: len(word.text) for word in prose_words(sentence)}
        errors = []
        for _ in range(self._random.choice(TYPIST_ERROR_COUNTS)):
            word = weighted_choice(self._random, word_lengths)
            mistype = weighted_choice(self._random, shares)
            if self._happens(TYPIST_SPACE_ERROR_SHARE):
                errors.append(self._errors.space_error(sentence, word))
            else:
                errors.append(mistype(word))
        return _Draft(sentence, errors + self._lost_apostrophes(sentence, TYPIST_LOST_APOSTROPHE_CHANCE))

    def _learner(self) -> _Draft:
        """Makes a real misspelling by a learner of English."""
        sentence = None
        while sentence is None:
            wrong, right = self._random.choice(self._learners_errors)
            sentence = self._sentences.with_word(right)
        errors: list[Edit] = []
        for word in prose_words(sentence):
            if word.text == right and not errors:
                errors.append(Edit(word.start, right, wrong))
            elif len(word.text) >= LEARNER_LEAST_MISSPELT_LETTERS and self._happens(LEARNER_OTHER_WORD_ERROR_CHANCE):
                errors.append(with_error(word, self._errors.misspelling))
        return _Draft(sentence, errors)

    def _weak(self) -> _Draft:
        """Spells by ear, and often."""
        shares: dict[Error, int] = {
            self._errors.by_ear: 30,
            self._errors.respelt_sound: 25,
            self._errors.misspelling: 15,
            self._errors.sound_alike: 20,
            self._errors.slip: 10,
        }
        sentence = self._sentences.plain()
        errors = self._lost_apostrophes(sentence, WEAK_LOST_APOSTROPHE_CHANCE)
        for word in prose_words(sentence):
            if self._happens(WEAK_ERROR_CHANCE_PER_LETTER * len(word.text)):
                errors.append(with_error(word, weighted_choice(self._random, shares)))
            elif self._happens(WEAK_SPACE_ERROR_CHANCE):
                errors.append(self._errors.space_error(sentence, word))
        return _Draft(sentence, errors)

    def _confuser(self) -> _Draft:
        """Makes one error that many people make: a homophone, an apostrophe, one word as two, or two as one."""
        shares: dict[Callable[[str], Iterator[Edit]], int] = {
            partial(_in_each_word, self._errors.homophone): 38,
            partial(_in_each_word, self._errors.apostrophe): 40,
            partial(_in_each_word, self._errors.split_compound): 12,
            self._run_together: 10,
        }
        possible_errors = weighted_choice(self._random, shares)
        while True:
            sentence = self._sentences.plain()
            errors = [edit for edit in possible_errors(sentence) if edit.old != edit.new]
            if errors:
                return _Draft(sentence, [self._random.choice(errors)])

    def _grammar(self) -> _Draft:
        """Mostly makes an error of a kind that we have a rule for, since the others teach nothing."""
        while True:
            sentence = self._sentences.plain()
            typed = self._grammar_noise.add(sentence)
            errors = [edit for edit in word_edits(sentence, typed) if edit.new]
            if not errors:
                continue
            has_rule = fold(errors[0].old) in self._grammar_proposals(typed)
            if has_rule or self._happens(GRAMMAR_WITHOUT_RULE_CHANCE):
                return _Draft(sentence, errors)

    def _programmer(self) -> _Draft:
        """Makes a real typo, from a commit that fixed it."""
        while True:
            commit = self._random.choice(self._commits)
            if draft := _sentence_with_typo(commit["meant"], commit["typed"]):
                return draft

    def _happens(self, chance: float) -> bool:
        return self._random.random() < chance

    def _unfinished(self, typed: str, repairs: Sequence[Edit]) -> str:
        """Cuts the sentence after a space, at an error or just after it, as the tray meets it."""
        ends = [word.end for word in prose_words(typed) if typed.startswith(" ", word.end)]
        if repairs:
            ends = [end for end in ends if end >= repairs[0].end][:WORD_ENDS_NEAR_ERROR]
        return typed[: self._random.choice(ends) + 1] if ends else typed

    def _unmeant_own_words(self, typed: str) -> Iterator[str]:
        """Words for the user's dictionary that lie one slip from an unknown word, and that the writer did not mean."""
        for word in prose_words(typed):
            if not self._lexicon.knows(word.text) and self._happens(UNMEANT_OWN_WORD_CHANCE):
                near = attested_words().among(one_slip_away(fold(word.text)))
                unknown = sorted(key for key in near if not self._lexicon.knows(key))
                if unknown:
                    yield from self._random.sample(unknown, 1)

    def _lost_apostrophes(self, sentence: str, chance: float) -> list[Edit]:
        words = [word for word in prose_words(sentence) if "'" in word.text and self._happens(chance)]
        return [Edit(word.start, word.text, word.text.replace("'", "")) for word in words]

    def _run_together(self, sentence: str) -> Iterator[Edit]:
        """Joins the pairs with a function word that people are seen to write as one: "infront", "everytime"."""
        attested = attested_words()
        for first, second in pairwise(prose_words(sentence)):
            pair = sentence[first.start : second.end]
            joined = pair.replace(" ", "")
            has_function_word = any(attested[fold(word.text)].zipf > MOST_CONTENT_WORD_ZIPF for word in (first, second))
            is_habit = attested[fold(joined)].zipf >= CONFUSER_HABIT_ZIPF
            if has_function_word and is_habit and not self._lexicon.knows(joined):
                yield Edit(first.start, pair, joined)

    def _grammar_proposals(self, typed: str) -> set[str]:
        """Every word that our rules of grammar would put anywhere in the text."""
        words = (word for passage in find_passages(typed) for word in passage.words_in_context())
        return {form for word in words for form, _ in grammar_options(word, self._lexicon)}


def _in_each_word(error: Error, sentence: str) -> Iterator[Edit]:
    return (with_error(word, error) for word in prose_words(sentence))


def _sentence_with_typo(meant: str, typed: str) -> _Draft | None:
    """The sentence in which the two texts differ, if that is by one small typo and the sentence is not too long."""
    errors = word_edits(meant, typed)
    if len(errors) != 1:
        return None
    (error,) = errors
    if not error.old or not error.new or OSA.distance(error.old, error.new) > PROGRAMMER_MOST_SLIPS:
        return None
    for start, end in find_sentences(meant):
        if start <= error.start and error.end <= end and end - start <= PROGRAMMER_MOST_SENTENCE_CHARACTERS:
            return _Draft(meant[start:end], [error.shifted(-start)])
    return None


def _without_overlaps(edits: Sequence[Edit]) -> list[Edit]:
    """The edits that change something, less any that overlaps an earlier one."""
    kept: list[Edit] = []
    for edit in edits:
        if edit.old != edit.new and not any(map(edit.overlaps, kept)):
            kept.append(edit)
    return kept
