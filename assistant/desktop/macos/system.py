"""The checks of macOS, and the way to its permission."""

import subprocess

import ApplicationServices as Services
import objc
from AppKit import NSBundle

from assistant.desktop.macos import carbon, strokes
from assistant.protocol.system import Finding, KeyboardSetup, System
from assistant.settings.chord import Chord

NOT_ALLOWED = (
    "macOS has not allowed the assistant to read fields and hear keys. "
    "“Turn on accessibility” in the assistant's window or menu leads you there."
)
_SECURE_INPUT = (
    "Another program has secure input on, so no keys are heard. Look for Secure Keyboard Entry in Terminal's menu."
)
_NONACTIVATING_PANEL = 1 << 7
_SETTINGS_PANE = "x-apple.systempreferences:com.apple.preference.security?Privacy_Accessibility"


def make_system() -> System:
    # We run as Python, whose own bundle would get an icon in the Dock.
    NSBundle.mainBundle().infoDictionary()["LSUIElement"] = "1"
    return MacSystem()


class MacSystem:
    """The `System` for macOS."""

    helper = "assistant.desktop.macos.back_end"
    qt_platform = "cocoa"
    keyboard_setup: KeyboardSetup | None = None
    accessibility_question = (
        "macOS lets a program read text fields and hear keys only with your permission. System Settings opens next, "
        "at Privacy & Security, Accessibility. Switch on Typing Assistant there, or Python, or the terminal that you "
        "started it from: whichever the list has gained.\n\nSuggestions begin within a minute. macOS may ask again "
        "when you start it in another way."
    )

    def keep_inactive(self, window: int) -> None:
        """Qt's panel would activate us on a click. Once it is made, the style alone no longer prevents that."""
        panel = objc.objc_object(c_void_p=window).window()
        panel.setStyleMask_(panel.styleMask() | _NONACTIVATING_PANEL)
        if panel.respondsToSelector_("_setPreventsActivation:"):
            panel._setPreventsActivation_(True)

    def survey(self) -> list[Finding]:
        is_allowed = self.accessibility_is_on()
        is_secure = carbon.input_is_secure()
        return [
            Finding("macOS", True, "This back end is untested: it has never run on a Mac."),
            Finding("Permission", is_allowed, "It is given." if is_allowed else NOT_ALLOWED),
            Finding("Secure input", not is_secure, _SECURE_INPUT if is_secure else "It is off."),
        ]

    def blends_windows(self) -> bool:
        return True

    def press(self, chord: Chord) -> None:
        strokes.press(chord, tag=0)  # With no tag of ours, the tap takes it for the user's.

    def accessibility_is_on(self) -> bool:
        return bool(Services.AXIsProcessTrusted())

    def turn_accessibility_on(self) -> None:
        """Opens the list in System Settings, since only the user can turn it on. Asking puts us on that list."""
        if not Services.AXIsProcessTrustedWithOptions({Services.kAXTrustedCheckOptionPrompt: True}):
            subprocess.run(["/usr/bin/open", _SETTINGS_PANE], check=False)
