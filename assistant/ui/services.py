"""What the windows are given to work with."""

from collections.abc import Callable
from dataclasses import dataclass

from assistant.personal.statistics import Statistics
from assistant.personal.store import PersonalStore
from assistant.protocol.system import Launcher, System
from assistant.service.worker import Worker
from assistant.ui.bridge import Bridge
from assistant.ui.pause import Pause
from assistant.ui.preferences import Preferences


@dataclass(frozen=True)
class Services:
    preferences: Preferences
    bridge: Bridge
    worker: Worker
    words: PersonalStore
    statistics: Statistics
    pause: Pause
    retry_model: Callable[[], None]
    # Neither is there when the pad runs by itself.
    system: System | None = None
    launcher: Launcher | None = None
