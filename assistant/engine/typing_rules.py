"""How snapshots and accepted items read as typing: pure functions of the text."""

from functools import lru_cache

from assistant.engine.overlay_content import Item, Role
from assistant.protocol.desktop import Snapshot
from assistant.text.edit import Edit
from assistant.text.literal import Literal
from assistant.text.literals import find_literals, words_between
from assistant.text.sentences import LINE_BREAKS, at_line_start
from assistant.text.words import LONGEST_WORD, WORD, begun_word, fold

# More than this between two snapshots was pasted, not typed.
MOST_TYPED_AT_ONCE = 40
_TAKES_SPACE_BACK = " .,;:!?)]}…”’'-/" + LINE_BREAKS
_NEEDS_NO_SPACE = tuple(" .,;:!?)]}…”’'-/\"*_`")
_APPLICATION_TOKENS = ("@", "#", ":", "/", "=")


def typed_between(old: Snapshot, new: Snapshot) -> int | None:
    """How many characters were typed at the caret, or deleted if below 0. None if anything else happened."""
    start = max(old.offset, new.offset)
    shorter, longer = sorted((old.since(start), new.since(start)), key=len)
    growth = new.caret - old.caret
    if (old.field, old.after[:50]) != (new.field, new.after[:50]) or new.has_selection:
        return None
    return growth if longer.startswith(shorter) and abs(growth) <= MOST_TYPED_AT_ONCE else None


def may_take_tab(snapshot: Snapshot, finished: bool) -> bool:
    """Whether Tab here would surprise nobody by accepting. Where it might, it stays the application's."""
    before = snapshot.before
    if not snapshot.multi_line or at_line_start(before) or before.isspace() or finished:
        return False
    if before[-1] in " \u00a0":
        # After "Name: " or "- ", Tab lines up a column or indents a list.
        last = before.split()[-1]
        return last[-1].isalnum() and not last.startswith(_APPLICATION_TOKENS)
    return bool(begun_word(before)) and not before.split()[-1].startswith(_APPLICATION_TOKENS)


def edits_for(item: Item, snapshot: Snapshot) -> list[Edit] | None:
    """The edits that accept `item` in the text as it is now, or None if the item no longer fits."""
    edits = list(item.edits)
    if item.role in (Role.WORD, Role.PHRASE):
        (edit,) = edits
        letters = snapshot.since(edit.start)
        if snapshot.caret < edit.start or letters != begun_word(snapshot.before):
            return None
        if letters != edit.old and not fold(edit.new)[:-1].startswith(fold(letters)):
            return None
        edits = [Edit(edit.start, letters, edit.new)]
    elif not edits or not all(stands_whole(edit, snapshot) for edit in edits):
        return None
    last = edits[-1]
    if last.end == snapshot.caret and not snapshot.after.startswith(_NEEDS_NO_SPACE):
        edits[-1] = Edit(last.start, last.old, last.new + " ")
    return edits


def stands_whole(edit: Edit, snapshot: Snapshot) -> bool:
    """Whether the edit's words are still there, and have not grown into a longer word, a link or a name in code."""
    text = snapshot.reopened_before + snapshot.after
    local = edit.shifted(-snapshot.offset)
    if not snapshot.holds(edit) or WORD.match(text, local.end):
        return False
    literals = _literals_of(text)
    if any(literal.start < local.end and local.start < literal.end for literal in literals):
        return False
    # "don" may have grown into "don't" or "don;t".
    nearby = words_between(text[: local.end + LONGEST_WORD], literals, local.start)
    return not any(word.start < local.end < word.end for word in nearby)


@lru_cache(maxsize=1)
def _literals_of(text: str) -> tuple[Literal, ...]:
    """At each key, every fix on offer is checked against the same text."""
    return tuple(find_literals(text))


def space_taken_back(snapshot: Snapshot, space: int) -> Edit | None:
    """The edit that removes our space at `space`, if what was typed next calls for that."""
    typed = snapshot.since(space)
    line = snapshot.before[: space - snapshot.offset].splitlines()[-1:]
    closes_quote = typed[1:2] == '"' and "".join(line).count('"') % 2 == 1
    if typed[:1] == " " and len(typed) > 1 and (typed[1] in _TAKES_SPACE_BACK or closes_quote):
        return Edit(space, " ", "")
    return None
