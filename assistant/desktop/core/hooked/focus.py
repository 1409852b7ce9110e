"""Following the focus on a desktop that must be asked for it each time."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from assistant.desktop.core.field import Field
from assistant.desktop.core.helper import Helper
from assistant.desktop.core.hooked.hook import Hook
from assistant.desktop.core.parts import FocusUpdate, SettingCommand
from assistant.desktop.core.staying_off import Facts, reason_to_stay_off
from assistant.desktop.core.typed_keys import Keyboard
from assistant.protocol.application import ApplicationIdentity
from assistant.protocol.off import Off
from assistant.protocol.snapshot import Snapshot


@dataclass(frozen=True)
class Application:
    """The application that has the keyboard."""

    # All the names that it goes by. The first is the one that the settings keep.
    names: tuple[str, ...]
    process: int
    is_ours: bool = False
    # A reason that holds whatever the user chooses.
    off: Off | None = None
    # The name that people know, where that is not the first.
    display_name: str = ""
    # Whether the window that has the keyboard now is still open, at any later time.
    is_window_open: Callable[[], bool] = field(default=lambda: True, compare=False)

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def identity(self) -> ApplicationIdentity:
        return ApplicationIdentity(self.names, self.display_name or self.name)


class FocusFinder(Protocol):
    """The part that asks the desktop what has the keyboard. Both methods may raise NoAnswer."""

    def front_application(self) -> Application | None:
        """Returns None while a menu or the lock screen has the keyboard."""

    def field_in(self, application: Application) -> Field | Off:
        """Returns the application's focused field, through a `FieldCache`."""


class FieldCache:
    """The last field that was made. It is used again for as long as it has the focus."""

    def __init__(self, helper: Helper, keyboard: Keyboard) -> None:
        self._helper = helper
        self._keyboard = keyboard
        self._name = ""
        self._field: Field | None = None

    def get(self, name: str, make: Callable[[], Field]) -> Field:
        """Returns the field of this name, which is made anew unless it has had the focus all along."""
        if self._field is None or name != self._name or self._field is not self._helper.found_field:
            self._field = make()
            self._name = name
            self._keyboard.typed_keys.lose_track()
        return self._field


class HookedFocusTracker:
    """The `FocusTracker` that asks a `FocusFinder` at each call. What it subscribes to is the hook."""

    def __init__(self, helper: Helper, hook: Hook, finder: FocusFinder) -> None:
        self._helper = helper
        self._hook = hook
        self._finder = finder
        self._application: Application | None = None
        # The last application that was not ours, as of its last window.
        self._last_foreign: Application | None = None
        self._sees_keys = False

    def follow(self) -> FocusUpdate:
        application = self._finder.front_application()
        is_ignored = application is not None and application.is_ours and self._helper.ignores_own_windows
        if application and not is_ignored:
            self._last_foreign = application
        if application != self._application:
            self._application = application
            self._hook.key_queue.typed_keys.lose_track()
            if application and not is_ignored:
                self._hook.renew()
                self._helper.application_focused(application.identity, self._is_last_window_open)
        if application is None or is_ignored or self._helper.is_paused:
            return FocusUpdate(Off.AWAY)
        facts = Facts(
            known_reason=application.off,
            application_names=application.names,
            choices=self._helper.choices,
            can_see_terminal_echo=False,
        )
        return FocusUpdate(reason_to_stay_off(facts) or self._finder.field_in(application))

    def subscribe(self, state: Snapshot | Off) -> bool:
        saw_keys = self._sees_keys
        self._sees_keys = not self._helper.is_paused
        self._hook.run(keys=self._sees_keys, clicks=isinstance(state, Snapshot))
        return self._sees_keys and not saw_keys

    def prepare_for(self, command: SettingCommand) -> None:
        """Does nothing: `follow` asks everything anew."""

    def _is_last_window_open(self) -> bool:
        return self._last_foreign is not None and self._last_foreign.is_window_open()
