"""The bar chart of the statistics page."""

from datetime import date

from PySide6.QtCore import QDate, QLocale, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from assistant.ui.colours import accent_colour, hint_colour, with_opacity
from assistant.ui.widgets import lines_px

CHARTED_DAYS = 30
# Of the width that each day has.
_BAR_WIDTH_SHARE = 0.7
_BAR_INSET_SHARE = 0.15
_GRID_OPACITY = 0.3
# The room under the bars, for the dates.
_DATE_ROW_LINES = 1.4


class DailyChart(QWidget):
    """A chart with one bar for each day, up to today. It is painted by hand, because QtCharts is GPL-only."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(f"The last {CHARTED_DAYS} days")
        self.setMinimumHeight(lines_px(self, 8))
        self.counts: dict[date, int] = {}

    def plot(self, counts: dict[date, int]) -> None:
        """Shows the counts, whose days must be in order."""
        self.counts = counts
        described_days = [f"{_day_label(day)}: {count}" for day, count in counts.items() if count]
        self.setAccessibleDescription("; ".join(described_days))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.counts:
            return
        top_count = max(*self.counts.values(), 1)
        line = self.fontMetrics().height()
        scale_width = self.fontMetrics().horizontalAdvance(f"{top_count:,}") + line / 2
        area = QRectF(self.rect()).adjusted(scale_width, line / 2, -1, -_DATE_ROW_LINES * line)
        with QPainter(self) as painter:
            self._paint_grid_line(painter, area, area.top(), top_count)
            self._paint_grid_line(painter, area, area.bottom(), 0)
            self._paint_dates(painter, area)
            self._paint_bars(painter, area, top_count)

    def _paint_grid_line(self, painter: QPainter, area: QRectF, y: float, count: int) -> None:
        line = self.fontMetrics().height()
        painter.setPen(with_opacity(hint_colour(self.palette()), _GRID_OPACITY))
        painter.drawLine(round(area.left()), round(y), round(area.right()), round(y))
        painter.setPen(hint_colour(self.palette()))
        label_box = QRectF(0, y - line / 2, area.left() - line / 2, line)
        painter.drawText(label_box, Qt.AlignmentFlag.AlignRight, f"{count:,}")

    def _paint_dates(self, painter: QPainter, area: QRectF) -> None:
        line = self.fontMetrics().height()
        date_row = QRectF(area.left(), self.height() - line, area.width(), line)
        painter.setPen(hint_colour(self.palette()))
        painter.drawText(date_row, Qt.AlignmentFlag.AlignLeft, _day_label(min(self.counts)))
        painter.drawText(date_row, Qt.AlignmentFlag.AlignRight, "Today")

    def _paint_bars(self, painter: QPainter, area: QRectF, top_count: int) -> None:
        day_width = area.width() / len(self.counts)
        for index, count in enumerate(self.counts.values()):
            left = area.left() + (index + _BAR_INSET_SHARE) * day_width
            height = area.height() * max(count, 0) / top_count
            bar = QRectF(left, area.bottom() - height, _BAR_WIDTH_SHARE * day_width, height)
            painter.fillRect(bar, accent_colour(self.palette()))


def _day_label(day: date) -> str:
    return QLocale().toString(QDate(day.year, day.month, day.day), "d MMM")
