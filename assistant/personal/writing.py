"""A piece of the user's own writing, as the learner is given it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Writing:
    """A text whose words from `start` on are to be learned. Those before are their context."""

    text: str
    start: int = 0
    # A line that begins before this was not written whole, or has been counted.
    lines_from: int = 0
    # Whether its last line is whole, though no line break ends it.
    is_finished: bool = False
    # For a file or a mail, the name by which it is known again. Then only what has been added since counts.
    source: bytes = b""

    def has_whole(self, line_start: int, line_end: int) -> bool:
        """Whether the line between these positions is to be counted."""
        return line_start >= self.lines_from and (line_end < len(self.text) or self.is_finished)
