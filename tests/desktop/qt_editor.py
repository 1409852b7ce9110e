"""A small Qt editor for the desktop tests: a text, then a one-line field and a password field.

Ctrl+S saves all that they hold, joined by "|". F2, F3 and F4 go to the three, and F5 shows the password.
"""

import sys
from pathlib import Path

from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

application = QApplication(["qt-editor"])
path = Path(sys.argv[1])
window = QWidget(windowTitle=path.name)
layout = QVBoxLayout(window)
text, line, password = QPlainTextEdit(path.read_text()), QLineEdit(), QLineEdit(echoMode=QLineEdit.Password)
for key, field in zip(("F2", "F3", "F4"), (text, line, password), strict=True):
    layout.addWidget(field)
    QShortcut(key, window, field.setFocus)
QShortcut("F5", window, lambda: password.setEchoMode(QLineEdit.Normal))
QShortcut(
    "Ctrl+S", window, lambda: path.write_text(f"{text.toPlainText()}|{line.text()}|{password.text()}".rstrip("|"))
)
window.resize(840, 300)
window.show()
application.exec()
