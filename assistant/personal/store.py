"""The owner of the user's words: their dictionary, and what has been learned from their writing."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from assistant.errors import UserError
from assistant.personal.counting import SentenceCounter
from assistant.personal.counts import SENTENCES_TO_LEARN, PersonalCounts
from assistant.personal.database import Database
from assistant.personal.dictionary import Dictionary, is_one_word
from assistant.personal.pending_words import Sightings
from assistant.personal.rescue import blank_out, readable_entries
from assistant.personal.word_files import Entry, read_entries
from assistant.storage.folders import data_folder
from assistant.text.words import fold


def _print_warning(message: str) -> None:
    print(message, file=sys.stderr)


class PersonalStore:
    """A process has one, which all its threads share. Each change lands whole or not at all."""

    def __init__(self, warn: Callable[[str], None] = _print_warning, in_memory: bool = False) -> None:
        """`in_memory` is for a benchmark, which must not touch the user's own words."""
        self.path = None if in_memory else data_folder() / "words.sqlite3"
        self._warn = warn
        self._database = Database(self.path, self._rescue)
        self.dictionary = Dictionary(self._database)
        self.counts = PersonalCounts(self._database)
        self.sightings = Sightings(self._database)
        self.counter = SentenceCounter(self._database, self.sightings)
        # Each is called after the user has changed their words, on the thread that made the change.
        self.listeners: list[Callable[[], object]] = []

    def open(self) -> None:
        """Does at once what would wait for the first use: checks and upgrades the file, and drops expired hashes."""
        self._database.read("SELECT 1")
        with suppress(UserError):  # A full disk must not keep the words from being read.
            self.sightings.expire()

    def search(self, part: str = "", most: int = -1) -> list[Entry]:
        """The words that hold `part`: up to `most` that were added, and as many that were learned."""
        added = [Entry(word) for word in self.dictionary.words(fold(part), most)]
        return added + [Entry(word, count) for word, count in self.counts.words(fold(part), most)]

    def add(self, *words: str) -> None:
        self.dictionary.add(words)
        self._changed()

    def forget(self, texts: Sequence[str]) -> list[str]:
        """Erases every trace of these words or phrases. Returns those of which there was none."""
        keys = {text: " ".join(fold(text).split()) for text in texts}
        with self._database.writing():
            missing = [text for text, key in keys.items() if not self._forget(key)]
        self._erase_leftovers(lambda copy: blank_out(copy, keys.values()))
        return missing

    def forget_all(self) -> None:
        with self._database.writing():
            self.dictionary.clear()
            self.counts.clear()
            self.sightings.clear()
        self._erase_leftovers(Path.unlink)

    def export(self) -> list[str]:
        """A line of JSON for every word and phrase that is kept, learned yet or not."""
        added = [Entry(word) for word in self.dictionary.words()]
        counted = [Entry(text, count) for text, count in (*self.counts.ngrams(), *self.sightings.listed())]
        return [entry.as_line() for entry in added + counted]

    def import_file(self, path: Path) -> int:
        """Takes an export or a list of words. Returns how many entries it had."""
        entries = read_entries(path)
        self._restore(entries)
        self._changed()
        return len(entries)

    def close(self) -> None:
        self._database.close()

    def _rescue(self, damaged: Path) -> None:
        entries = readable_entries(damaged)
        self._warn(
            f"The file of your words was damaged, and is now {damaged}. "
            f"A new one has only the words and phrases that could still be read, {len(entries):,} in all."
        )
        self._restore(entries)

    def _restore(self, entries: Sequence[Entry]) -> None:
        added, sighted, learned = [], [], []
        for entry in entries:
            if not entry.sentences:
                added.append(entry.text)
            elif entry.sentences < SENTENCES_TO_LEARN and is_one_word(entry.text):
                sighted.append((fold(entry.text), entry.sentences))
            else:
                learned.append((entry.text, entry.sentences))
        with self._database.writing():
            self.dictionary.add(added)
            self.counts.restore(learned)
            self.sightings.restore(sighted)

    def _forget(self, key: str) -> bool:
        """A name's possessive goes with it."""
        erasers = (self.dictionary.remove, self.counts.forget, self.sightings.forget)
        found = [erase(form) for form in (key, f"{key}'s") for erase in erasers if key]
        return any(found)

    def _erase_leftovers(self, erase_copy: Callable[[Path], None]) -> None:
        self.counter.start_afresh()
        self._database.compact()
        self._changed()
        for copy in self._database.damaged_copies():
            try:
                erase_copy(copy)
            except OSError as error:
                raise UserError(f"It is forgotten, but may still be in {copy}: {error.strerror}.") from None

    def _changed(self) -> None:
        for listener in self.listeners:
            listener()
