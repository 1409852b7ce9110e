"""A lexicon that has forgotten some of its rare words, so that ordinary text has right words that it lacks."""

import zlib
from collections.abc import Iterable
from functools import cached_property

from assistant.english.attested import Attestation, AttestedWords, Standing, attested_words
from assistant.english.lexicon import Lexicon, Rarity

# Only words below this Zipf value are forgotten: real jargon is no commoner.
FORGOTTEN_BELOW_ZIPF = 3.3
FORGOTTEN_SHARE = 0.4
# Of the rare words, the share that the table of attested words loses too, and the share that no dictionary has.
UNATTESTED_SHARE = 0.3
UNLISTED_SHARE = 0.5
# A family of words is told by this many first letters.
FAMILY_LETTERS = 6
_CRC_VALUES = 2**32


def hashed_fraction(key: str, salt: str) -> float:
    """A number from 0 to 1 that looks random, and is always the same for one word and one salt."""
    return zlib.crc32(f"{salt} {key} {key[::-1]}".encode()) / _CRC_VALUES


class ThinnedAttested(AttestedWords):
    """The attested words, with some rare ones missing and others known only from their use."""

    def __init__(self) -> None:
        self._whole = attested_words()

    def among(self, keys: Iterable[str]) -> dict[str, Attestation]:
        found = {}
        for key, attestation in self._whole.among(keys).items():
            if attestation.zipf >= FORGOTTEN_BELOW_ZIPF or not attestation.standing:
                found[key] = attestation
            elif hashed_fraction(key, "unattested") < UNATTESTED_SHARE:
                continue
            elif attestation.zipf and hashed_fraction(key, "unlisted") < UNLISTED_SHARE:
                found[key] = Attestation(attestation.zipf, Standing.ESTABLISHED)
            else:
                found[key] = attestation
        return found


class ThinnedLexicon(Lexicon):
    """The lexicon without a share of its rare words. Half of those go singly, and half as whole families."""

    def __init__(self) -> None:
        super().__init__()
        listed = {*self._lower_sizes, *self._proper_sizes_and_forms}
        rare = [key for key in listed if self.key_rarity(key) >= Rarity.EVERYDAY]
        attestations = attested_words().among(rare)
        for key in rare:
            is_often_written = attestations.get(key, Attestation()).zipf >= FORGOTTEN_BELOW_ZIPF
            if _is_drawn(key) and not is_often_written and "'" not in key:
                self._forget(key)

    @cached_property
    def attested(self) -> AttestedWords:
        return ThinnedAttested()

    def _forget(self, key: str) -> None:
        for table in (self._lower_sizes, self._proper_sizes_and_forms, self._counts):
            table.pop(key, None)


def _is_drawn(key: str) -> bool:
    share = FORGOTTEN_SHARE / 2
    return hashed_fraction(key, "word") < share or hashed_fraction(key[:FAMILY_LETTERS], "family") < share
