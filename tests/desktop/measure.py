"""Measures the real tray app from outside, for models.benchmarks.speed. It types the text on standard input."""

import contextlib
import json
import select
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from Xlib import X
from Xlib.display import Display
from Xlib.ext import damage

from assistant.storage.folders import cache_folder
from tests.desktop.forms import Form
from tests.desktop.session import Assistant, Session, stop, wait_for
from tests.desktop.typist import Typist
from tests.profile import Profile

GAP = 0.12
A, BACKSPACE = 38, 22


class Eye:
    """Hears from the X server when a pop-up window is drawn on."""

    def __init__(self, session):
        self._display = session.enter_context(contextlib.closing(Display(session.environment["DISPLAY"])))
        self._display.set_error_handler(lambda *_: None)  # Some windows cannot be drawn on.
        self._display.damage_query_version()
        self._display.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask)
        self._display.sync()

    def painted(self, seconds, first=False):
        """The times of the paintings within that time."""
        end, times = time.monotonic() + seconds, []
        while (left := end - time.monotonic()) > 0 and not (first and times):
            if not self._display.pending_events():
                select.select([self._display], [], [], left)
                continue
            event = self._display.next_event()
            if event.type == X.CreateNotify and event.override:
                event.window.damage_create(damage.DamageReportRawRectangles)
                self._display.flush()
            elif type(event).__name__ == "DamageNotify" and event.area.width > 40:
                times.append(time.monotonic())
        return times


def key_to_paint(typist, eye, text):
    """A window that is moved or shown is drawn on more than once, so the last painting within 5 ms counts."""
    delays = []
    for character in text:
        typist.type(character, gap=(0.002, 0.002), hold=(0.001, 0.001))
        pressed = typist.last_press
        if times := eye.painted(GAP):
            delays.append(max(at for at in times if at < times[0] + 0.005) - pressed)
    return delays


def start_seconds(session, profile, form, typist, eye):
    """The typist is already at work, and goes on until a suggestion shows."""
    form.reset()
    typist.type("Thank you very m")
    start, assistant = time.monotonic(), Assistant(session, profile)
    for key in (30, BACKSPACE) * 300:
        typist.key(key, True)
        typist.key(key, False)
        if times := eye.painted(0.05, first=True):
            return times[0] - start, assistant
    raise TimeoutError(assistant.output)


def command_seconds(profile, *arguments):
    times = []
    for _ in range(5):
        start = time.monotonic()
        profile.run(*arguments)
        times.append(time.monotonic() - start)
    return median(times)


def idle(processes, seconds):
    def used():
        threads = [task for process in processes for task in Path(f"/proc/{process.pid}/task").iterdir()]
        rows = [[int(number) for number in (task / "schedstat").read_text().split()] for task in threads]
        return sum(row[0] for row in rows) / 1e9, sum(row[2] for row in rows)

    time.sleep(7)  # The overlay times out.
    before = used()
    time.sleep(seconds)
    cpu, wakes = (now - then for now, then in zip(used(), before, strict=True))
    return f"{100 * cpu / seconds:.4f}% of a core, {wakes} wake-ups"


def after_a_burst(form, typist, eye, burst):
    """Milliseconds from the next key to its suggestion."""
    form.reset()
    burst()
    typist.type(" so tomo", gap=(0.03, 0.03))
    return f"{1000 * max(0, max(eye.painted(0.5)) - typist.last_press):.0f} ms"


def key_to_field(form, typist):
    """The median, in milliseconds."""
    form.reset()
    delays = []
    for count, character in enumerate("Thank you very much for the kind letter that you sent", 1):
        typist.type(character, gap=(0.05, 0.05), hold=(0.001, 0.001))
        while len(form["text"]) < count:
            time.sleep(0.0005)
        delays.append(time.monotonic() - typist.last_press)
    return f"{1000 * median(delays):.1f} ms"


def measure(session, profile, text, idle_seconds):
    form, typist, eye = Form(session, "gtk3"), Typist(session), Eye(session)

    def busy_key_to_field():
        burners = [session.start([sys.executable, "-c", "while True: pass"]) for _ in range(psutil.cpu_count())]
        delay = key_to_field(form, typist)
        for burner in burners:
            stop(burner)
        return delay

    def hold():
        for _ in range(600):
            typist.key(A, True)
            typist.key(A, False)
            time.sleep(0.005)

    def paste():
        (session.folder / "paste").write_text((text + "\n") * (1_000_000 // len(text)))
        session.start(["xclip", "-quiet", "-selection", "clipboard", session.folder / "paste"])
        time.sleep(0.3)
        session.press("ctrl+v")
        wait_for(lambda: len(form["text"]) > 900_000, "the paste")
        time.sleep(5)  # The application lays the text out.

    alone, starts = busy_key_to_field(), []
    for _ in range(4):  # The first compiles the modules.
        seconds, assistant = start_seconds(session, profile, form, typist, eye)
        starts.append(seconds)
        if len(starts) < 4:
            stop(assistant.process)
            eye.painted(0.3)
    assistant.wait_until_it_says("Ready")
    form.reset()
    eye.painted(1)
    painted = key_to_paint(typist, eye, text)
    tray = psutil.Process(assistant.process.pid)
    processes = [tray, *tray.children(recursive=True)]
    others = {
        "Resident memory of the tray and its helper": f"{sum(p.memory_info().rss for p in processes) / 1e6:.0f} MB",
        "Warm start to first suggestion": f"{median(starts[1:]):.2f} s",
        "`--help`; `config`": f"{command_seconds(profile, '--help'):.2f} s; {command_seconds(profile, 'config'):.2f} s",
        f"Idle for {idle_seconds} s": idle(processes, idle_seconds),
        "Key to the application with every core busy; the same with no assistant": f"{busy_key_to_field()}; {alone}",
        "Last painting after a word that follows 600 repeats of a key": after_a_burst(form, typist, eye, hold),
        "The same after a paste of 1 MB": after_a_burst(form, typist, eye, paste),
    }
    return {"painted": painted, "others": others}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Session(Path(folder)) as desktop:
        user = Profile(desktop.folder, cache_folder().parent)
        json.dump(measure(desktop, user, sys.stdin.read(), int(sys.argv[1])), sys.stdout)
