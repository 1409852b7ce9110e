"""The window that shows a guess as grey text in another application's line."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QBitmap, QColor, QFont, QFontMetricsF, QPaintDevice, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from assistant.engine.overlay_content import GreyText
from assistant.ui.line_font import line_font
from assistant.ui.overlay_placement import ScreenCaret
from assistant.ui.overlay_window import OverlayWindow

# The field's colours are not known. This has a contrast of about 4 to 1 on white, and as much on a dark theme's grey.
_GREY = QColor("#808080")


class GreyTextWindow(OverlayWindow):
    """A window of nothing but letters, as high as the caret's line and just after the caret. Clicks go through it."""

    def __init__(self, blends_windows: Callable[[], bool], parent: QWidget | None) -> None:
        super().__init__("Typing Assistant suggestions in the line", parent)
        self.setWindowFlags(
            self.windowFlags() | Qt.WindowType.WindowTransparentForInput | Qt.WindowType.NoDropShadowWindowHint
        )
        self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
        self._blends_windows = blends_windows
        self._is_cut_out = False
        self.text = ""
        self.text_font = QFont()

    def take(self, grey_text: GreyText, caret: ScreenCaret) -> bool:
        """Gets ready to show as much of the guess as has room on the line. Returns False if its word has none."""
        line_end = grey_text.line_end
        font = line_font(line_end.steps, caret.scale, caret.box.height(), self.text_font.family())
        if not font:
            return False
        metrics = QFontMetricsF(font)
        left = caret.box.right() + 1 + math.ceil(metrics.horizontalAdvance(line_end.unmeasured))
        right_edge = caret.screen.availableGeometry().right()
        if line_end.margin_x is not None:
            right_edge = min(right_edge, caret.x_of(line_end.margin_x))
        for text in (grey_text.rest_of_word + grey_text.rest_of_phrase, grey_text.rest_of_word):
            width_px = math.ceil(metrics.horizontalAdvance(text)) + 1
            if text and left + width_px <= right_edge:
                self.text = text
                self.text_font = font
                self.setGeometry(QRect(left, caret.box.top(), width_px, caret.box.height()))
                self._fit_shape()
                return True
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._is_cut_out:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), _GREY)
        else:
            self._draw_text(self, _GREY)

    def _fit_shape(self) -> None:
        """With no compositor, transparent pixels come out black. The window is then cut to the letters' shape."""
        self._is_cut_out = not self._blends_windows()
        if not self._is_cut_out:
            self.clearMask()
            return
        shape = QBitmap(self.size())
        shape.clear()
        self._draw_text(shape, QColor(Qt.GlobalColor.color1))
        self.setMask(shape)

    def _draw_text(self, device: QPaintDevice, colour: QColor) -> None:
        """A line that is higher than its font has the spare room half above it and half below."""
        metrics = QFontMetricsF(self.text_font)
        baseline = math.floor((self.height() - metrics.height()) / 2 + metrics.ascent())
        with QPainter(device) as painter:
            painter.setFont(self.text_font)
            painter.setPen(colour)
            painter.drawText(QPointF(0, baseline), self.text)
