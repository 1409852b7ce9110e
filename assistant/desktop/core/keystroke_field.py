"""A window that shares no text, such as a terminal's. Where the user turns it on, its text is what the keys typed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from os.path import commonprefix

from assistant.desktop.core.typed_keys import Keyboard
from assistant.protocol.desktop import Off, Rect, Snapshot
from assistant.text.edit import Edit


class KeystrokeField(ABC):
    name, needs_typed_keys = "", True

    def __init__(self, application: str, keyboard: Keyboard) -> None:
        self._application, self._keyboard, self._heard = application, keyboard, keyboard.typed_keys

    @abstractmethod
    def _reason_to_stay_off(self) -> Off | None: ...

    @abstractmethod
    def _rectangle(self) -> Rect: ...

    @abstractmethod
    def edit(self, edits: Sequence[Edit], checked: Callable[[], Snapshot | None]) -> bool: ...

    def _identity(self) -> str:
        """Changes when the keys go to another field, where that can be told."""
        return self._application

    def read(self, number: int) -> Snapshot | Off:
        self._heard.enter(self._identity())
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


class TypedField(KeystrokeField):
    """One that takes our keys while the user's are held."""

    def __init__(
        self, application: str, keyboard: Keyboard, rectangle: Callable[[], Rect], write: Callable[[str, int], None]
    ) -> None:
        """`write` gets the text to type, and the number of Backspaces to send before it."""
        super().__init__(application, keyboard)
        self._where, self._write = rectangle, write

    def _reason_to_stay_off(self) -> Off | None:
        return None

    def _rectangle(self) -> Rect:
        return self._where()

    def edit(self, edits: Sequence[Edit], checked: Callable[[], Snapshot | None]) -> bool:
        with self._keyboard.input_held():
            if not (self.catch_up() and (now := checked()) and (keys := retyping(now, edits))):
                return False
            erased, text = keys
            self._write(text, erased)
            self._heard.text = self._heard.text[: len(self._heard.text) - erased] + text
            return True


def retyping(now: Snapshot, edits: Sequence[Edit]) -> tuple[int, str] | None:
    """How many Backspaces make the edits, and the text to type after them. None where that is not certain."""
    wanted = now.edited(edits).before
    kept = len(commonprefix([now.before, wanted]))
    # Terminals differ in what Backspace does to an emoji or a separate accent.
    is_plain = all(letter.isascii() or letter.isalpha() or letter in "‘’“”" for letter in now.before[kept:])
    return (len(now.before) - kept, wanted[kept:]) if is_plain and wanted[kept:].isprintable() else None
