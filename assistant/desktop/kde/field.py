"""The fields on Plasma: those that share their text, and a terminal that the user has turned on."""

from collections.abc import Iterator

from assistant.desktop.core.keystroke_field import HoldingRetyper, KeystrokeField
from assistant.desktop.core.staying_off import Facts
from assistant.desktop.core.text_field import TextField
from assistant.desktop.kde.caret import KdeCaret
from assistant.desktop.kde.focused_window import KWinWindow
from assistant.desktop.kde.keyboard import KdeKeyboard
from assistant.desktop.linux.atspi.commit_writer import CommittingDisplay
from assistant.desktop.linux.atspi.field import atspi_field
from assistant.desktop.linux.atspi.kinds import FieldKind
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.desktop.linux.terminal import reason_not_to_listen
from assistant.desktop.x11.xwayland import Xwayland, scaled
from assistant.protocol.snapshot import Rect


class KdeFields:
    """The `FieldFactory` for Plasma."""

    def __init__(self, keyboard: KdeKeyboard) -> None:
        self._keyboard = keyboard
        self._xwayland = Xwayland()

    def text_field(self, text: AtspiText, kind: FieldKind, window: KWinWindow) -> TextField[AtspiText]:
        caret = KdeCaret(text, kind.frame, window, self._xwayland)
        display = CommittingDisplay(
            caret.rectangle, caret.room_lines, self._keyboard.commit, self._keyboard.key_queue.still_working
        )
        return atspi_field(text, kind, window.name, display, self._keyboard.key_queue, needs_typed_keys=True)

    def keystroke_field(self, window: KWinWindow, is_terminal: bool) -> KeystrokeField:
        """Returns a terminal's field. The focus tracker uses no other."""

        def facts() -> Iterator[Facts]:
            yield Facts(known_reason=reason_not_to_listen(window.process))

        def rectangle() -> Rect:
            return scaled(window.content, self._xwayland.scale(window.desktop_width))

        key_queue = self._keyboard.key_queue
        retyper = HoldingRetyper(key_queue, self._keyboard.type)
        return KeystrokeField(window.name, key_queue, rectangle, retyper, facts=facts)
