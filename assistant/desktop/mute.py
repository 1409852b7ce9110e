"""A window that shares no text, such as a terminal's. Where the user turns it on, its text is what the keys typed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from os.path import commonprefix

from assistant.desktop.heard import Keyboard
from assistant.engine.desktop import Off, Rect, Snapshot
from assistant.text.edit import Edit


class MuteField(ABC):
    name, needs_ears = "", True

    def __init__(self, application: str, keyboard: Keyboard) -> None:
        self._application, self._keyboard, self._heard = application, keyboard, keyboard.heard

    @abstractmethod
    def _reason_to_stay_off(self) -> Off | None: ...

    @abstractmethod
    def _rectangle(self) -> Rect: ...

    @abstractmethod
    def edit(self, edits: Sequence[Edit], checked: Callable[[], Snapshot | None]) -> bool: ...

    def read(self, number: int) -> Snapshot | Off:
        if off := self._reason_to_stay_off():
            self._heard.lose_track()
            return off
        text = self._heard.text
        return Snapshot(
            number=number,
            field=f"keys/{self._heard.jumps}",
            application=self._application,
            multi_line=False,
            # Unless Enter began it, the text may begin in the middle of a word.
            offset=int(not text.startswith("\n")),
            before=text.removeprefix("\n"),
            after="",
            rectangle=self._rectangle(),
            from_keys=True,
        )

    def catch_up(self) -> bool:
        return not self._keyboard.is_in_mid_character()

    def _retype(self, now: Snapshot | None, edits: Sequence[Edit], send: Callable[[int, str], None]) -> bool:
        """While the keys are held. `send` gets the number of Backspaces, and the text to type after them."""
        if not (now and self.catch_up() and (keys := retyping(now, edits))):
            return False
        send(*keys)
        self._heard.text = self._heard.text[: len(self._heard.text) - keys[0]] + keys[1]
        return True


def retyping(now: Snapshot, edits: Sequence[Edit]) -> tuple[int, str] | None:
    """How many Backspaces make the edits, and the text to type after them. None where that is not certain."""
    wanted = now.edited(edits).before
    kept = len(commonprefix([now.before, wanted]))
    # Terminals differ in what Backspace does to an emoji or a separate accent.
    is_plain = all(letter.isascii() or letter.isalpha() or letter in "‘’“”" for letter in now.before[kept:])
    return (len(now.before) - kept, wanted[kept:]) if is_plain and wanted[kept:].isprintable() else None
