"""Windows' checks."""

import contextlib
import os

from assistant.desktop.windows import strokes
from assistant.desktop.windows.win32 import EXTENDED_STYLE, NEVER_ACTIVE, api
from assistant.desktop.windows.windows import is_elevated
from assistant.protocol.system import Finding
from assistant.settings.chord import Chord

_ANY_PROCESS = -1


class MicrosoftWindows:
    helper = "assistant.desktop.windows.back_end"
    qt_platform = "windows"
    # Windows has no such setting.
    accessibility_question = ""

    def __init__(self) -> None:
        api.AllowSetForegroundWindow(_ANY_PROCESS)  # So that a second start brings the first one's window forward.

    def survey(self) -> list[Finding]:
        elevated = is_elevated(os.getpid())
        rights = "It runs as administrator, so it helps in such windows too."
        return [
            Finding("Windows", True, "This back end is tested under Wine, and has never run on Windows itself."),
            Finding("Rights", True, rights if elevated else "Windows that run as administrator are left alone."),
        ]

    def keep_inactive(self, window: int) -> None:
        api.SetWindowLongW(window, EXTENDED_STYLE, api.GetWindowLongW(window, EXTENDED_STYLE) | NEVER_ACTIVE)

    def press(self, chord: Chord) -> None:
        with contextlib.suppress(strokes.InputRefused):  # The trial then reports that the key was not heard.
            strokes.press(chord, tag=0)

    def accessibility_is_on(self) -> bool:
        return True

    def turn_accessibility_on(self) -> None:
        """Applications share their text with whoever asks."""
