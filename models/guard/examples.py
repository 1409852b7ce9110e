"""Runs the search over the simulated writers' sentences, and keeps what it finds."""

import pickle
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

from tqdm import tqdm

from assistant.correction.fix import Evidence
from assistant.correction.passages import Passage, find_passages
from assistant.correction.search import Search
from assistant.correction.slots import SlotMaker
from assistant.correction.speller import Speller
from assistant.english.lexicon import Lexicon
from assistant.lm.model import LanguageModel
from assistant.text.words import fold
from models.guard.writers import Case, Writers


@dataclass(frozen=True)
class Searched:
    """A case, with the evidence on each word of it that may be wrong, by the word's index in the passage."""

    case: Case
    passage: Passage
    evidence: dict[int, Evidence]


def search_cases(train: Path, lexicon: Lexicon, model: LanguageModel, count: int, kept: Path) -> list[Searched]:
    """Makes and searches `count` cases.

    The search takes most of a fit's time, so each result is added to the file `kept`, and a later run goes on from it.
    """
    done = list(islice(_read_kept(kept), count))
    if len(done) >= count:
        return done
    # A run that goes on has another seed, so that it does not make the same cases again.
    writers = Writers(train, lexicon, Random(len(done)))
    speller = Speller(lexicon)
    with kept.open("ab") as file, tqdm(total=count, initial=len(done), desc="Searching") as progress:
        while len(done) < count:
            if searched := _search(writers.case(), lexicon, speller, model):
                pickle.dump(searched, file)
                file.flush()
                done.append(searched)
                progress.update()
    return done


def _search(case: Case, lexicon: Lexicon, speller: Speller, model: LanguageModel) -> Searched | None:
    """Searches the case's first passage, if it has one."""

    def own_words(keys: Collection[str]) -> dict[str, str]:
        return {fold(word): word for word in case.own_words if fold(word) in keys}

    passage = next(find_passages(case.typed), None)
    if passage is None:
        return None
    slot_maker = SlotMaker(lexicon, speller, own_words, is_misspelt=lambda word: True)
    slots = slot_maker.slots(passage, is_open=lambda word: True)
    context = case.typed[: passage.start]
    evidence = Search(model, lexicon, context, passage, slots).run()
    return Searched(case, passage, evidence)


def _read_kept(kept: Path) -> Iterator[Searched]:
    if kept.exists():
        with kept.open("rb") as file:
            while file.peek(1):
                yield pickle.load(file)
