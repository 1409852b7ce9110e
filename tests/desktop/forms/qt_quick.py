"""A window with one Qt Quick field, of the kind that Plasma's own applications have: qt_quick.py TITLE."""

import os
import sys

from PySide6.QtGui import QGuiApplication
from PySide6.QtQml import QQmlApplicationEngine

os.environ["QT_QUICK_BACKEND"] = "software"
application = QGuiApplication(["qt-quick-form"])
engine = QQmlApplicationEngine()
engine.setInitialProperties({"title": sys.argv[1]})
engine.loadData(b"import QtQuick.Controls; ApplicationWindow { visible: true; height: 99; TextField { focus: true } }")
application.exec()
