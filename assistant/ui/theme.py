"""The theme and the text's size, for every window."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QPalette
from PySide6.QtWidgets import QApplication, QProxyStyle, QStyle, QStyleFactory, QStyleOption, QWidget

from assistant.settings.declarations import Settings
from assistant.ui.colours import with_opacity

_Role = QPalette.ColorRole


class _ThemeColours(NamedTuple):
    """The few colours from which a whole palette is made."""

    window: str
    field: str
    text: str
    placeholder: str
    highlight: str
    highlighted_text: str


_THEMES = {
    "light": _ThemeColours("#f3f3f3", "#ffffff", "#1b1b1b", "#5f6368", "#2563eb", "#ffffff"),
    "dark": _ThemeColours("#36383c", "#202124", "#f1f1f1", "#b4b8bd", "#8ab4f8", "#101114"),
    "contrast": _ThemeColours("#000000", "#000000", "#ffffff", "#ffffff", "#ffff00", "#000000"),
}
_DISABLED_TEXT = "#8a8a8a"
_CHECK_BOX_OUTLINE_OPACITY = 0.6
# Qt derives its borders from the window's colour, and black gives none.
_CONTRAST_STYLE_SHEET = """
QPushButton, QToolButton, QComboBox, QLineEdit, QPlainTextEdit, QAbstractItemView, QMenu,
QProgressBar, QTabBar::tab { border: 1px solid white; padding: 3px }
QPushButton:focus, QComboBox:focus, QLineEdit:focus, QPlainTextEdit:focus,
QAbstractItemView:focus, QTabBar::tab:selected, QCheckBox:focus { border: 2px solid yellow; padding: 2px }
QPushButton, QPushButton:focus, QTabBar::tab { padding-left: 0.5em; padding-right: 0.5em }
QPushButton:disabled { border-color: gray }
QMenu::item:selected { background: yellow; color: black }
QCheckBox::indicator { border: 2px solid white; width: 0.7em; height: 0.7em }
QCheckBox::indicator:checked { background: yellow }
QScrollBar { background: black; border: 1px solid white }
QScrollBar::handle { background: white; min-width: 1em; min-height: 1em }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0 }
"""


class _OutlinedCheckBoxStyle(QProxyStyle):
    """A style that draws a line around each check box. On a dark window, Fusion's empty one can hardly be seen."""

    def drawPrimitive(
        self, element: QStyle.PrimitiveElement, option: QStyleOption, painter: QPainter, widget: QWidget | None = None
    ) -> None:
        super().drawPrimitive(element, option, painter, widget)
        if element == QStyle.PrimitiveElement.PE_IndicatorCheckBox:
            painter.save()
            painter.setPen(with_opacity(option.palette.color(_Role.Text), _CHECK_BOX_OUTLINE_OPACITY))
            painter.drawRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5))
            painter.restore()


class Theme:
    """The application's look, as the settings `theme` and `text_size` have it. It can go back to the desktop's own."""

    def __init__(self, application: QApplication) -> None:
        self._application = application
        self._desktop_font = application.font()
        self._desktop_style = application.style().name()
        self._theme = "system"
        self._text_size = 100

    def follow(self, settings: Settings) -> None:
        """Applies the settings to all windows, and does nothing if neither of the two has changed."""
        theme_changed = settings.theme != self._theme
        size_changed = settings.text_size != self._text_size
        self._theme = settings.theme
        self._text_size = settings.text_size
        if theme_changed:
            self._apply_style_and_palette()
        if theme_changed or size_changed:
            self._apply_font_and_style_sheet()

    def _apply_style_and_palette(self) -> None:
        application = self._application
        application.setStyleSheet("")
        if self._theme == "system":
            application.setStyle(QStyleFactory.create(self._desktop_style))
            application.setPalette(QPalette())
        else:
            style = _OutlinedCheckBoxStyle("Fusion") if self._theme == "dark" else QStyleFactory.create("Fusion")
            application.setStyle(style)
            application.setPalette(_palette(_THEMES[self._theme]))

    def _apply_font_and_style_sheet(self) -> None:
        font = QFont(self._desktop_font)
        font.setPointSizeF(font.pointSizeF() * self._text_size / 100)
        self._application.setFont(font)
        style_sheet = ""
        if self._theme == "contrast":
            # Under a style sheet, widgets no longer follow the application's font.
            style_sheet = f"{_CONTRAST_STYLE_SHEET} * {{ font-size: {font.pointSizeF()}pt }}"
        self._application.setStyleSheet(style_sheet)


def _palette(colours: _ThemeColours) -> QPalette:
    palette = QPalette(QColor(colours.window), QColor(colours.window))
    for role in (_Role.Text, _Role.WindowText, _Role.ButtonText, _Role.ToolTipText):
        palette.setColor(role, colours.text)
        palette.setColor(QPalette.ColorGroup.Disabled, role, _DISABLED_TEXT)
    for role in (_Role.Highlight, _Role.Accent, _Role.Link):
        palette.setColor(role, colours.highlight)
    for role in (_Role.Base, _Role.ToolTipBase):
        palette.setColor(role, colours.field)
    palette.setColor(_Role.AlternateBase, colours.window)
    palette.setColor(_Role.PlaceholderText, colours.placeholder)
    palette.setColor(_Role.HighlightedText, colours.highlighted_text)
    return palette
