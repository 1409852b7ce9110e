"""The report that a user can copy into a bug report, and the panel with the button that copies it."""

from collections.abc import Mapping

from PySide6 import __version__ as pyside_version
from PySide6.QtCore import qVersion
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from assistant import debug
from assistant.lm.reference import BUILT_IN_MODELS, NO_MODEL, InstantNgrams
from assistant.settings.declarations import DECLARATIONS, Settings
from assistant.settings.values import (
    BooleanType,
    ChoiceType,
    IntegerType,
    MultipleChoiceType,
    PickKeysType,
    ShortcutType,
    as_text,
)
from assistant.ui.services import Services
from assistant.ui.widgets import Hint, ShowMessage, button, column, row

# The types whose values are all our own words. Any other may hold a path or a name of the user's, and is left out.
_REPORTED_TYPES = (BooleanType, IntegerType, ChoiceType, MultipleChoiceType, ShortcutType, PickKeysType)
_BUILT_IN_MODEL_NAMES = (*BUILT_IN_MODELS, InstantNgrams.name, NO_MODEL)
_CONTENTS = (
    "The report holds the versions of the assistant and your system, the settings that you have changed, and the log. "
    "It names none of your files or folders, and is sent nowhere. Turning the log off forgets it."
)


class DebugReportPanel(QWidget):
    """A button that copies the report. Beside the pad's Cut and Copy, nothing else of ours writes the clipboard."""

    def __init__(self, services: Services, show_message: ShowMessage) -> None:
        super().__init__()
        self._services = services
        self._show_message = show_message
        spacer = QWidget()
        column(row(button("Copy the &report", self._copy)), Hint(_CONTENTS), spacer, parent=self, grows=spacer)

    def _copy(self) -> None:
        settings = self._services.live_settings.current
        QGuiApplication.clipboard().setText(debug_report(settings, _current_state(self._services)))
        if debug.is_enabled():
            self._show_message("The report is on the clipboard.", False)
        else:
            self._show_message(
                "The report is on the clipboard, with no log. Turn the log on, and repeat the fault.", False
            )


def _current_state(services: Services) -> dict[str, str]:
    """What a log that was turned on after the start does not tell."""
    model = services.signals.model
    off = services.signals.status.off  # The status in words may name a site.
    progress = "loading" if model.busy else "ready"
    return {
        "Back end": services.system.helper if services.system else "none",
        "Status": off.name if off else "ON",
        "Model": "failed" if model.fault else progress,
    }


def debug_report(settings: Settings, state: Mapping[str, str]) -> str:
    """Returns the versions, the state, the settings that differ from their defaults, and the log's kept lines."""
    facts = debug.environment_facts()
    facts["Qt"] = f"{qVersion()} on {QGuiApplication.platformName()}, PySide {pyside_version}"
    facts |= state
    log_lines = debug.kept_lines() if debug.is_enabled() else ["(off)"]
    lines = [
        *(f"{name}: {value}" for name, value in facts.items()),
        "",
        "Changed settings:",
        *(_changed_settings(settings) or ["(none)"]),
        "",
        "Log:",
        *log_lines,
    ]
    return "\n".join(lines) + "\n"


def _changed_settings(settings: Settings) -> list[str]:
    lines = []
    for name, declaration in DECLARATIONS.items():
        value = getattr(settings, name)
        if value == declaration.default:
            continue
        is_impersonal = isinstance(declaration.value_type, _REPORTED_TYPES) or value in _BUILT_IN_MODEL_NAMES
        lines.append(f"{name} = {as_text(value) if is_impersonal else '(left out)'}")
    return lines
