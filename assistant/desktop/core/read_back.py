"""Compares what a field shows after a write with what was written, allowing for an application's own touches."""

from assistant.desktop.core.text import Text
from assistant.text.words import unify_typography


def are_alike(found: str, wanted: str) -> bool:
    """Compares loosely: a word processor curls the apostrophe that we type, and capitalises a sentence's first word."""
    return unify_typography(found).lower() == unify_typography(wanted).lower()


def shows(text: Text, start: int, wanted: str) -> bool:
    """Returns whether the wanted text stands at `start`, as `are_alike` compares."""
    return are_alike(text.between(start, start + text.units(wanted)), wanted)


def is_part_of(part: str, whole: str) -> bool:
    """Returns whether `part` is `whole` with some letters left out, or none."""
    remaining_letters = iter(unify_typography(whole).lower())
    # Each test uses the iterator up to the letter that it finds, so the order counts.
    return all(letter in remaining_letters for letter in unify_typography(part).lower())


def has_old_letters(written: str, old: str, new: str) -> bool:
    """Returns whether the new text stands beside letters of the old, as where a word processor tracks changes.

    Word gives "recievedreceived", and LibreOffice "receivedrecieved". Neither keeps letters that the same writer
    has inserted. A deletion that was typed leaves the letter beside it twice, once struck out.
    """
    if not old or len(written) <= len(new):
        return False
    if not new:
        return is_part_of(written[:-1], old)
    is_after_old = are_alike(written[-len(new) :], new) and is_part_of(written[: -len(new)], old)
    is_before_old = are_alike(written[: len(new)], new) and is_part_of(written[len(new) :], old)
    return is_after_old or is_before_old
