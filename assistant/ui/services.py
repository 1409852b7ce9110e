"""The long-lived objects that the windows are given to work with."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt, Signal

from assistant.personal.statistics import Statistics
from assistant.personal.store import PersonalStore
from assistant.protocol.system import Launcher, System
from assistant.service.worker import Worker
from assistant.ui.engine_signals import EngineSignals
from assistant.ui.live_settings import LiveSettings
from assistant.ui.pause import Pause


class WordsWatcher(QObject):
    """The source of a Qt signal for each change that the user makes to their words, on whatever thread."""

    changed = Signal()
    _store_changed = Signal()

    def __init__(self, words: PersonalStore) -> None:
        super().__init__()
        # Queued even on the UI thread: an engine that adds a word must not be called again from inside that.
        self._store_changed.connect(self.changed, Qt.ConnectionType.QueuedConnection)
        words.listeners.append(self._store_changed.emit)


@dataclass(frozen=True)
class Services:
    """One of each for the whole process. `app.start_services` makes and connects them."""

    live_settings: LiveSettings
    signals: EngineSignals
    worker: Worker
    words: PersonalStore
    words_watcher: WordsWatcher
    statistics: Statistics
    pause: Pause
    retry_model: Callable[[], None]
    # Neither is there when the pad runs by itself.
    system: System | None = None
    launcher: Launcher | None = None
    # Gives the name that people know for an application's key in the settings, or else the key.
    installed_application_name: Callable[[str], str] = str
