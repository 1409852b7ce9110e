"""The keyboard on GNOME: keys pass through our IBus engine, and a taken one stays unanswered there."""

from assistant.desktop.core.helper import Helper
from assistant.desktop.linux.ibus.engine import IBusEngine
from assistant.desktop.linux.ibus.engine_slot import EngineSlot
from assistant.desktop.linux.ibus.keys import IBusKeyEvent
from assistant.protocol.reports import DesktopWarning

_LOST_KEY = "A key had to wait, and this version of GNOME would have made another key of it. Press it again."


class GnomeKeyboard:
    """The `KeySource` for GNOME."""

    def __init__(self, helper: Helper, ibus_engine: IBusEngine, slot: EngineSlot) -> None:
        self.key_queue = ibus_engine.key_queue
        self._helper = helper
        self._ibus_engine = ibus_engine
        self._delivery = ibus_engine.delivery
        self._slot = slot

    def flush(self) -> None:
        self._delivery.send_text()

    def blocks_application(self) -> bool:
        return self._delivery.client.blocks

    def mask_lone_alt(self, event: IBusKeyEvent) -> None:
        self._ibus_engine.mask_lone_alt(event)

    def close(self) -> None:
        self._slot.leave(self._ibus_engine.close)

    def warn_of_lost_key(self) -> None:
        """Tells the user if a key could not be delivered as it was typed, since the last call."""
        if self._delivery.has_lost_key:
            self._delivery.has_lost_key = False
            self._helper.send(DesktopWarning(_LOST_KEY))
