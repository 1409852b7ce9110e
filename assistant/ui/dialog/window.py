"""The settings dialog's window."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QListWidget, QStackedWidget, QWidget

from assistant.program import NAME
from assistant.settings.declarations import DECLARATIONS, Page
from assistant.settings.values import ApplicationListType, BooleanType, SiteListType
from assistant.ui.dialog.debug_report import DebugReportPanel
from assistant.ui.dialog.general import GeneralPanel
from assistant.ui.dialog.models import ModelsPanel, OtherModelPanel
from assistant.ui.dialog.setting_control import SettingControl, label_for
from assistant.ui.dialog.snippets import SnippetsPanel
from assistant.ui.dialog.statistics import StatisticsPanel
from assistant.ui.dialog.words import WordsPanel
from assistant.ui.services import Services
from assistant.ui.widgets import (
    Heading,
    Hint,
    button,
    column,
    lines_px,
    resize_in_lines,
    row,
    scroll_area,
    with_properties,
)

# The page list's frame, and the spacing around its items.
_PAGE_LIST_FRAME_PX = 12


class SettingsWindow(QDialog):
    """The settings dialog. Its pages follow from the settings' declarations, and a change acts at once."""

    def __init__(self, services: Services, open_pad: Callable[[], None]) -> None:
        super().__init__()
        self.setWindowTitle(f"{NAME} settings")
        self.message = Hint()
        show_message = self.message.show_message
        services.signals.warned.connect(self.message.show_fault)
        self.controls = {name: SettingControl(services, name) for name in DECLARATIONS}
        for control in self.controls.values():
            control.message_changed.connect(show_message)

        self.general = GeneralPanel(services, open_pad)
        self.words = WordsPanel(services, show_message)
        self.snippets = SnippetsPanel(services, show_message)
        self.models = ModelsPanel(services, self._save_setting, show_message)
        self.other_model = OtherModelPanel(self._save_setting)
        self.statistics = StatisticsPanel(services.statistics, show_message)
        panels_under_settings: dict[Page, QWidget] = {
            Page.WORDS: self.words,
            Page.MODELS: self.models,
            Page.ADVANCED: self.other_model,
            Page.TROUBLESHOOTING: DebugReportPanel(services, show_message),
        }

        self.page_list = with_properties(QListWidget(), accessibleName="Pages", spacing=3)
        self._pages = QStackedWidget()
        self._add_page("General", self.general)
        for page in Page:
            self._add_page(page.value, self._form(page), grows=panels_under_settings.get(page))
            if page is Page.WORDS:
                self._add_page("Snippets", grows=self.snippets)
        self._add_page("Statistics", grows=self.statistics)
        self.page_list.currentRowChanged.connect(self._show_page)
        self.page_list.setCurrentRow(0)

        body = row(self.page_list, self._pages, grows=self._pages)
        message_area = column(self.message)  # It keeps the room while the message is hidden.
        footer = row(message_area, button("Close", self.close), grows=message_area)
        column(body, footer, parent=self, margin=12, grows=body)
        self._fit_to_font()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit_to_font()

    def _fit_to_font(self) -> None:
        widest_title_px = max(self.fontMetrics().horizontalAdvance(page.value) for page in Page)
        self.page_list.setFixedWidth(widest_title_px + lines_px(self, 2) + _PAGE_LIST_FRAME_PX)
        resize_in_lines(self, width=58, height=37)

    def _add_page(self, title: str, *sections: QWidget, grows: QWidget | None = None) -> None:
        """Adds a page. `grows` comes last and takes the spare height, which is otherwise left empty."""
        grows = grows or QWidget()
        content = column(Heading(title), *sections, grows, spacing=12, margin=8, grows=grows)
        self.page_list.addItem(title)
        self._pages.addWidget(scroll_area(content))

    def _form(self, page: Page) -> QWidget:
        """Returns the page's settings, each with its label and its help."""
        form = QWidget()
        layout = QFormLayout(form, verticalSpacing=12, horizontalSpacing=16)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
        layout.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
        for control in self.controls.values():
            if control.declaration.page is page:
                _add_form_row(layout, control)
        return form

    def _show_page(self, index: int) -> None:
        self.message.show_message("")
        for control in self.controls.values():
            control.refresh()  # There may be new models or applications to offer.
        self._pages.setCurrentIndex(index)

    def _save_setting(self, name: str, value: str) -> None:
        self.controls[name].save(value)


def _add_form_row(layout: QFormLayout, control: SettingControl) -> None:
    declaration = control.declaration
    hint = Hint(f"{declaration.help}.")
    if declaration.page is Page.SHORTCUTS:  # With a line for each hint, this page would be too long.
        field = row(control.widget, hint, grows=hint)
    else:
        fills_the_width = isinstance(declaration.value_type, ApplicationListType | SiteListType)
        field = column(control.widget if fills_the_width else row(control.widget), hint, spacing=2)
    if isinstance(declaration.value_type, BooleanType):  # A check box has its own label.
        layout.addRow(field)
    else:
        layout.addRow(label_for(control), field)
