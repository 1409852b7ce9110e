"""The counts of the instant model, which needs no download: the lexicon's words, and symspellpy's pairs of them."""

import zlib
from pathlib import Path

import numpy as np

from assistant.debug import log, timed
from assistant.english.lexicon import Lexicon, symspell_counts
from assistant.errors import UserError
from assistant.lm.ngram.mapped import FORMAT, MappedCounts, write_counts
from assistant.storage.folders import cache_folder
from assistant.storage.stale_files import remove_stale_files

# Raise this when the file is built in another way.
REVISION = 2
# The most of a context's count that the listed pairs are taken to cover. The rest goes to the words' own frequencies.
LISTED_SHARE = 0.85
# A word's count is its frequency in a corpus of this many words.
_CORPUS_WORDS = 1e10
_PAIRS_FILE = "frequency_bigramdictionary_en_243_342.txt"
_PAIR_COUNT_DIVISOR = 1000


def instant_counts(lexicon: Lexicon) -> MappedCounts:
    """Opens the counts. They are built at first use, and again if they are damaged or the lexicon has changed."""
    forms = [lexicon.usual_form(key) for key in lexicon.common_keys()]
    lexicon_checksum = zlib.crc32(" ".join(forms).encode())
    path = cache_folder() / "ngrams" / f"{FORMAT}.{REVISION}-{lexicon_checksum:x}.instant"
    try:
        return MappedCounts(path)
    except (OSError, UserError) as error:
        log.debug("The instant model has to be built: %s", error)
    remove_stale_files(path)
    with timed("Building the instant model"):
        _build(path, lexicon, forms)
    return MappedCounts(path)


def _build(path: Path, lexicon: Lexicon, forms: list[str]) -> None:
    numbers = {key: number for number, key in enumerate(lexicon.common_keys())}
    pairs = []
    for pair, count in symspell_counts(_PAIRS_FILE):
        first, second = pair.split()
        if first in numbers and second in numbers:
            pairs.append((numbers[first], numbers[second], count // _PAIR_COUNT_DIVISOR))
    pairs.sort()
    firsts, seconds, pair_counts = np.array(pairs).T
    word_counts = np.ceil([_CORPUS_WORDS * lexicon.frequency(key) for key in numbers])
    # Only frequent pairs are listed, and on another scale. Nearly all that follows "the" is there, which gives it.
    listed_totals = np.bincount(firsts, pair_counts, len(forms))
    scale = listed_totals[numbers["the"]] / word_counts[numbers["the"]]
    arrays = {
        "counts1": word_counts,
        "totals1": np.maximum(listed_totals, scale * word_counts) / LISTED_SHARE,
        "starts1": np.searchsorted(firsts, np.arange(len(forms) + 1)),
        "words2": seconds,
        "counts2": pair_counts,
    }
    write_counts(path, forms, arrays)
