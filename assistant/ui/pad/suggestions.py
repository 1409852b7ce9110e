"""The engine's items as buttons, each with a bar for its probability."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QSizePolicy, QWidget

from assistant.engine.overlay_content import Item, OverlayContent, Role
from assistant.ui.theme import ADDED, faded, ink, quiet_ink

# Eight words, a fix, a phrase, and "add this word".
MOST_ITEMS = 11


class Suggestion(QAbstractButton):
    item: Item

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Its key works from the text, where the caret stays.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._words = self._key = self._share = ""

    def set_item(self, item: Item) -> None:
        self.item, self._key = item, "".join(map(str, item.keys[:1]))
        self._words = item.edits[0].new if item.role is Role.WORD else item.text
        if item.role is Role.FIX:
            self._words = ", ".join(f"{edit.old} → {edit.new}" for edit in item.edits)
        self._share = "" if item.probability is None else f"{item.probability:.0%}"
        self.setAccessibleName(" ".join(filter(None, (self._words, self._share, self._key))))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        line, width = self.fontMetrics().height(), self.fontMetrics().horizontalAdvance
        return QSize(max(7 * line, width(self._words) + 2 * line), 3 * line)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, line, align = self.palette(), self.fontMetrics().height(), Qt.AlignmentFlag
        text, accent = (
            palette.color(QPalette.ColorRole.Text),
            palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Highlight),
        )
        box = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        inner = box.adjusted(line / 2, line / 4, -line / 2, -line / 4)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(accent if self.underMouse() else faded(text, 0.35))
            painter.setBrush(palette.base())
            painter.drawRoundedRect(box, 4, 4)
            painter.setPen(ink(ADDED, palette) if self.item.role is Role.FIX else text)
            words = self.fontMetrics().elidedText(self._words, Qt.TextElideMode.ElideRight, int(inner.width()))
            painter.drawText(inner, align.AlignTop, words)
            painter.setPen(quiet_ink(palette))
            painter.drawText(inner, align.AlignBottom, self._key)
            painter.drawText(inner, align.AlignBottom | align.AlignRight, self._share)
            if self.item.probability is not None:
                bar = QRectF(inner.left(), inner.center().y() - line / 8, inner.width(), line / 4)
                painter.fillRect(bar, faded(text, 0.15))
                bar.setWidth(bar.width() * min(1.0, self.item.probability))
                painter.fillRect(bar, accent)


class Suggestions(QWidget):
    def __init__(self, clicked: Callable[[Item], None]) -> None:
        super().__init__()
        self.setAccessibleName("Suggestions")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        self._buttons = [Suggestion() for _ in range(MOST_ITEMS)]
        for button in self._buttons:
            button.hide()
            button.clicked.connect(lambda _, button=button: clicked(button.item))
            layout.addWidget(button)
        layout.addStretch()
        layout.addStrut(3 * self.fontMetrics().height())  # The text does not jump as items come and go.

    @property
    def shown(self) -> list[Suggestion]:
        return [button for button in self._buttons if not button.isHidden()]

    def present(self, strip: OverlayContent | None) -> None:
        items = strip.items if strip else ()
        for button, item in zip(self._buttons, items, strict=False):
            button.set_item(item)
        for place, button in enumerate(self._buttons):
            button.setVisible(place < len(items))
