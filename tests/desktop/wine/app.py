"""`typing-assistant` under Wine 8, where Qt aborts if it asks for the desktop's colours.

Wine has no interface for screen readers, so this prints what the overlay would tell one.
"""

import sys

from PySide6.QtGui import QGuiApplication

from assistant.cli.main import main
from assistant.ui.overlay import Overlay

QGuiApplication.setDesktopSettingsAware(False)
Overlay.setAccessibleName = lambda _, name: print(f"overlay:{name}", flush=True)
sys.exit(main())
