"""The documents that the everyday adapter is trained on: mail, chat and comments, without their names and typos."""

import calendar
import json
from collections.abc import Collection, Sequence
from pathlib import Path
from random import Random

from assistant.english.lexicon import Lexicon
from assistant.lm.runtime.neural_model import as_model_reads
from assistant.text.sentences import sentence_starts_at
from assistant.text.words import WORD, Word, find_words
from models.text_files import read_lines
from models.training.personal_names import NameReplacer
from models.training.token_blocks import ANY_NAME, UNSCORED, Document

# The share of each source's texts that is used. The last two repeat one topic each: a charity, and camping supplies.
SOURCE_SHARES = {
    "enron": 0.65,
    "goemotions": 1.0,
    "self-dialogue": 0.65,
    "topical-chat": 0.6,
    "persuasion": 0.4,
    "casino": 0.25,
}
# A text with more typos than this is left out whole: its writer's grammar and homophones are careless too.
MOST_TYPO_SHARE = 0.015
# Capitalised words that are nobody's name.
EVERYONES_WORDS = {*calendar.day_name, *calendar.month_name, "I", "I'm", "I'll", "I've", "I'd", "OK", "TV"}


def everyday_documents(path: Path, random: Random) -> list[Document]:
    """The documents of everyday.jsonl, shuffled."""
    rows = [json.loads(line) for line in read_lines(path)]
    lexicon = Lexicon()
    names = NameReplacer((row["text"] for row in rows), random)
    documents = []
    for row in rows:
        text = as_model_reads(row["text"])
        if random.random() >= SOURCE_SHARES[row["source"]] or _is_careless(WORD.findall(text), lexicon):
            continue
        documents.append(labelled(*names.replace(text), lexicon))
    random.shuffle(documents)
    return documents


def labelled(text: str, new_names: Collection[str], lexicon: Lexicon) -> Document:
    """The text with the labels that keep a model from learning its typos and its names.

    One of the `new_names` is learned where it is repeated, which teaches the model to take a name from its context.
    """
    labels: dict[int, int] = {}
    mentioned = set()
    for word in find_words(text):
        name = word.text.removesuffix("'s")
        if name in mentioned:
            continue
        if name in new_names:
            mentioned.add(name)
        if name in new_names or _is_name(word, text, lexicon):
            labels |= dict.fromkeys(range(word.start, word.end), UNSCORED) | {word.start: ANY_NAME}
        elif word.text == "i" or not lexicon.is_spelt_right(word.text):
            labels |= dict.fromkeys(range(word.start, word.end), UNSCORED)
    return Document(text, labels)


def _is_name(word: Word, text: str, lexicon: Lexicon) -> bool:
    """Whether it has capitals that no sentence's start explains, as a company, a place or an acronym does."""
    if not word.text[0].isupper() or word.text in EVERYONES_WORDS:
        return False
    starts_sentence = sentence_starts_at(text, word.start)
    key = word.text.lower()
    is_plain_word = word.text == key.capitalize() and lexicon.is_spelt_right(key) and lexicon.usual_form(key) == key
    return not (starts_sentence and is_plain_word)


def _is_careless(words: Sequence[str], lexicon: Lexicon) -> bool:
    unlisted = [word for word in words if word.islower() and not lexicon.is_spelt_right(word)]
    typos = [word for word in unlisted if lexicon.knows(word) or not lexicon.attested[word].is_word]
    return len(typos) + words.count("i") > MOST_TYPO_SHARE * len(words)
