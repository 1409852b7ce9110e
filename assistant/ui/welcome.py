"""The window of the first start."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QLabel, QSystemTrayIcon, QWidget

from assistant.engine.overlay_content import OverlayContent
from assistant.program import NAME
from assistant.settings.declarations import DECLARATIONS, SLOW_TYPIST, Settings
from assistant.ui.desktop_check import DesktopCheck, LoginBox
from assistant.ui.editor import Editor
from assistant.ui.messages import errors_shown
from assistant.ui.overlay import Overlay
from assistant.ui.services import Services
from assistant.ui.widgets import Heading, Hint, ModelProgress, Text, button, column, row, scrolling, size_in_lines

_ABOUT = "It suggests words and fixes as you type, in your own applications. What you type stays on this computer."
_IN_TRAY = "It goes on running in the tray, where the settings are."
_NO_TRAY = "It goes on running unseen. Open it from your applications to pause it, quit or change settings."


class Welcome(QDialog):
    overlay_changed = Signal(object)

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.setWindowTitle(f"Welcome to {NAME}")
        self._preferences = services.preferences
        self.field, self._keys = Editor(services, "A field to try it in"), Hint()
        self.field.setPlaceholderText("Try it: type “Thank you very mu”, then “for teh ”")
        self.field.setTabChangesFocus(True)
        self.field.setFixedHeight(4 * self.fontMetrics().height())
        self.field.installEventFilter(self)
        self.overlay = Overlay(self.field.handle, self)
        self.field.view.overlay_changed.connect(self._present)
        self.learning, self.slow = QCheckBox("&Remember my words"), QCheckBox("I type &slowly")
        self.learning.clicked.connect(lambda on: self._set(learning=on))
        self.slow.clicked.connect(self._set_slow)

        icon, title = QLabel(), column(Heading(f"Welcome to {NAME}"), Text(_ABOUT), spacing=2)
        icon.setPixmap(self.windowIcon().pixmap(3 * self.fontMetrics().height()))
        parts = [
            row(icon, title, grows=title),
            ModelProgress(services),
            column(self.field, self._keys),
            column(
                self.learning, Hint("Keeps the words and phrases that you use often. Never whole texts."), spacing=0
            ),
            column(
                self.slow,
                Hint("Suggestions wait for you, one key picks each, and they are larger to click."),
                spacing=0,
            ),
        ]
        if services.launcher and services.system:
            parts += [LoginBox(services.launcher), DesktopCheck(services.system)]
        self.done_button, rest = button("Start &typing", self.accept), QWidget()
        self.done_button.setDefault(True)
        hint = Hint(_IN_TRAY if QSystemTrayIcon.isSystemTrayAvailable() else _NO_TRAY)
        body = scrolling(column(*parts, rest, spacing=12, grows=rest))
        column(body, row(hint, self.done_button, grows=hint), parent=self, margin=16)
        self._preferences.changed.connect(self._show)
        self._show(self._preferences.now)
        size_in_lines(self, 38, 33)
        self.field.setFocus()
        # Setting up takes minutes, so by now the user may be typing somewhere else.
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.overlay.hide()
        return False

    def _present(self, strip: OverlayContent | None) -> None:
        self.overlay.present(strip if self.field.hasFocus() else None, self.field.caret_on_screen())
        self.overlay_changed.emit(strip)

    def _show(self, settings: Settings) -> None:
        keys = f"{settings.key_accept} accepts the first item, and {settings.pick(2)} the second. "
        keys += f"{settings.key_dismiss} closes the list."
        self._keys.setText(keys + (f" {settings.key_undo} undoes the last edit." if settings.key_undo else ""))
        self.learning.setChecked(settings.learning)
        self.slow.setChecked(all(getattr(settings, name) == value for name, value in SLOW_TYPIST.items()))
        self.overlay.follow(settings)

    def _set_slow(self, on: bool) -> None:
        self._set(**(SLOW_TYPIST if on else {name: DECLARATIONS[name].default for name in SLOW_TYPIST}))

    def _set(self, **values: object) -> None:
        with errors_shown(self):
            self._preferences.set(**values)
        self._show(self._preferences.now)
