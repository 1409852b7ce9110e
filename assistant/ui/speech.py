"""Says the first suggestion aloud, through Qt's text-to-speech."""

from typing import Any

from PySide6.QtCore import QObject, QTimer

from assistant.engine.overlay_content import OverlayContent, Role
from assistant.errors import UserError
from assistant.ui.services import Services

# Milliseconds that a suggestion must stand, so that a quick typist is not talked over.
AFTER = 350
_LIBRARIES = "libpulse0 and libva-drm2"


def open_voice(engine: str = "") -> Any:
    """Qt's choice of engine is the system's own, which runs on this computer."""
    try:
        from PySide6.QtTextToSpeech import QTextToSpeech
    except ModuleNotFoundError:
        raise UserError("Speech needs the extra `speech`, which is the Python package PySide6-Addons.") from None
    except ImportError as error:
        raise UserError(f"Speech lacks a system library ({error}). Install {_LIBRARIES}.") from None
    voice = QTextToSpeech(engine) if engine else QTextToSpeech()
    if voice.state() == QTextToSpeech.State.Error or (voice.engine() == "mock" and not engine):
        raise UserError("There is no voice to speak with. Install speech-dispatcher and a voice, such as espeak-ng.")
    return voice


class Speech(QObject):
    def __init__(self, services: Services, engine: str = "") -> None:
        super().__init__()
        self._services, self._engine, self._words = services, engine, ""
        self.voice: Any = None
        self._timer = QTimer(self, singleShot=True, interval=AFTER)
        self._timer.timeout.connect(self._say)

    def follow(self, strip: OverlayContent | None) -> None:
        words = ""
        if strip and self._services.preferences.now.speak:
            item = strip.items[0]
            words = ", ".join(edit.new for edit in item.edits) or item.text
            words = f"Fix: {words}" if item.role is Role.FIX else words
        if words != self._words:
            self._words = words
            self._timer.start() if words else self._timer.stop()
            if self.voice:
                self.voice.stop()

    def _say(self) -> None:
        try:
            self.voice = self.voice or open_voice(self._engine)
        except UserError as error:
            self._services.bridge.warn(str(error))
        else:
            self.voice.say(self._words)
