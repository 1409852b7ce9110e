"""The user's dictionary and learned words together, as the `words` command and the dialog show them."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from assistant.errors import UserError
from assistant.language.ngram.personal import ORDER, PersonalCounts
from assistant.storage.database import Database
from assistant.storage.dictionary import Dictionary, is_one_word
from assistant.storage.files import read_text
from assistant.text.words import fold

# An export of 200,000 learned words has 8 MB.
MOST_IMPORT_BYTES = 20_000_000
_MOST_SENTENCES = 10**9


@dataclass(frozen=True)
class OwnWord:
    text: str
    # 0 for a word that was added.
    sentences: int = 0

    @property
    def origin(self) -> str:
        return f"learned from {self.sentences} sentences" if self.sentences else "added"


class OwnWords:
    def __init__(self, stored: Database, *unsaved: Database) -> None:
        self.dictionary = Dictionary(stored)
        # Each is called after a change, on the thread that made it.
        self.listeners: list[Callable[[], object]] = []
        self._learned = [PersonalCounts(database) for database in (stored, *unsaved)]

    def search(self, part: str = "", most: int = -1) -> list[OwnWord]:
        """The words that hold `part`, with up to `most` from each store."""
        added = map(OwnWord, self.dictionary.words(fold(part), most))
        return [*added, *(OwnWord(*row) for counts in self._learned for row in counts.words(fold(part), most))]

    def add(self, *words: str) -> None:
        self.dictionary.add(words)
        self._changed()

    def forget(self, words: Sequence[str]) -> list[str]:
        """Returns those that were not there."""
        missing = [w for w in words if not any([self.dictionary.remove(w), *(c.forget(w) for c in self._learned)])]
        self._changed()
        return missing

    def forget_all(self) -> None:
        self.dictionary.clear()
        for counts in self._learned:
            counts.forget_all()
        self._changed()

    def export(self) -> Iterator[str]:
        """JSON lines."""
        for word in self.dictionary.words():
            yield json.dumps({"text": word, "added": True}) + "\n"
        for counts in self._learned:
            for text, count in counts.ngrams():
                yield json.dumps({"text": text, "sentences": count}) + "\n"

    def import_file(self, path: Path) -> int:
        """A list with a word on each line, or an export. One bad line refuses it whole. Returns the lines taken."""
        added, learned = [], []
        for number, line in enumerate(read_text(path, MOST_IMPORT_BYTES).split("\n"), 1):
            if line.strip():
                if (entry := _entry(line.strip())) is None:
                    raise UserError(
                        f"Line {number} of {path} is not one word, nor a line of an export. Nothing was added."
                    )
                if entry.sentences:
                    learned.append((entry.text, entry.sentences))
                else:
                    added.append(entry.text)
        if added:
            self.dictionary.add(added)
        if learned:
            self._learned[0].restore(learned)
        self._changed()
        return len(added) + len(learned)

    def _changed(self) -> None:
        for listener in self.listeners:
            listener()


def _entry(line: str) -> OwnWord | None:
    try:
        fields = json.loads(line) if line.startswith("{") else {"text": line}
    except (ValueError, RecursionError):
        return None
    match fields:
        case {"text": str(text), "sentences": int(count)}:
            tokens = text.split(" ")
            fits = len(tokens) <= ORDER and all(tokens) and len(text) < 200 and text.isprintable()
            return OwnWord(text, count) if fits and 0 < count < _MOST_SENTENCES else None
        case {"text": str(text)} if is_one_word(text):
            return OwnWord(text)
    return None
