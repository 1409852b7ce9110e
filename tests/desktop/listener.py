"""Stands where the engine does, at the far end of the desktop protocol."""

import time

from assistant.protocol.desktop import EditEnded, KeyTaken, Off, Snapshot
from assistant.settings.chord import Chord
from assistant.text.edit import Edit
from tests.desktop.session import wait_for


class Listener:
    def __init__(self, make_desktop):
        self.reports = []
        # Whether each taken key is kept at once. If not, the test answers for it.
        self.keeps_keys = True
        self.desktop = make_desktop(self._receive)

    def _receive(self, report):
        if isinstance(report, KeyTaken) and self.keeps_keys:
            self.desktop.keep(report.chord)
        self.reports.append(report)

    @property
    def state(self):
        return next((report for report in reversed(self.reports) if isinstance(report, Snapshot | Off)), None)

    def wait_until_it_listens(self):
        wait_for(lambda: self.state, "the first report")

    def all(self, kind):
        return [report for report in self.reports if isinstance(report, kind)]

    def taken(self):
        return [str(report.chord) for report in self.all(KeyTaken)]

    def sees(self, before, after=None):
        """Waits for a snapshot with that text, or for that reason to be off."""

        def probe():
            state = self.state
            if isinstance(before, Off) or not isinstance(state, Snapshot):
                return state is before
            return state.before == before and after in (None, state.after) and state

        return wait_for(probe, lambda: f"{before!r}, with {self.state!r} reported", 10)

    def take(self, *chords, seconds=10):
        self.desktop.take_keys({Chord.parse(chord): seconds for chord in chords})
        time.sleep(0.15)

    def replace(self, snapshot, *pairs):
        """Each pair is an old text, at its last place, and the new one. Returns whether the edits landed."""
        text, answers = snapshot.before + snapshot.after, len(self.all(EditEnded))
        edits = [Edit(snapshot.offset + text.rindex(old), old, new) for old, new in pairs]
        self.desktop.edit(snapshot.number, edits)
        return wait_for(lambda: self.all(EditEnded)[answers:], "the edit to end", 15)[0].landed
