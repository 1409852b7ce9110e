"""The theme and the text's size, for every window."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QPainter, QPalette
from PySide6.QtWidgets import QApplication, QProxyStyle, QStyle, QStyleFactory, QStyleOption, QWidget

from assistant.settings.declarations import Settings

_Role = QPalette.ColorRole
# The window, a field, the text, faint text, the highlight, and text on the highlight.
_THEMES = {
    "light": ("#f3f3f3", "#ffffff", "#1b1b1b", "#5f6368", "#2563eb", "#ffffff"),
    "dark": ("#36383c", "#202124", "#f1f1f1", "#b4b8bd", "#8ab4f8", "#101114"),
    "contrast": ("#000000", "#000000", "#ffffff", "#ffffff", "#ffff00", "#000000"),
}
# Qt derives its borders from the window's colour, and black gives none.
_BORDERS = """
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
# For a light palette and for a dark one.
REMOVED, ADDED = ("#b3261e", "#f2a6a0"), ("#146c2e", "#8fdba0")


def ink(colours: tuple[str, str], palette: QPalette) -> QColor:
    return QColor(colours[palette.color(_Role.Base).lightness() < 128])


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))


def quiet_ink(palette: QPalette) -> QColor:
    """For a hint. On black, as under high contrast, it is as strong as any text."""
    return faded(palette.color(_Role.WindowText), 0.75 if palette.color(_Role.Window).lightness() else 1.0)


class _Outlined(QProxyStyle):
    """On a dark window, Fusion's empty check box can hardly be seen."""

    def drawPrimitive(
        self, element: QStyle.PrimitiveElement, option: QStyleOption, painter: QPainter, widget: QWidget | None = None
    ) -> None:
        super().drawPrimitive(element, option, painter, widget)
        if element == QStyle.PrimitiveElement.PE_IndicatorCheckBox:
            painter.save()
            painter.setPen(faded(option.palette.color(_Role.Text), 0.6))
            painter.drawRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5))
            painter.restore()


class Theme:
    def __init__(self, application: QApplication) -> None:
        self._application, self._font = application, application.font()
        self._style = application.style().name()
        self._theme, self._size = "system", 100

    def follow(self, settings: Settings) -> None:
        application = self._application
        if settings.theme != self._theme:
            application.setStyleSheet("")
            style = self._style if settings.theme == "system" else "Fusion"
            application.setStyle(_Outlined(style) if settings.theme == "dark" else QStyleFactory.create(style))
            application.setPalette(QPalette() if settings.theme == "system" else _palette(*_THEMES[settings.theme]))
        if (settings.theme, settings.text_size) != (self._theme, self._size):
            font = QFont(self._font)
            font.setPointSizeF(font.pointSizeF() * settings.text_size / 100)
            application.setFont(font)
            # Under a style sheet, widgets no longer follow the application's font.
            sheet = f"{_BORDERS} * {{ font-size: {font.pointSizeF()}pt }}"
            application.setStyleSheet(sheet if settings.theme == "contrast" else "")
        self._theme, self._size = settings.theme, settings.text_size


def _palette(window: str, base: str, text: str, faint: str, highlight: str, on_highlight: str) -> QPalette:
    palette = QPalette(QColor(window), QColor(window))
    texts = (_Role.Text, _Role.WindowText, _Role.ButtonText, _Role.ToolTipText)
    colours = dict.fromkeys(texts, text) | dict.fromkeys((_Role.Highlight, _Role.Accent, _Role.Link), highlight)
    colours |= {_Role.Base: base, _Role.ToolTipBase: base, _Role.AlternateBase: window}
    for role, colour in (colours | {_Role.PlaceholderText: faint, _Role.HighlightedText: on_highlight}).items():
        palette.setColor(role, colour)
    for role in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, role, "#8a8a8a")
    return palette
