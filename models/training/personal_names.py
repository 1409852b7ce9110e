"""The personal names in a corpus, and their replacement with varied ones."""

from collections import Counter
from collections.abc import Iterable
from random import Random

import regex
from faker.providers.person import en, en_GB, en_IN, en_NG, en_US

from assistant.text.words import WORD

_PROVIDERS = (en.Provider, en_GB.Provider, en_IN.Provider, en_NG.Provider, en_US.Provider)
_CAPITALISED = regex.compile(r"\b\p{Lu}\p{Ll}+\b(?!'t)")
# "Georgia", "May" and "York" mostly stand after such a word or after a capital, and "Jeff" hardly ever.
_BEFORE_A_THING = regex.compile(r"(?r)\b(?:[Ii]n|[Tt]he|an?|of|on|\p{Lu}\p{Ll}+) \Z")
MOST_SHARE_AS_A_THING = 0.25
_TITLE = regex.compile(r"(?r)\b(?:Mr|Mrs|Ms|Dr)\.? \Z")
# A name that the corpus has this often is one of its own people's, and replaces no other.
LEAST_USES_OF_OWN_NAME = 3


class NameReplacer:
    """Replaces the first names and surnames in the texts of one corpus.

    Within a text a name always gets the same new one, so a model still learns to repeat a name that it has read:

        "Jeff, ask Sara Shackleton. Thanks, Jeff."  ->  "Ngozi, ask Eldon Patel. Thanks, Ngozi."
    """

    def __init__(self, texts: Iterable[str], random: Random) -> None:
        self._random = random
        self._uses: Counter[str] = Counter()
        uses_as_a_thing: Counter[str] = Counter()
        for text in texts:
            self._uses.update(WORD.findall(text))
            for match in _CAPITALISED.finditer(text):
                if _BEFORE_A_THING.search(text, endpos=match.start()):
                    uses_as_a_thing[match[0]] += 1
        first_names = {name for provider in _PROVIDERS for name in provider.first_names}
        surnames = {name for provider in _PROVIDERS for name in provider.last_names}
        self._first_names = {
            name
            for name in filter(self._is_mostly_capitalised, first_names)
            if uses_as_a_thing[name] <= MOST_SHARE_AS_A_THING * self._uses[name]
        }
        self._new_first_names = self._strangers(first_names)
        self._new_surnames = self._strangers(surnames)

    def replace(self, text: str) -> tuple[str, set[str]]:
        """Returns the text with new names, and those names."""
        new_names: dict[str, str] = {}
        first_name_end = None
        for match in _CAPITALISED.finditer(text):
            name = match[0]
            follows_first_name = first_name_end is not None and text[first_name_end : match.start()] == " "
            is_surname = follows_first_name or _TITLE.search(text, endpos=match.start())
            if is_surname and self._is_mostly_capitalised(name):
                new_names.setdefault(name, self._random.choice(self._new_surnames))
            elif name in self._first_names:
                new_names.setdefault(name, self._random.choice(self._new_first_names))
                first_name_end = match.end()
        return _CAPITALISED.sub(lambda match: new_names.get(match[0], match[0]), text), set(new_names.values())

    def _is_mostly_capitalised(self, name: str) -> bool:
        """True of "Mark", and false of "Will" and "Hope"."""
        return self._uses[name] > self._uses[name.lower()]

    def _strangers(self, names: set[str]) -> list[str]:
        """Those of the names that are neither the corpus's own nor words of it."""
        plain_names = filter(_CAPITALISED.fullmatch, sorted(names))
        return [name for name in plain_names if self._uses[name] + self._uses[name.lower()] < LEAST_USES_OF_OWN_NAME]
