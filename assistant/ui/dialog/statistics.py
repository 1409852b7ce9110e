"""The counts, and a chart of them by day."""

from collections.abc import Callable
from dataclasses import fields
from datetime import date, timedelta

from PySide6.QtCore import QDate, QLocale, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QShowEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from assistant.errors import UserError
from assistant.personal.statistics import Statistics, Tally
from assistant.ui.messages import ask
from assistant.ui.theme import faded, quiet_ink
from assistant.ui.widgets import Heading, Hint, Text, button, column, dressed, row

DAYS = 30
_LABELS = {each.name: each.name.replace("_", " ").capitalize() for each in fields(Tally)}


class Chart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(f"The last {DAYS} days")
        self.setMinimumHeight(8 * self.fontMetrics().height())
        self.counts: dict[date, int] = {}

    def plot(self, counts: dict[date, int]) -> None:
        self.counts = counts
        self.setAccessibleDescription("; ".join(f"{_day(day)}: {count}" for day, count in counts.items() if count))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.counts:
            return
        most, line, days = max(*self.counts.values(), 1), self.fontMetrics().height(), list(self.counts)
        left = self.fontMetrics().horizontalAdvance(f"{most:,}") + line / 2
        area = QRectF(self.rect()).adjusted(left, line / 2, -1, -1.4 * line)
        align, pitch = Qt.AlignmentFlag, area.width() / len(days)
        with QPainter(self) as painter:
            for count, y in ((most, area.top()), (0, area.bottom())):
                painter.setPen(faded(quiet_ink(self.palette()), 0.3))
                painter.drawLine(round(area.left()), round(y), round(area.right()), round(y))
                painter.setPen(quiet_ink(self.palette()))
                painter.drawText(QRectF(0, y - line / 2, left - line / 2, line), align.AlignRight, f"{count:,}")
            below = QRectF(area.left(), self.height() - line, area.width(), line)
            painter.drawText(below, align.AlignLeft, _day(days[0]))
            painter.drawText(below, align.AlignRight, "Today")
            for place, count in enumerate(self.counts.values()):
                height = area.height() * max(count, 0) / most
                bar = QRectF(area.left() + (place + 0.15) * pitch, area.bottom() - height, 0.7 * pitch, height)
                painter.fillRect(bar, self.palette().color(QPalette.ColorGroup.Active, QPalette.ColorRole.Highlight))


class StatisticsPanel(QWidget):
    def __init__(self, statistics: Statistics, say: Callable[[str, bool], None]) -> None:
        super().__init__()
        self._statistics, self._say, self.chart = statistics, say, Chart()
        totals = QWidget()
        grid = QGridLayout(totals)
        grid.setContentsMargins(0, 0, 0, 0)
        self.cells = {name: (Text(), Text()) for name in _LABELS}
        lines = [
            (Text(), Heading("Today"), Heading("In all")),
            *((Text(_LABELS[n]), *c) for n, c in self.cells.items()),
        ]
        for down, line in enumerate(lines):
            for across, cell in enumerate(line):
                grid.addWidget(cell, down, across)
        self.measure = dressed(QComboBox(), accessibleName="What the chart shows")
        for name, label in _LABELS.items():
            self.measure.addItem(f"{label} by day", name)
        self.measure.currentIndexChanged.connect(self._refresh)
        hint = Hint("Only these counts are kept. No word, and no application's name.")
        foot = row(hint, button("C&lear…", self._clear), grows=hint)
        column(totals, row(self.measure), self.chart, foot, parent=self, spacing=12, grows=self.chart)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        try:
            days = self._statistics.by_day()
        except UserError as error:
            days = {}
            self._say(str(error), True)
        for name, cells in self.cells.items():
            for cell, tally in zip(cells, (days.get(date.today(), Tally()), sum(days.values(), Tally())), strict=True):
                cell.setText(f"{getattr(tally, name):,}")
        shown = (date.today() - timedelta(ago) for ago in reversed(range(DAYS)))
        self.chart.plot({day: getattr(days.get(day, Tally()), self.measure.currentData()) for day in shown})

    def _clear(self) -> None:
        if ask(self, "Set all the counts back to 0?", "C&lear"):
            self._statistics.clear()
            self._refresh()


def _day(day: date) -> str:
    return QLocale().toString(QDate(day.year, day.month, day.day), "d MMM")
