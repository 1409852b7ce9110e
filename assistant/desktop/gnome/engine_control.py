"""When our IBus engine stands in for GNOME's, and what IBus tells of the focused field meanwhile."""

from collections import Counter
from collections.abc import Iterator

from assistant.debug import log
from assistant.desktop.core.field import Field
from assistant.desktop.core.helper import Helper
from assistant.desktop.core.keystroke_field import KeystrokeField
from assistant.desktop.core.staying_off import Facts
from assistant.desktop.core.text_field import TextField
from assistant.desktop.linux.ibus.daemon import IBusDaemon
from assistant.desktop.linux.ibus.engine import IBusEngine
from assistant.desktop.linux.ibus.engine_slot import EngineSlot
from assistant.errors import UserError
from assistant.protocol.off import Off
from assistant.protocol.reports import DesktopWarning
from assistant.protocol.snapshot import Snapshot

# In these, a field to help in may be a moment away. For any other reason to be off, no key passes through us.
_REASONS_THAT_KEEP_THE_SLOT = (Off.AWAY, Off.NO_FIELD, Off.UNREADABLE)
# Reads of a field with no client in IBus. The first ones may only have come before the application has joined.
_READS_BEFORE_WARNING = 8
_NO_CLIENT = (
    "Keys cannot be heard in {}, which passes them to no input method. Start a Chromium or Electron application with "
    "--enable-wayland-ime, and any other without a GTK_IM_MODULE or QT_IM_MODULE of its own."
)
_IBUS_STOPPED = "IBus has stopped. The assistant joins it again once it is back."


class EngineControl:
    """The switch of our engine. It goes on when a field can be read, and off where the assistant stays off."""

    def __init__(
        self,
        helper: Helper,
        daemon: IBusDaemon,
        slot: EngineSlot,
        ibus_engine: IBusEngine,
    ) -> None:
        self._helper = helper
        self._daemon = daemon
        self._slot = slot
        self._ibus_engine = ibus_engine
        self._reads_without_client: Counter[str] = Counter()
        # Whether the last read found a field that only our engine can tell us more of.
        self._is_needed = False

    def fileno(self) -> int:
        """Returns what becomes readable when `follow_daemon` has work."""
        return self._daemon.fileno()

    def follow_daemon(self) -> bool:
        """Returns whether IBus has changed its engine. Raises UserError once IBus has ended."""
        try:
            has_changed = self._daemon.has_engine_changed()
            if has_changed:
                self._slot.refresh()
                log.debug("IBus has changed its engine. It is ours: %s", self._slot.is_ours)
        except OSError as error:
            raise UserError(_IBUS_STOPPED) from error
        if self._ibus_engine.has_ended:
            raise UserError(_IBUS_STOPPED)
        return has_changed

    def switch_on(self) -> None:
        """Puts our engine in, unless the user has an input method on."""
        self._slot.take()

    def switch_off_if_unneeded(self, state: Snapshot | Off) -> None:
        """Gives GNOME's engine its place back where we stay off, unless that would lose keys."""
        stays_off = isinstance(state, Off) and state not in _REASONS_THAT_KEEP_THE_SLOT
        if stays_off and not self._is_needed and not self._ibus_engine.has_pending_keys:
            self._slot.give_up()

    def facts_before_read(self, field: Field | Off) -> Iterator[Facts]:
        """Gathers whether IBus marks a field as private that accessibility shows as an ordinary one."""
        self._is_needed = isinstance(field, KeystrokeField)
        is_private = self._slot.is_ours and self._ibus_engine.is_in_secret_field
        if is_private and isinstance(field, TextField) and field.looks_ordinary():
            self._is_needed = True  # Only while our engine is on does IBus tell us what the field is.
            yield Facts(known_reason=self._ibus_engine.off, is_purpose_known=False)

    def input_facts(self) -> Iterator[Facts]:
        """Puts our engine in for a field that could be read, and gathers whether its keys then come to us."""
        self._is_needed = True
        was_ours = self._slot.is_ours
        yield Facts(has_other_input_method=not self._slot.take())
        # The field's purpose comes to the engine's own thread.
        yield Facts(is_purpose_known=was_ours or self._ibus_engine.catch_up())
        yield Facts(keys_reach_us=self._check_for_client())
        stated = self._ibus_engine.off
        is_chosen_terminal = stated is Off.INNER_TERMINAL and isinstance(self._helper.field, KeystrokeField)
        yield Facts(known_reason=None if is_chosen_terminal else stated)

    def _check_for_client(self) -> bool:
        """Returns whether the application passes its keys to IBus. The user is warned once of each that does not."""
        counts = self._reads_without_client
        if self._daemon.has_client():
            warned = {name: reads for name, reads in counts.items() if reads >= _READS_BEFORE_WARNING}
            self._reads_without_client = Counter(warned)
            return True
        name = self._helper.application.display_name if self._helper.application else ""
        counts[name] += 1
        if counts[name] == _READS_BEFORE_WARNING:
            self._helper.send(DesktopWarning(_NO_CLIENT.format(name)))
        return False
