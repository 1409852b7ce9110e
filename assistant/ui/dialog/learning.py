"""The dialog's "Learn from my writing". It runs the command `learn` in a process of its own, so that no key waits."""

import json
from collections.abc import Sequence

from PySide6.QtCore import QCoreApplication, QProcess, Signal
from PySide6.QtWidgets import QFileDialog, QLineEdit, QProgressBar, QWidget

from assistant.program import COMMAND, module_command
from assistant.ui.messages import ask
from assistant.ui.services import Services
from assistant.ui.widgets import ShowMessage, button, column, row, with_properties

_QUESTION = (
    "Learn from texts, documents or sent mail (.eml or mbox) that you wrote yourself? "
    "Only the words, phrases and lines that you repeat are kept, on this computer."
)
# The last notes of the command count what was left out. Those before them name each file that could not be read.
_MOST_NOTES = 6
_FILES = "Choose &files…"
_FOLDER = "Choose a f&older…"


class LearningPanel(QWidget):
    """A button that starts the learning, and in its place a bar and a button to cancel while that runs."""

    finished = Signal()

    def __init__(self, services: Services, show_message: ShowMessage) -> None:
        super().__init__()
        self._services = services
        self._show_message = show_message
        self._outcome = ""

        self.process = QProcess(self)
        self.process.readyReadStandardOutput.connect(self._read_reports)
        self.process.finished.connect(self._end)
        self.process.errorOccurred.connect(self._on_error)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.process.kill)

        self.addresses = with_properties(
            QLineEdit(),
            placeholderText="Optional, for mail: the addresses that you send from",
            accessibleName="Your mail addresses",
        )
        self._start_row = row(button("&Learn from my writing…", self._choose), self.addresses, grows=self.addresses)
        self.bar = with_properties(QProgressBar(), accessibleName="The progress of the learning")
        self._progress_row = row(self.bar, button("&Cancel", self._cancel, "Cancel the learning"), grows=self.bar)
        column(self._start_row, self._progress_row, parent=self)
        self._progress_row.hide()

    def _choose(self) -> None:
        answer = ask(self, _QUESTION, _FILES, _FOLDER)
        if answer == _FILES:
            paths, _ = QFileDialog.getOpenFileNames(self, "Learn from these files")
        elif answer == _FOLDER:
            paths = list(filter(None, [QFileDialog.getExistingDirectory(self, "Learn from this folder")]))
        else:
            return
        if paths:
            self._start(paths)

    def _start(self, paths: Sequence[str]) -> None:
        self._outcome = ""
        self._show_message("", False)
        self._show_progress("starting", 0)
        self._start_row.hide()
        self._progress_row.show()
        program, *arguments = module_command("assistant")
        model = self._services.live_settings.current.model
        senders = [f"--from={address}" for address in self.addresses.text().replace(",", " ").split()]
        self.process.start(program, [*arguments, "learn", "--jsonl", f"--model={model}", *senders, "--", *paths])

    def _cancel(self) -> None:
        """Each part of the learning lands whole, so the process may end at any moment."""
        self._outcome = "Cancelled. What was learned so far is kept, and the same files will go on from there."
        self.process.kill()

    def _read_reports(self) -> None:
        while self.process.canReadLine():
            match json.loads(bytes(self.process.readLine().data())):
                case {"stage": stage, "done": done, "total": total}:
                    self._show_progress(stage, done / max(1, total))
                case {"summary": summary, "notes": notes}:
                    self._outcome = " ".join([summary, *notes[-_MOST_NOTES:]])

    def _show_progress(self, stage: str, share: float) -> None:
        self.bar.setFormat(f"{stage.capitalize()}: %p%")
        self.bar.setValue(min(100, round(100 * share)))

    def _on_error(self, error: QProcess.ProcessError) -> None:
        if error is QProcess.ProcessError.FailedToStart:  # After any other error, `finished` follows.
            self._end()

    def _end(self) -> None:
        self._progress_row.hide()
        self._start_row.show()
        self._show_message(self._outcome or self._fault(), not self._outcome)
        self._services.words.notify_listeners()
        self.finished.emit()

    def _fault(self) -> str:
        """The command's own message, which is its last line."""
        lines = bytes(self.process.readAllStandardError().data()).decode(errors="replace").splitlines()
        return (
            lines[-1].removeprefix(f"{COMMAND}: ")
            if lines
            else f"The learning has stopped: {self.process.errorString()}"
        )
