"""Which engine IBus is left with when ours ends, against a fake daemon."""

import pytest

from assistant.desktop.linux.ibus.engine_slot import EngineSlot


class FakeDaemon:
    """An IBus daemon whose engine is whichever was set last."""

    def __init__(self, engine):
        self._engine = engine

    def engine(self):
        return self._engine

    def set_engine(self, name):
        self._engine = name


@pytest.mark.parametrize(
    ("meanwhile", "afterwards"),
    [("", "libpinyin"), ("typing-assistant-2", "libpinyin"), ("xkb:us::eng", "xkb:us::eng")],
    ids=["dropped", "dropped for another of ours", "changed by the user"],
)
def test_at_our_end_an_engine_is_put_back_only_if_ibus_dropped_it(meanwhile, afterwards):
    daemon = FakeDaemon("libpinyin")
    slot = EngineSlot(daemon, "typing-assistant-1", displaces_tray_engine=False)
    slot.leave(end_engine=lambda: daemon.set_engine(meanwhile))
    assert daemon.engine() == afterwards
