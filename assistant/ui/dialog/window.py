"""The settings dialog. Its pages follow from the settings' declarations, and a change acts at once."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QListWidget, QStackedWidget, QWidget

from assistant.program import NAME
from assistant.settings.declarations import DECLARATIONS, Page
from assistant.settings.values import Applications, Switch
from assistant.ui.dialog.controls import Control
from assistant.ui.dialog.home import HomePanel
from assistant.ui.dialog.models import ModelsPanel
from assistant.ui.dialog.statistics import StatisticsPanel
from assistant.ui.dialog.words import WordsPanel
from assistant.ui.services import Services
from assistant.ui.widgets import Heading, Hint, Text, button, column, dressed, row, scrolling, size_in_lines


class SettingsWindow(QDialog):
    def __init__(self, services: Services, open_pad: Callable[[], None]) -> None:
        super().__init__()
        self.setWindowTitle(f"{NAME} settings")
        self.message = Hint()
        self.controls = {name: Control(services, name) for name in DECLARATIONS}
        for control in self.controls.values():
            control.said.connect(self._say)
        services.bridge.warned.connect(self._warn)
        self.home = HomePanel(services, open_pad)
        self.words = WordsPanel(services.words, self._say)
        self.models = ModelsPanel(services, lambda setting, name: self.controls[setting].save(name), self._say)
        self.statistics = StatisticsPanel(services.statistics, self._say)

        self.index, self._pages = dressed(QListWidget(), accessibleName="Pages", spacing=3), QStackedWidget()
        self._add_page("General", self.home)
        panels: dict[Page, QWidget] = {Page.WORDS: self.words, Page.MODELS: self.models}
        for page in Page:
            self._add_page(page.value, self._form(page), grows=panels.get(page))
        self._add_page("Statistics", grows=self.statistics)
        self.index.currentRowChanged.connect(self._turn_to)
        self.index.setCurrentRow(0)
        body, rest = row(self.index, self._pages, grows=self._pages), column(self.message)
        column(body, row(rest, button("Close", self.close), grows=rest), parent=self, margin=12, grows=body)
        self._fit_text()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit_text()

    def _fit_text(self) -> None:
        self.index.setFixedWidth(
            self.fontMetrics().horizontalAdvance("Applications") + 2 * self.fontMetrics().height() + 12
        )
        size_in_lines(self, 50, 37)

    def _add_page(self, title: str, *parts: QWidget, grows: QWidget | None = None) -> None:
        grows = grows or QWidget()
        self.index.addItem(title)
        self._pages.addWidget(scrolling(column(Heading(title), *parts, grows, spacing=12, margin=8, grows=grows)))

    def _form(self, page: Page) -> QWidget:
        form = QWidget()
        layout = QFormLayout(form, verticalSpacing=12, horizontalSpacing=16)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
        layout.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        for control in self.controls.values():
            declared, widget = control.declared, control.widget
            if declared.page is not page:
                continue
            fills = isinstance(declared.values, Applications)
            field = column(widget if fills else row(widget), Hint(f"{declared.help}."), spacing=2)
            if isinstance(declared.values, Switch):
                layout.addRow(field)
            else:
                label = Text(declared.label, wraps=False)
                label.setBuddy(widget)
                layout.addRow(label, field)
        return form

    def _turn_to(self, page: int) -> None:
        self.message.say("")
        for control in self.controls.values():
            control.refresh()  # There may be new models or applications to offer.
        self._pages.setCurrentIndex(page)

    def _say(self, message: str, is_fault: bool) -> None:
        self.message.say(message, is_fault)

    def _warn(self, message: str) -> None:
        self._say(message, True)
