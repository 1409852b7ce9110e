"""Makes a start as slow as a test wants. Python runs this in each process that has this folder in its PYTHONPATH.

The file "held" in the working folder names a module. A process that comes to load it waits until the file is removed.
"""

import sys
import time
from pathlib import Path

HELD_FILE = Path("held")
POLL_INTERVAL_S = 0.05


class HoldingFinder:
    """A finder of modules that finds none, and only takes its time over one of them."""

    def __init__(self, held_module):
        self._held_module = held_module

    def find_spec(self, name, path=None, target=None):
        while name == self._held_module and HELD_FILE.exists():
            time.sleep(POLL_INTERVAL_S)


if HELD_FILE.exists():
    sys.meta_path.insert(0, HoldingFinder(HELD_FILE.read_text()))
