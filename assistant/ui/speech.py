"""The reading aloud of the first suggestion, through Qt's text-to-speech."""

from typing import Any

import PySide6
from PySide6.QtCore import QObject, QTimer

from assistant.engine.overlay_content import OWN_TEXT_ROLES, Item, OverlayContent, Role
from assistant.errors import UserError, describe
from assistant.program import how_to_install
from assistant.ui.services import Services

# A suggestion must stand this long, so that a quick typist is not talked over.
_SPEAK_AFTER_MS = 350
_SYSTEM_LIBRARIES = "libpulse0 and libva-drm2"


def open_voice(speech_engine: str = "") -> Any:
    """Returns a QTextToSpeech, or raises UserError, which says what to do.

    Unless an engine is named, Qt chooses the system's own, which runs on this computer.
    """
    try:
        from PySide6.QtTextToSpeech import QTextToSpeech
    except ModuleNotFoundError:
        raise UserError(
            f"Speech is not installed. {how_to_install(f'PySide6-Addons=={PySide6.__version__}')}"
        ) from None
    except ImportError as error:
        raise UserError(f"Speech lacks a system library ({error}). Install {_SYSTEM_LIBRARIES}.") from None
    voice = QTextToSpeech(speech_engine) if speech_engine else QTextToSpeech()
    fell_back_to_mock = voice.engine() == "mock" and not speech_engine
    if voice.state() == QTextToSpeech.State.Error or fell_back_to_mock:
        raise UserError("There is no voice to speak with. Install speech-dispatcher and a voice, such as espeak-ng.")
    return voice


class Speech(QObject):
    """A listener to the overlay that says its first item while the setting `speak` is on."""

    def __init__(self, services: Services, speech_engine: str = "") -> None:
        super().__init__()
        self._services = services
        self._speech_engine = speech_engine
        self._utterance = ""
        # It is opened when it is first needed.
        self.voice: Any = None
        self._timer = QTimer(self, singleShot=True, interval=_SPEAK_AFTER_MS)
        self._timer.timeout.connect(self._speak)

    def follow(self, content: OverlayContent | None) -> None:
        """Takes what the overlay shows. If the first item has changed, the old one is cut short."""
        utterance = ""
        if content and self._services.live_settings.current.speak:
            first = next((item for item in content.items if item.is_highlighted), content.items[0])
            utterance = "" if first.shortcut else _utterance_for(first)
        if utterance == self._utterance:
            return
        self._utterance = utterance
        if utterance:
            self._timer.start()
        else:
            self._timer.stop()
        if self.voice:
            self.voice.stop()

    def _speak(self) -> None:
        try:
            self.voice = self.voice or open_voice(self._speech_engine)
        except UserError as error:
            self._services.signals.warn(describe(error))
        else:
            self.voice.say(self._utterance)


def _utterance_for(item: Item) -> str:
    if item.role in OWN_TEXT_ROLES:
        return item.text  # It is cut short, as a snippet may fill a page.
    words = ", ".join(edit.new for edit in item.edits) or item.text
    return f"Fix: {words}" if item.role is Role.FIX else words
