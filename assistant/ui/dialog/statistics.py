"""The dialog's page of statistics."""

from dataclasses import fields
from datetime import date, timedelta

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from assistant.errors import UserError, describe
from assistant.personal.statistics import Statistics, Tally
from assistant.ui.dialog.chart import CHARTED_DAYS, DailyChart
from assistant.ui.messages import ask
from assistant.ui.widgets import Heading, Hint, PlainLabel, ShowMessage, button, column, row, with_properties

# What the page calls each count of a tally: "keys_saved" is "Keys saved".
_COUNT_TITLES = {field.name: field.name.replace("_", " ").capitalize() for field in fields(Tally)}


class StatisticsPanel(QWidget):
    """A table of the counts for today and in all, over a chart of one of them by day."""

    def __init__(self, statistics: Statistics, show_message: ShowMessage) -> None:
        super().__init__()
        self._statistics = statistics
        self._show_message = show_message
        self.today_labels = {name: PlainLabel() for name in _COUNT_TITLES}
        self.total_labels = {name: PlainLabel() for name in _COUNT_TITLES}
        self.chart = DailyChart()
        self.charted_count = with_properties(QComboBox(), accessibleName="What the chart shows")
        for name, title in _COUNT_TITLES.items():
            self.charted_count.addItem(f"{title} by day", name)
        self.charted_count.currentIndexChanged.connect(self._refresh)

        hint = Hint("Only these counts are kept. No word, and no application's name.")
        footer = row(hint, button("C&lear…", self._clear), grows=hint)
        column(self._table(), row(self.charted_count), self.chart, footer, parent=self, spacing=12, grows=self.chart)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _table(self) -> QWidget:
        header_row = (PlainLabel(), Heading("Today"), Heading("In all"))
        count_rows = [
            (PlainLabel(title), self.today_labels[name], self.total_labels[name])
            for name, title in _COUNT_TITLES.items()
        ]
        table = QWidget()
        grid = QGridLayout(table)
        grid.setContentsMargins(0, 0, 0, 0)
        for row_index, labels in enumerate([header_row, *count_rows]):
            for column_index, label in enumerate(labels):
                grid.addWidget(label, row_index, column_index)
        return table

    def _refresh(self) -> None:
        try:
            tallies = self._statistics.by_day()
        except UserError as error:
            tallies = {}
            self._show_message(describe(error), True)
        today = date.today()
        today_tally = tallies.get(today, Tally())
        total_tally = sum(tallies.values(), Tally())
        for name in _COUNT_TITLES:
            self.today_labels[name].setText(f"{getattr(today_tally, name):,}")
            self.total_labels[name].setText(f"{getattr(total_tally, name):,}")

        charted_name = self.charted_count.currentData()
        days = [today - timedelta(days=days_ago) for days_ago in reversed(range(CHARTED_DAYS))]
        self.chart.plot({day: getattr(tallies.get(day, Tally()), charted_name) for day in days})

    def _clear(self) -> None:
        if ask(self, "Set all the counts back to 0?", "C&lear"):
            self._statistics.clear()
            self._refresh()
