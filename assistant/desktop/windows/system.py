"""The checks of Windows."""

import os

from assistant.debug import log
from assistant.desktop.windows import strokes
from assistant.desktop.windows.foreground import is_elevated
from assistant.desktop.windows.win32 import GWL_EXSTYLE, WS_EX_NOACTIVATE, api
from assistant.protocol.system import Finding, KeyboardSetup, System
from assistant.settings.chord import Chord

_ANY_PROCESS = -1


def make_system() -> System:
    api.AllowSetForegroundWindow(_ANY_PROCESS)  # So that a second start brings the first one's window forward.
    return WindowsSystem()


class WindowsSystem:
    """The `System` for Windows."""

    helper = "assistant.desktop.windows.back_end"
    qt_platform = "windows"
    keyboard_setup: KeyboardSetup | None = None
    # Windows has no such setting.
    accessibility_question = ""

    def survey(self) -> list[Finding]:
        if is_elevated(os.getpid()):
            rights = "It runs as administrator, so it helps in such windows too."
        else:
            rights = "Windows that run as administrator are left alone."
        return [
            Finding("Windows", True, "This back end is tested under Wine, and has never run on Windows itself."),
            Finding("Rights", True, rights),
        ]

    def keep_inactive(self, window: int) -> None:
        api.SetWindowLongW(window, GWL_EXSTYLE, api.GetWindowLongW(window, GWL_EXSTYLE) | WS_EX_NOACTIVATE)

    def blends_windows(self) -> bool:
        return True

    def press(self, chord: Chord) -> None:
        try:
            strokes.press(chord, tag=0)  # With no tag of ours, the hook takes it for the user's.
        except strokes.InputRefused as error:  # The self-test then reports that the key did not reach us.
            log.debug("Windows refused the key: %s", error)

    def accessibility_is_on(self) -> bool:
        return True

    def turn_accessibility_on(self) -> None:
        """Does nothing: applications share their text with whoever asks."""
