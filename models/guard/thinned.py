"""A lexicon that has forgotten some of its rare words, so that ordinary text has right words that it lacks."""

import zlib
from collections.abc import Iterable
from functools import cached_property

from assistant.english.attested import Attestation, AttestedWords, Standing, attested_words
from assistant.english.lexicon import Lexicon, Rarity

# Only words below this Zipf value are forgotten: real jargon is no commoner.
COMMONEST_FORGOTTEN = 3.3
FORGOTTEN_SHARE = 0.4
# Of the rare words, the share that the table of attested words loses too, and the share that no dictionary has.
UNATTESTED_SHARE = 0.3
UNLISTED_SHARE = 0.5
# A family of words is told by this many first letters.
FAMILY_LETTERS = 6


def lot(key: str, draw: str) -> float:
    """A number from 0 to 1 that looks random, and is always the same for one word and one draw."""
    return zlib.crc32(f"{draw} {key} {key[::-1]}".encode()) / 2**32


class ThinnedAttested(AttestedWords):
    """The attested words, with some rare ones missing and others known only from their use."""

    def __init__(self) -> None:
        self._whole = attested_words()

    def among(self, keys: Iterable[str]) -> dict[str, Attestation]:
        found = {}
        for key, attestation in self._whole.among(keys).items():
            if attestation.zipf >= COMMONEST_FORGOTTEN or not attestation.standing:
                found[key] = attestation
            elif lot(key, "unattested") < UNATTESTED_SHARE:
                continue
            elif attestation.zipf and lot(key, "unlisted") < UNLISTED_SHARE:
                found[key] = Attestation(attestation.zipf, Standing.ESTABLISHED)
            else:
                found[key] = attestation
        return found


class ThinnedLexicon(Lexicon):
    """Half of what it forgets is single words, and half is whole families."""

    def __init__(self) -> None:
        super().__init__()
        rare = [key for key in {*self._lower, *self._proper} if self.key_rarity(key) >= Rarity.EVERYDAY]
        common = {key for key, found in attested_words().among(rare).items() if found.zipf >= COMMONEST_FORGOTTEN}
        for key in rare:
            is_drawn = min(lot(key, "word"), lot(key[:FAMILY_LETTERS], "family")) < FORGOTTEN_SHARE / 2
            if is_drawn and key not in common and "'" not in key:
                for table in (self._lower, self._proper, self._counts):
                    table.pop(key, None)

    @cached_property
    def attested(self) -> AttestedWords:
        return ThinnedAttested()
