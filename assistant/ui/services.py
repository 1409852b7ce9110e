"""What the windows are given to work with."""

from collections.abc import Callable
from dataclasses import dataclass

from assistant.engine.own_words import OwnWords
from assistant.engine.system import Launcher, System
from assistant.engine.threads import Worker
from assistant.storage.statistics import Statistics
from assistant.ui.bridge import Bridge
from assistant.ui.pause import Pause
from assistant.ui.preferences import Preferences


@dataclass(frozen=True)
class Services:
    preferences: Preferences
    bridge: Bridge
    worker: Worker
    words: OwnWords
    statistics: Statistics
    pause: Pause
    retry_model: Callable[[], None]
    # Neither is there when the pad runs by itself.
    system: System | None = None
    launcher: Launcher | None = None
