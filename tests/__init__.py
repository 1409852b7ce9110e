"""The tests. They expect the same default settings on whatever desktop they are run from."""

import os

os.environ.pop("XDG_CURRENT_DESKTOP", None)
