"""The counts of the model that needs no download."""

import contextlib
import zlib

import numpy as np

from assistant.english.lexicon import Lexicon, symspell_counts
from assistant.errors import UserError
from assistant.lm.ngram.mapped import FORMAT, MappedCounts, write_counts
from assistant.storage.folders import cache_folder

# Raise this when the file is built in another way.
REVISION = 2
LISTED_SHARE = 0.85
_SCALE = 1e10


def instant_counts(lexicon: Lexicon) -> MappedCounts:
    """Built at first use from symspellpy's counts, and again whenever the lexicon changes."""
    forms = [lexicon.usual_form(key) for key in lexicon.common_keys()]
    path = cache_folder() / "ngrams" / f"{FORMAT}.{REVISION}-{zlib.crc32(' '.join(forms).encode()):x}.instant"
    try:
        return MappedCounts(path)
    except (OSError, UserError):
        for stale in path.parent.glob("*.instant"):
            if stale != path:
                with contextlib.suppress(OSError):  # Windows keeps a file that an older start has mapped.
                    stale.unlink()
    numbers = {key: number for number, key in enumerate(lexicon.common_keys())}
    pairs = ((pair.split(), count) for pair, count in symspell_counts("frequency_bigramdictionary_en_243_342.txt"))
    firsts, seconds, counts = np.array(
        sorted((numbers[a], numbers[b], count // 1000) for (a, b), count in pairs if a in numbers and b in numbers)
    ).T
    alone = np.ceil([_SCALE * lexicon.frequency(key) for key in numbers])
    # Only frequent pairs are listed, and on another scale. Nearly all that follows "the" is there, which gives it.
    listed = np.bincount(firsts, counts, len(forms))
    scale = listed[numbers["the"]] / alone[numbers["the"]]
    arrays = {
        "counts1": alone,
        "totals1": np.maximum(listed, scale * alone) / LISTED_SHARE,
        "starts1": np.searchsorted(firsts, np.arange(len(forms) + 1)),
        "words2": seconds,
        "counts2": counts,
    }
    write_counts(path, forms, arrays)
    return MappedCounts(path)
