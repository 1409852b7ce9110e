"""Measures the real tray app from outside, for models.benchmarks.speed.

    python -m tests.desktop.measure IDLE_SECONDS < text

It types the text on standard input, and prints its figures as JSON. Its fixed waits are part of what is measured.
"""

import contextlib
import json
import select
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from Xlib import X
from Xlib.display import Display
from Xlib.ext import damage

from tests.desktop.forms import Form
from tests.desktop.keycodes import BACKSPACE, A, U
from tests.desktop.session import Session, stop
from tests.desktop.tray_app import Assistant, profile_on
from tests.desktop.typist import Typist
from tests.desktop.waiting import every_core_busy, wait_for

KEY_INTERVAL_S = 0.12
# A window that is moved or shown is painted more than once, so the last painting within this time counts.
REPAINT_TIME_S = 0.005
# A painting that is no wider is not the overlay's.
NARROW_PAINTING_PX = 40
WARM_STARTS = 3
COMMAND_RUNS = 5
# By then the overlay has hidden itself.
OVERLAY_TIMEOUT_S = 7
# The time that the application gets to lay out a pasted text.
LAYOUT_TIME_S = 5
SHORTEST_HOLD_S = (0.001, 0.001)


class PaintWatcher:
    """Hears from the X server when a pop-up window is painted."""

    def __init__(self, session):
        self._display = session.enter_context(contextlib.closing(Display(session.environment["DISPLAY"])))
        self._display.set_error_handler(lambda *_: None)  # Some windows cannot be drawn on.
        self._display.damage_query_version()
        self._display.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask)
        self._display.sync()

    def paintings(self, seconds):
        """Yields the time of each painting, for that long."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            if not self._display.pending_events():
                select.select([self._display], [], [], left)
                continue
            event = self._display.next_event()
            if event.type == X.CreateNotify and event.override:
                event.window.damage_create(damage.DamageReportRawRectangles)
                self._display.flush()
            elif type(event).__name__ == "DamageNotify" and event.area.width > NARROW_PAINTING_PX:
                yield time.monotonic()

    def ignore_paintings(self, seconds):
        list(self.paintings(seconds))


class CpuUse(NamedTuple):
    """What some processes have had from the scheduler so far."""

    seconds: float
    wake_ups: int


def cpu_use(processes):
    nanoseconds = 0
    wake_ups = 0
    for process in processes:
        for thread in Path(f"/proc/{process.pid}/task").iterdir():
            running_ns, _waiting_ns, time_slices = map(int, (thread / "schedstat").read_text().split())
            nanoseconds += running_ns
            wake_ups += time_slices
    return CpuUse(nanoseconds / 1e9, wake_ups)


def idle_use(processes, seconds):
    time.sleep(OVERLAY_TIMEOUT_S)
    before = cpu_use(processes)
    time.sleep(seconds)
    after = cpu_use(processes)
    percent = 100 * (after.seconds - before.seconds) / seconds
    return f"{percent:.4f}% of a core, {after.wake_ups - before.wake_ups} wake-ups"


class Bench:
    """A desktop with a GTK form and a typist. Each method takes one measurement there."""

    def __init__(self, session):
        self._session = session
        self._profile = profile_on(session)
        self._profile.run("config", "style", "list")  # It paints after the most keys.
        self._form = Form(session, "gtk3")
        self._typist = Typist(session)
        self._watcher = PaintWatcher(session)

    def measure(self, text, idle_seconds):
        key_to_field_alone = self._key_to_field_on_busy_cores()
        _, assistant = self._start()  # The first start compiles the modules.
        start_times = []
        for _ in range(WARM_STARTS):
            stop(assistant.process)
            self._watcher.ignore_paintings(0.3)
            seconds, assistant = self._start()
            start_times.append(seconds)
        assistant.wait_until_it_says("Ready")
        painted = self._key_to_paint(text)
        tray = psutil.Process(assistant.process.pid)
        processes = [tray, *tray.children(recursive=True)]
        resident_bytes = sum(process.memory_info().rss for process in processes)
        others = {
            "Resident memory of the tray and its helper": f"{resident_bytes / 1e6:.0f} MB",
            "Warm start to first suggestion": f"{median(start_times):.2f} s",
            "`--help`; `config`": f"{self._command_time('--help')}; {self._command_time('config')}",
            f"Idle for {idle_seconds} s": idle_use(processes, idle_seconds),
            "Key to the application with every core busy; the same with no assistant": (
                f"{self._key_to_field_on_busy_cores()}; {key_to_field_alone}"
            ),
            "Last painting after a word that follows 600 repeats of a key": self._paint_after(self._repeat_a_key),
            "The same after a paste of 1 MB": self._paint_after(lambda: self._paste_a_megabyte(text)),
        }
        return {"painted": painted, "others": others}

    def _start(self):
        """Returns the seconds until a suggestion shows, and the app. The typist is already at work, and goes on."""
        self._form.reset()
        self._typist.type("Thank you very m")
        started_at = time.monotonic()
        assistant = Assistant(self._session, self._profile)
        for key in (U, BACKSPACE) * 300:
            self._typist.tap_instantly(key)
            for painted_at in self._watcher.paintings(0.05):
                return painted_at - started_at, assistant
        raise TimeoutError(assistant.output)

    def _key_to_paint(self, text):
        """The seconds from each key to its painting of the overlay."""
        self._form.reset()
        self._watcher.ignore_paintings(1)
        delays = []
        for character in text:
            self._typist.type(character, gap_s=(0.002, 0.002), hold_s=SHORTEST_HOLD_S)
            if times := list(self._watcher.paintings(KEY_INTERVAL_S)):
                painted_at = max(at for at in times if at < times[0] + REPAINT_TIME_S)
                delays.append(painted_at - self._typist.last_press_at)
        return delays

    def _command_time(self, *arguments):
        times = []
        for _ in range(COMMAND_RUNS):
            started_at = time.monotonic()
            self._profile.run(*arguments)
            times.append(time.monotonic() - started_at)
        return f"{median(times):.2f} s"

    def _key_to_field_on_busy_cores(self):
        """The median time from a key until the field holds its letter."""
        delays = []
        with every_core_busy():
            self._form.reset()
            for count, character in enumerate("Thank you very much for the kind letter that you sent", start=1):
                self._typist.type(character, gap_s=(0.05, 0.05), hold_s=SHORTEST_HOLD_S)
                while len(self._form["text"]) < count:
                    time.sleep(0.0005)
                delays.append(time.monotonic() - self._typist.last_press_at)
        return f"{1000 * median(delays):.1f} ms"

    def _paint_after(self, burst):
        """The time from the last key to the last painting, for a word that follows the burst of input."""
        self._form.reset()
        burst()
        self._typist.type(" so tomo", gap_s=(0.03, 0.03))
        delay = max(self._watcher.paintings(0.5)) - self._typist.last_press_at
        return f"{1000 * max(0, delay):.0f} ms"

    def _repeat_a_key(self):
        for _ in range(600):
            self._typist.tap_instantly(A)
            time.sleep(0.005)

    def _paste_a_megabyte(self, text):
        pasted = self._session.folder / "paste"
        pasted.write_text((text + "\n") * (1_000_000 // len(text)))
        self._session.start(["xclip", "-quiet", "-selection", "clipboard", pasted])
        time.sleep(0.3)
        self._session.press("ctrl+v")
        wait_for(lambda: len(self._form["text"]) > 900_000, "the paste")
        time.sleep(LAYOUT_TIME_S)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Session(Path(folder)) as desktop:
        json.dump(Bench(desktop).measure(sys.stdin.read(), idle_seconds=int(sys.argv[1])), sys.stdout)
