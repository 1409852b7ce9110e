"""The owner of the user's words: their dictionary, their snippets, and what has been learned from their writing."""

import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from assistant.debug import log
from assistant.errors import UserError
from assistant.lm.ngram.tokens import tokenise
from assistant.personal import fading
from assistant.personal.counting import SentenceCounter
from assistant.personal.counts import SENTENCES_TO_LEARN, PersonalCounts
from assistant.personal.database import NO_LIMIT, Database
from assistant.personal.dictionary import Dictionary, as_term
from assistant.personal.entries import Entry, WordEntry, export_line
from assistant.personal.hashing import Hasher
from assistant.personal.importing.imported import Imported, Skipped
from assistant.personal.learned_files import LearnedFiles
from assistant.personal.lines import RepeatedLine, RepeatedLines
from assistant.personal.pending_words import PendingWords
from assistant.personal.rescue import blank_out, readable_entries
from assistant.personal.snippets import Snippet, Snippets
from assistant.storage.folders import data_folder
from assistant.text.words import WORD, fold, has_whole_words


def _print_warning(message: str) -> None:
    print(message, file=sys.stderr)


class PersonalStore:
    """The word database with all its tables, and the changes that the user can make to it.

    A process has one, which all its threads share. Each change lands whole or not at all.
    """

    def __init__(self, warn: Callable[[str], None] = _print_warning, in_memory: bool = False) -> None:
        """Opens nothing yet. `in_memory` is for a benchmark, which must not touch the user's own words."""
        self.path = None if in_memory else data_folder() / "words.sqlite3"
        self._warn = warn
        self._database = Database(self.path, self._rescue)
        self._hasher = Hasher(self._database)
        self.dictionary = Dictionary(self._database)
        self.counts = PersonalCounts(self._database)
        self.pending_words = PendingWords(self._database, self._hasher)
        self.learned_files = LearnedFiles(self._database, self._hasher)
        self.snippets = Snippets(self._database)
        self.lines = RepeatedLines(self._database)
        self.counter = SentenceCounter(self._database, self.pending_words, self.lines, self._hasher)
        # Each is called after the user has changed their words, on the thread that made the change.
        self.listeners: list[Callable[[], object]] = []

    def open(self) -> None:
        """Does at once what would wait for the first use: checks and upgrades the file, and drops expired hashes."""
        self._database.read("SELECT 1")
        try:
            self.pending_words.expire()
        except UserError as error:  # A full disk must not keep the words from being read.
            log.debug("Expired hashes were not dropped: %s", error)

    def transaction(self) -> AbstractContextManager[object]:
        """Makes the changes of a block land together."""
        return self._database.writing()

    def search(self, part: str = "", most: int = NO_LIMIT) -> list[WordEntry | RepeatedLine]:
        """What holds `part`: up to `most` each of the added terms, the repeated lines and the learned words."""
        added = [WordEntry(word) for word in self.dictionary.words(fold(part), most)]
        learned = [WordEntry(word, count) for word, count in self.counts.words(fold(part), most)]
        return [*added, *self.lines.listed(fold(part), most), *learned]

    def add(self, *words: str) -> None:
        """Adds the words to the dictionary."""
        self.dictionary.add(words)
        self.notify_listeners()

    def save_snippet(self, snippet: Snippet, old_trigger: str = "") -> None:
        """Adds the snippet, in the place of one with its trigger and of one with `old_trigger`."""
        with self._database.writing():
            self.snippets.remove(old_trigger)
            self.snippets.add([snippet])
        self.notify_listeners()

    def remove_snippets(self, triggers: Sequence[str]) -> list[str]:
        """Erases the snippets. Returns the triggers that had none."""
        with self._database.writing():
            texts = {trigger: self.snippets.text_of(trigger) for trigger in triggers}
            for trigger in triggers:
                self.snippets.remove(trigger)
        self._erase_leftovers(lambda copy: blank_out(copy, filter(None, texts.values())))
        return [trigger for trigger, text in texts.items() if text is None]

    def forget(self, texts: Sequence[str]) -> list[str]:
        """Erases every trace of these terms, phrases or lines, but in snippets. Returns those that had none."""
        keys = {text: fold(as_term(text)) for text in texts}
        with self._database.writing():
            missing = [text for text, key in keys.items() if not self._forget(key)]
        self._erase_leftovers(lambda copy: blank_out(copy, keys.values()))
        return missing

    def withhold(self, key: str) -> None:
        """Keeps a folded word that has been given as a secret from being learned, and erases the lines that have it."""
        self.counter.withhold(key)
        if self.lines.listed(key, most=1):
            self.lines.forget(key)

    def terms_with(self, text: str) -> list[str]:
        """The dictionary's terms that have the text as whole words. To forget a word does not remove them."""
        key = fold(as_term(text))
        return [term for term in self.dictionary.words(key) if has_whole_words(fold(term), key)]

    def forget_all(self) -> None:
        """Empties every table, and deletes the damaged files that were set aside."""
        with self._database.writing() as connection:
            fading.start_afresh(connection)
            self.dictionary.clear()
            self.snippets.clear()
            self.lines.clear()
            self.counts.clear()
            self.pending_words.clear()
            self.learned_files.clear()
            self._hasher.replace_key()
        self._erase_leftovers(Path.unlink)

    def export(self) -> list[str]:
        """A line of JSON for every term, snippet and line, and every word and phrase that is kept, learned or not."""
        added = [WordEntry(word) for word in self.dictionary.words()]
        counted = [WordEntry(text, count) for text, count in (*self.counts.ngrams(), *self.pending_words.listed())]
        entries: list[Entry] = [*added, *counted, *self.lines.entries(), *self.snippets.listed()]
        return [export_line(entry) for entry in entries]

    def take(self, found: Imported) -> Imported:
        """Stores the entries of a file, and returns what became of them. No snippet takes the place of another."""
        outcome = Imported(skipped=list(found.skipped))
        with self._database.writing():
            texts = {snippet.trigger: snippet.text for snippet in self.snippets.listed()}
            for entry in dict.fromkeys(found.entries):
                if isinstance(entry, Snippet) and texts.setdefault(entry.trigger, entry.text) != entry.text:
                    outcome.skipped.append(Skipped.by_trigger(entry.trigger, "You have another snippet by that name."))
                else:
                    outcome.entries.append(entry)
            self._restore(outcome.entries)
        self.notify_listeners()
        return outcome

    def notify_listeners(self) -> None:
        """Each change here does this itself. One that another process has made needs the call."""
        for listener in self.listeners:
            listener()

    def close(self) -> None:
        self._database.close()

    def _rescue(self, damaged: Path) -> None:
        """Fills the new file with what can be read of the damaged one, and tells the user."""
        entries = readable_entries(damaged)
        log.debug("Rescued %s entries from the damaged word database", len(entries))
        self._warn(
            f"The file of your words was damaged, and is now {damaged}. "
            f"A new one has only the words, lines and snippets that could still be read, {len(entries):,} in all."
        )
        self._restore(entries)

    def _restore(self, entries: Sequence[Entry]) -> None:
        """Puts each entry into the table that it came from."""
        added = []
        pending = []
        learned = []
        for entry in (each for each in entries if isinstance(each, WordEntry)):
            if not entry.sentences:
                added.append(entry.text)
            elif entry.sentences < SENTENCES_TO_LEARN and WORD.fullmatch(entry.text):
                pending.append((fold(entry.text), entry.sentences))
            else:
                learned.append((entry.text, entry.sentences))
        with self._database.writing():
            self.dictionary.add(added)
            self.counts.restore(learned)
            self.pending_words.restore(pending)
            self.lines.restore(each for each in entries if isinstance(each, RepeatedLine))
            self.snippets.add(each for each in entries if isinstance(each, Snippet))

    def _forget(self, key: str) -> bool:
        """Erases the folded text and its possessive from every table. Returns whether any had it."""
        if not key:
            return False
        # "jean-luc" has been counted as two words.
        was_found = len(WORD.findall(key)) > 1 and self.counts.forget(" ".join(tokenise(key)))
        for form in (key, f"{key}'s"):
            for erase in (self.dictionary.remove, self.counts.forget, self.lines.forget, self.pending_words.forget):
                if erase(form):
                    was_found = True
        return was_found

    def _erase_leftovers(self, erase_copy: Callable[[Path], None]) -> None:
        """Erases what is forgotten from memory, from the file's unused space and from each damaged copy."""
        self.counter.clear_memory()
        self._database.compact()
        self.notify_listeners()
        for copy in self._database.damaged_copies():
            try:
                erase_copy(copy)
            except OSError as error:
                raise UserError(f"It is forgotten, but may still be in {copy}: {error.strerror}.") from None
