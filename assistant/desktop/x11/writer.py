"""Edits a field by keys on X11, where it has no other way. A browser's fields have none."""

from collections.abc import Callable

from Xlib import X

from assistant.debug import log
from assistant.desktop.core.text import EMBEDDED, graphemes, reads
from assistant.desktop.core.waiting import wait_until
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.desktop.x11.caret_walker import CaretWalker, arrow_presses_over
from assistant.desktop.x11.focused_window import X11Window
from assistant.desktop.x11.key_sender import KeySender
from assistant.desktop.x11.layout import X11Stroke
from assistant.protocol.capacity import NO_BREAK_SPACE

# The user's keys wait while a text is typed. On two busy cores, each of these takes about a second in the slowest
# editor, which is a third of the time that it is given.
MOST_TYPED_CHARACTERS = 120
MOST_TYPED_CHARACTERS_IN_MAIL = 400


class KeystrokeWriter:
    """A `TextWriter` that walks to the word with the arrow keys, and types there once the field has followed.

    To fix `teh cat|`, it sends Left four times and waits to see the caret at `teh| cat`. It then sends three
    Backspaces and `the`. `place_caret` walks back afterwards.

    Nothing after the word is typed again, so links and formatting there stay. No key selects, because that would fill
    the primary selection.

    Tab is never sent. Nor is Enter, except with `breaks_lines`, which is for a field where Shift+Enter is known to
    do nothing but break the line. No web page is such a field.
    """

    def __init__(
        self,
        text: AtspiText,
        sender: KeySender,
        window: X11Window,
        still_working: Callable[[], None],
        breaks_lines: bool = False,
    ) -> None:
        self._breaks_lines = breaks_lines
        self._text = text
        self._sender = sender
        self._still_working = still_working
        self._walker = CaretWalker(text, sender, window, still_working)
        self._has_selected = False

    def swap(self, start: int, old: str, new: str) -> bool:
        text = self._text
        if NO_BREAK_SPACE in new and not text.keeps_no_break_spaces():
            new = new.replace(NO_BREAK_SPACE, " ")
        old_graphemes = arrow_presses_over(old)
        # Backspace needs no walk, so it can take a snippet of right-to-left text back.
        can_erase = old_graphemes is not None or (EMBEDDED not in old and len(graphemes(old)) == len(old))
        if not can_erase or self._strokes_or_none(new) is None:
            log.debug("No edit by keys: the old text cannot be walked over, or the new one cannot be typed")
            return False
        end = start + text.units(old)
        if not text.is_in_one_part(start, end):
            log.debug("No edit by keys: the old text reaches across a span's edge, and would lose its formatting")
            return False
        if old_graphemes is None:
            return self._erase_and_type(start, old, new)
        is_formatted = bool(old) and text.begins_formatting(start, end)
        has_combining_marks = old_graphemes != len(old)
        # At a span, Firefox may take the space beside a selected word with it, and an editor may drop a link.
        can_type_over = text.quirks.retypes_formatted and not text.touches_span(start, end)
        if can_type_over and (is_formatted or has_combining_marks):
            return self._select_and_type(start, old, new)
        if is_formatted and new:
            return self._swap_keeping_format(start, old, new)
        return self._erase_and_type(start, old, new)

    def place_caret(self, offset: int) -> None:
        self._walker.return_to(offset)

    def give_up(self, caret: int) -> None:
        """Clears a selection of ours. A walk needs nothing here, since one that fails takes its own keys back."""
        if self._has_selected:
            self._still_working()
            self._text.select(caret, caret)

    def _swap_keeping_format(self, start: int, old: str, new: str) -> bool:
        """Replaces a formatted word with no selection. In Chromium, any would fill the primary selection.

        Typed text takes the formatting of the letter before it. A word that is erased first loses its own in Quill
        and Lexical, and at the start of a bold phrase in any page. So a letter of the old word stays until the new
        word is in. If both begin alike, that is the first letter. If not, or if an undo could then stop at
        half a word, the whole old word stays:

            teh -> the    t|eh     the|eh     the|        type, then Delete
            hte -> the    hte|     htethe|    |the        type, walk back, then Backspace
        """
        old_first, *old_rest = graphemes(old)
        new_first, *new_rest = graphemes(new)
        if old_first == new_first and old_rest and new_rest and not self._text.may_split_undo():
            return self._type_and_delete(start + self._text.units(old_first), "".join(old_rest), "".join(new_rest))
        return self._append_and_erase(start, old, new)

    def _append_and_erase(self, start: int, old: str, new: str) -> bool:
        """Types the new word after the old one, and erases the old one. If either step fails, the first is undone."""
        text = self._text
        end = start + text.units(old)
        length = text.length()
        if not self._append(start, old, new):
            return False
        added = text.length() - length
        is_appended = added == text.units(new) and reads(text, start, old + new)
        if is_appended and self._erase_and_type(start, old, ""):
            return True
        log.debug("A formatted word was not replaced. The page showed %s of %s new units", added, text.units(new))
        if added > 0:  # The editor took only some of the letters, or the caret cannot get to the old word.
            self._erase_and_type(end, text.between(end, end + added), "")
        else:
            self._take_back_unseen(end, new)
        return True

    def _append(self, start: int, old: str, new: str) -> bool:
        """Types after the old word, and inside the link if the word ends one.

        There it types before the last letter, which it repeats and then deletes: `ht|e`, `htethe|e`, `htethe|`.
        """
        text = self._text
        end = start + text.units(old)
        if not text.ends_link(end):
            return self._erase_and_type(end, "", new)
        last = graphemes(old)[-1]
        last_start = end - text.units(last)
        is_inside = last_start > 0 and text.is_in_one_part(last_start - 1, end)
        return is_inside and self._type_and_delete(last_start, last, last + new)

    def _take_back_unseen(self, caret: int, unseen: str) -> None:
        """Undoes letters that we have sent and the page has not shown.

        A page that follows an arrow key has refused them. One that has stalled will yet type them, and so it is sent
        as many Backspaces.
        """
        if not self._walker.settle_at(caret):
            self._walker.send_unchecked(self._sender.strokes_for_key("BackSpace", len(graphemes(unseen))))

    def _erase_and_type(self, start: int, old: str, new: str) -> bool:
        old_graphemes = len(graphemes(old))
        if old_graphemes == len(old):
            erasing_key = "BackSpace"
            caret = start + self._text.units(old)
        else:  # Backspace may take a separate accent and leave its letter. Delete takes both.
            erasing_key = "Delete"
            caret = start
        keys = [*self._sender.strokes_for_key(erasing_key, old_graphemes), *self._strokes_for(new)]
        return self._write(start, old, new, keys, get_ready=lambda: self._walker.settle_at(caret))

    def _type_and_delete(self, start: int, old: str, new: str) -> bool:
        """Types before the old text and then deletes that. In this order Chromium undoes both as one step."""
        keys = [*self._strokes_for(new), *self._sender.strokes_for_key("Delete", len(graphemes(old)))]
        return self._write(start, old, new, keys, get_ready=lambda: self._walker.settle_at(start))

    def _select_and_type(self, start: int, old: str, new: str) -> bool:
        keys = self._strokes_for(new) or self._sender.strokes_for_key("BackSpace")
        return self._write(start, old, new, keys, get_ready=lambda: self._select(start, old))

    def _strokes_for(self, new: str) -> list[X11Stroke]:
        """Returns the strokes for a text that `swap` has found can be typed."""
        return self._strokes_or_none(new) or []

    def _strokes_or_none(self, new: str) -> list[X11Stroke] | None:
        # All the lines are looked up together, so that none takes a borrowed keycode from another.
        strokes = self._sender.strokes_for_text(new.replace("\n", " ") if self._breaks_lines else new)
        if strokes is None or "\n" not in new:
            return strokes
        (line_break,) = self._sender.strokes_for_key("Return", modifiers=X.ShiftMask)
        return [line_break if character == "\n" else stroke for character, stroke in zip(new, strokes, strict=True)]

    def _write(self, start: int, old: str, new: str, keys: list[X11Stroke], get_ready: Callable[[], bool]) -> bool:
        """Sends the keys if `get_ready` succeeds. They leave together, so that a page that stalls gets all of them."""
        text = self._text
        added = text.units(new)
        length = text.length() - text.units(old) + added
        if not get_ready():
            return False
        if new.endswith("\n") and start + added == length:
            text.expect_empty_last_line()
        shown = new.replace(NO_BREAK_SPACE, " ") if text.quirks.has_web_engine else new

        def has_landed() -> bool:
            return text.length() == length and text.caret() == start + added and reads(text, start, shown)

        if not self._walker.send_and_wait(keys, has_landed) and text.selection():
            # The user's next key must not type over the word.
            self._walker.send_and_wait(self._sender.strokes_for_key("Right"), lambda: not text.selection())
        return True

    def _select(self, start: int, old: str) -> bool:
        """Selects the old text through AT-SPI. Unlike Shift with an arrow, that leaves the primary selection alone."""
        text = self._text
        end = start + text.units(old)
        caret = text.caret()
        length = text.length()
        can_walk_back = self._walker.arrows_to(end) is not None
        if not can_walk_back or not self._walker.settle_at(caret):
            return False

        def is_selected() -> bool:
            return text.selection() == (start, end) and text.length() == length and reads(text, start, old)

        self._has_selected = True
        self._still_working()
        text.select(start, end)
        self._still_working()
        if wait_until(is_selected):
            return True
        log.debug("The field did not show our selection")
        self.give_up(caret)
        return False
