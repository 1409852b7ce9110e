"""Repeated lines: the whole lines that the user has written several times, such as those of a signature."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.personal.database import NO_LIMIT, Database
from assistant.personal.memory_counts import MemoryCounts
from assistant.text.words import fold, has_whole_words

TIMES_TO_LEARN = 3
LEAST_LINE_CHARACTERS = 2
MOST_LINE_CHARACTERS = 200
# For each of `MemoryCounts`' two tables. That is the lines of at least the last 1,000 mails.
LINES_IN_MEMORY = 20_000
# The same line after no other.
_ALONE = ""


@dataclass(frozen=True)
class RepeatedLine:
    """A learned line, or the fact that it follows another, as it is listed, exported and imported."""

    text: str
    times: int
    # The key of the line that it has followed so many times, if this entry is about that.
    after: str = _ALONE

    @property
    def origin(self) -> str:
        """Where it came from, in words for the user."""
        return f"line, written {self.times} times"


def line_key(text: str) -> str:
    """The key under which a line is looked up: folded, and with one space between any two words."""
    return " ".join(fold(text).split())


class RepeatedLines:
    """The table of the learned lines. A line has a row, and one more for each line that it is known to follow.

    A line, and a pair of lines, is counted in memory alone until it has come three times.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._pending = MemoryCounts(LINES_IN_MEMORY)

    def count(self, text: str, previous: str) -> None:
        """Counts the line once more, and that it has followed the line `previous`, which may be empty."""
        previous_key = line_key(previous)
        with self._database.writing():
            is_learned = self._count_after(text, _ALONE, may_learn=True)
            if previous_key and previous_key != line_key(text):
                # A pair waits for both its lines, so that one which is withheld is not stored as the other's context.
                self._count_after(text, previous_key, may_learn=is_learned and previous in self)

    def take_back(self, text: str) -> None:
        """Drops the count of a line that is not learned yet, because what came after it has shown it to be a secret."""
        self._pending.pop((_ALONE, line_key(text)))

    def is_nearly_learned(self, text: str) -> bool:
        """Whether one more time would have the line learned."""
        return self._pending.count_of((_ALONE, line_key(text))) >= TIMES_TO_LEARN - 1

    def __contains__(self, text: str) -> bool:
        return bool(self._database.read("SELECT 1 FROM lines WHERE after = '' AND key = ?", line_key(text)))

    def starting(self, prefix: str, previous: str, most: int) -> list[str]:
        """The commonest lines that start with the folded prefix. With a `previous` line, only those that follow it."""
        query = (
            "SELECT text FROM lines WHERE after = ?1 AND key > ?2 AND key < ?2 || char(1114111) "
            "ORDER BY count DESC LIMIT ?3"
        )
        return [text for (text,) in self._database.read(query, line_key(previous), prefix, most)]

    def listed(self, part: str = "", most: int = NO_LIMIT) -> list[RepeatedLine]:
        """The lines that hold the folded `part`, in alphabetical order."""
        query = "SELECT text, count FROM lines WHERE after = '' AND instr(key, ?) ORDER BY key LIMIT ?"
        return [RepeatedLine(*row) for row in self._database.read(query, part, most)]

    def with_followers(self, text: str) -> list[str]:
        """The line, the one that mostly follows it, and so on: the whole signature, from its first line."""
        lines = [text]
        while (following := self.starting("", lines[-1], most=1)) and following[0] not in lines:
            lines += following
        return lines

    def entries(self) -> list[RepeatedLine]:
        """Every line, and then every pair."""
        rows = self._database.read("SELECT text, count, after FROM lines ORDER BY after, key")
        return [RepeatedLine(*row) for row in rows]

    def restore(self, entries: Iterable[RepeatedLine]) -> None:
        """Takes back what `entries` gave. Doing so twice counts nothing twice."""
        rows = [(line_key(each.after), line_key(each.text), each.text, each.times) for each in entries]
        with self._database.writing() as connection:
            connection.executemany(
                "INSERT INTO lines VALUES (?, ?, ?, ?, 0) ON CONFLICT DO UPDATE SET count = max(count, excluded.count)",
                rows,
            )

    def forget(self, key: str) -> bool:
        """Forgets every line that is, or holds, the folded word or phrase. Returns whether there was any."""
        candidates = (line_key(line.text) for line in self.listed(key))
        keys = [[each] for each in candidates if has_whole_words(each, key)]
        with self._database.writing() as connection:
            connection.executemany("DELETE FROM lines WHERE key = ?1 OR after = ?1", keys)
        return bool(keys)

    def clear(self) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM lines")

    def clear_memory(self) -> None:
        """Drops the counts of the lines that are not learned yet, as a restart does."""
        self._pending.clear()

    def _count_after(self, text: str, after: str, may_learn: bool) -> bool:
        """Counts one row. Returns whether it is learned."""
        key = line_key(text)
        with self._database.writing() as connection:
            query = "UPDATE lines SET count = count + 1, text = ?, idle_rounds = 0 WHERE after = ? AND key = ?"
            if connection.execute(query, [text, after, key]).rowcount:
                return True
        if self._pending.add((after, key)) < TIMES_TO_LEARN or not may_learn:
            return False
        self.restore([RepeatedLine(text, self._pending.pop((after, key)), after)])
        return True
