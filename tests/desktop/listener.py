"""The engine's stand-in, for tests of a helper by itself."""

from assistant.protocol.off import Off
from assistant.protocol.reports import EditEnded, FieldRead, KeyTaken
from assistant.protocol.snapshot import Snapshot
from assistant.protocol.surroundings import Surroundings
from assistant.protocol.switches import Switches
from assistant.settings.chord import Chord
from assistant.text.edit import Edit
from tests.desktop.waiting import wait_for, wait_until_idle


class Listener:
    """The engine's end of the desktop protocol. It keeps each report, and the test makes the calls."""

    def __init__(self, make_desktop):
        """`make_desktop` takes the function that receives the reports."""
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
        """The latest snapshot or reason to be off."""
        return next((report for report in reversed(self.reports) if isinstance(report, Snapshot | Off)), None)

    def wait_until_it_listens(self):
        wait_for(lambda: self.state, "the first report", 60)
        wait_until_idle()

    def all(self, kind):
        """The reports of that class so far."""
        return [report for report in self.reports if isinstance(report, kind)]

    def taken(self):
        """The names of the chords that have been taken so far."""
        return [str(report.chord) for report in self.all(KeyTaken)]

    def snapshots_with(self, characters):
        """The snapshots that hold any of the characters, once the helper has dealt with every key so far."""
        wait_until_idle()
        return [snapshot for snapshot in self.all(Snapshot) if set(characters) & set(snapshot.before + snapshot.after)]

    def sees(self, before, after=None):
        """Waits for a snapshot with that text around the caret and returns it, or waits for that reason to be off."""

        def matching_state():
            state = self.state
            if isinstance(state, Snapshot):
                matches = state.before == before and after in (None, state.after)
            else:
                matches = state is before
            return state if matches else None

        return wait_for(matching_state, lambda: f"{before!r}, with {self.state!r} reported", 10)

    @property
    def surroundings(self):
        """Those that hold now, as the engine keeps them."""
        latest = next((report for report in reversed(self.reports) if isinstance(report, Surroundings | Off)), None)
        return latest if isinstance(latest, Surroundings) else Surroundings()

    def sees_around(self, **parts):
        """Waits for surroundings with these parts, and no others."""
        wanted = Surroundings(**parts)
        wait_for(lambda: self.surroundings == wanted, lambda: f"{wanted!r}, with {self.surroundings!r} reported", 10)

    def sees_a_snapshot(self):
        wait_for(lambda: isinstance(self.state, Snapshot), lambda: f"a snapshot, with {self.state!r} reported")

    def take(self, *chords, seconds=10):
        """Has the helper take these chords, and waits until it does."""
        self.desktop.take_keys({Chord.parse(chord): seconds for chord in chords})
        wait_until_idle()

    def switch(self, read_conversation=False, **lists):
        """Gives the helper these `Switches`, and waits until it has followed."""
        keys_by_name = {name: tuple(keys) for name, keys in lists.items()}
        self.desktop.switch(Switches(read_conversation=read_conversation, **keys_by_name))
        wait_until_idle()

    def whole_field(self):
        """Has the whole field read, and returns it as a snapshot."""
        earlier_answers = len(self.all(FieldRead))
        self.desktop.read_field()
        return wait_for(lambda: self.all(FieldRead)[earlier_answers:], "the whole field", 15)[0].whole

    def replace(self, snapshot, *pairs):
        """Replaces each pair's old text, at its last place, with the new one. Returns whether the edits landed."""
        text = snapshot.before + snapshot.after
        earlier_answers = len(self.all(EditEnded))
        edits = [Edit(snapshot.offset + text.rindex(old), old, new) for old, new in pairs]
        self.desktop.edit(snapshot.number, edits)
        new_answers = wait_for(lambda: self.all(EditEnded)[earlier_answers:], "the edit to end", 15)
        return new_answers[0].landed
