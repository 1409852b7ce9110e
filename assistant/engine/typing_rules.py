"""How snapshots and accepted items read as typing: pure functions of the text."""

import os
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache

from assistant.engine.overlay_content import GUESS_ROLES, OWN_TEXT_ROLES, SNIPPET_ROLES, Item, Role
from assistant.protocol.snapshot import CHARACTERS_COMPARED_AFTER, Snapshot
from assistant.text.edit import Edit
from assistant.text.literal import Literal
from assistant.text.prose import find_literals, words_between
from assistant.text.sentences import LINE_BREAKS, at_line_start
from assistant.text.words import LONGEST_WORD, WORD, begun_word, fold

# More than this between two snapshots is a long paste or deletion, which ends the typing session.
MOST_CHARACTERS_BETWEEN_SNAPSHOTS = 40
# No more than this is erased and typed anew between two snapshots.
_MOST_UNSEEN_BACKSPACES = 3
# Typed straight after our space, these remove it.
_TAKES_SPACE_BACK = " .,;:!?)]}…”’'-/" + LINE_BREAKS
_REPLACES_CLOSING_MARK = ".,;:!?…"
# In front of these, an accepted word gets no space.
_NEEDS_NO_SPACE = tuple(" .,;:!?)]}…”’'-/\"*_`")
# These begin a mention, a tag, an emoji, a path or a formula, which the application may complete on Tab.
_APPLICATION_PREFIXES = ("@", "#", ":", "/", "=")


class LeaveTab(Enum):
    """The places where the typist may mean Tab for the application."""

    START_OF_LINE = auto()
    FINISHED_WORD = auto()
    MENTION_OR_PATH = auto()
    AFTER_PUNCTUATION = auto()


def growth_by_typing(old: Snapshot, new: Snapshot) -> int | None:
    """How many characters were typed at the caret, or deleted if below 0. None if anything else happened."""
    if old.field != new.field or new.has_selection:
        return None
    is_after_same = old.after[:CHARACTERS_COMPARED_AFTER] == new.after[:CHARACTERS_COMPARED_AFTER]
    if not is_after_same and not (_is_at_end(old) and _is_at_end(new)):
        return None
    common_start = max(old.offset, new.offset)
    shorter, longer = sorted((old.since(common_start), new.since(common_start)), key=len)
    growth = new.caret - old.caret
    if longer.startswith(shorter) and abs(growth) <= MOST_CHARACTERS_BETWEEN_SNAPSHOTS:
        return growth
    return None


def _is_at_end(snapshot: Snapshot) -> bool:
    """Chromium keeps a textarea's empty last line open with a line break, which the next letter removes."""
    return not snapshot.after or (snapshot.after == "\n" and snapshot.before.endswith("\n"))


def was_sent(old: Snapshot, new: Snapshot) -> bool:
    """Whether several words have gone at once and left the field empty, as when a chat sends its message."""
    return len(old.before.split()) > 1 and not new.before and not new.after.strip()


def unseen_erasure(old: Snapshot, new: Snapshot) -> Snapshot | None:
    """What the field read in between, if the last letters of a word were erased and others typed. Or else None.

    A fast typist can go from "with x" to "with T" between two reads. A browser also shows a dead key as a character,
    which the accented letter then replaces. A change that reaches into a finished word is the application's doing.
    """
    common_start = max(old.offset, new.offset)
    kept = len(os.path.commonprefix([old.since(common_start), new.since(common_start)]))
    erased = old.since(common_start + kept)
    is_one_character = len(erased) == 1 and not erased.isspace()
    is_end_of_word = erased.isalpha() and len(erased) <= _MOST_UNSEEN_BACKSPACES
    if not (is_one_character or is_end_of_word):
        return None
    between = replace(old, before=old.before.removesuffix(erased))
    growth = growth_by_typing(between, new)
    return between if growth and growth > 0 else None


def reason_to_leave_tab(snapshot: Snapshot, is_word_finished: bool) -> LeaveTab | None:
    """Why Tab takes no word here. None where nobody would be surprised if it did."""
    before = snapshot.before
    if at_line_start(before) or not before.strip():
        return LeaveTab.START_OF_LINE
    if is_word_finished:
        return LeaveTab.FINISHED_WORD
    last_token = before.split()[-1]
    if last_token.startswith(_APPLICATION_PREFIXES):
        return LeaveTab.MENTION_OR_PATH
    # After "Name: " or "- ", Tab lines up a column or indents a list.
    follows_word = last_token[-1].isalnum() if before[-1] in " \u00a0" else bool(begun_word(before))
    return None if follows_word else LeaveTab.AFTER_PUNCTUATION


def edits_to_accept(item: Item, snapshot: Snapshot) -> list[Edit] | None:
    """The edits that accept `item` in the text as it is now, or None if the item no longer fits."""
    edits = list(item.edits)
    if item.role in (*GUESS_ROLES, *OWN_TEXT_ROLES):
        completion = _completion_now(item, snapshot)
        if not completion:
            return None
        edits = [completion]
    elif not edits or not all(stands_whole(edit, snapshot) for edit in edits):
        return None
    last = edits[-1]
    ends_word = item.role not in (*SNIPPET_ROLES, Role.REPEATED_LINE)
    if ends_word and last.end == snapshot.caret and not snapshot.after.startswith(_NEEDS_NO_SPACE):
        edits[-1] = Edit(last.start, last.old, last.new + " ")
    return edits


def _completion_now(item: Item, snapshot: Snapshot) -> Edit | None:
    """The completion for the letters as they stand now. `much`, offered for `mu`, still fits `muc`, but not `mud`."""
    offered = item.edits[0]
    letters = snapshot.since(offered.start)
    # One of the user's own texts may stand for more than one word's letters.
    is_in_place = (
        letters.startswith(offered.old) if item.role in OWN_TEXT_ROLES else letters == begun_word(snapshot.before)
    )
    if snapshot.caret < offered.start or not is_in_place:
        return None
    leaves_letters_to_add = fold(offered.new)[:-1].startswith(fold(letters))
    if letters == offered.old or leaves_letters_to_add:
        return Edit(offered.start, letters, snapshot.capacity.as_written(offered.new))
    return None


def stands_whole(edit: Edit, snapshot: Snapshot) -> bool:
    """Whether the edit's words are still there, and have not grown into a longer word, a link or a name in code."""
    text = snapshot.reopened_before + snapshot.after
    local = edit.shifted(-snapshot.offset)
    if not snapshot.holds(edit) or WORD.match(text, local.end):
        return False
    literals = _literals_of(text)
    touched = [(each.start, each.end) for each in literals if each.start < local.end and local.start < each.end]
    parts_sentences = touched == [(local.start, local.end)] and edit.new == edit.old.replace(".", ". ")  # "late.We"
    if touched and not parts_sentences:
        return False
    # "don" may have grown into "don't" or "don;t".
    nearby = words_between(text[: local.end + LONGEST_WORD], literals, local.start)
    return not any(word.start < local.end < word.end for word in nearby)


@lru_cache(maxsize=1)
def _literals_of(text: str) -> tuple[Literal, ...]:
    """The text's literals, cached because at each key every pending fix is checked against the same text."""
    return tuple(find_literals(text))


def ending_taken_back(snapshot: Snapshot, ending: Edit) -> Edit | None:
    """The edit that removes the space that we added, if the character typed after it calls for that.

    `ending` removes that space with any closing mark that we added before it, which the typist's own mark replaces.
    """
    space_at = ending.end - 1
    typed = snapshot.since(space_at)
    if len(typed) < 2 or typed[0] != " ":
        return None
    next_character = typed[1]
    if next_character in _REPLACES_CLOSING_MARK:
        return ending
    lines = snapshot.before[: space_at - snapshot.offset].splitlines() or [""]
    closes_quote = next_character == '"' and lines[-1].count('"') % 2 == 1
    if next_character in _TAKES_SPACE_BACK or closes_quote:
        return Edit(space_at, " ", "")
    return None
